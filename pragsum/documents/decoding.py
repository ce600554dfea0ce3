"""Bytes to text, in the encodings that editors save."""

from charset_normalizer import from_bytes

from pragsum.errors import UnreadableError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1253"]


def decode_text(data: bytes) -> str:
    """The text without its byte order mark, and otherwise untouched."""
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1)
    match = matches.best()
    if match and match.encoding.startswith("cp"):
        # A page of figures and pound signs can look tidier in a code page than in its own UTF-8.
        match = next((other for other in matches if other.encoding == "utf_8"), match)
    if match is None:
        raise UnreadableError(
            "this is binary data, or text in an unknown encoding; save it as UTF-8 text"
        )
    return str(match)
