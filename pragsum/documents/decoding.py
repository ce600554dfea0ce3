"""Bytes to text, in the encodings that editors save."""

from charset_normalizer import from_bytes

from pragsum.errors import UnreadableError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1253"]


def decode_text(data: bytes) -> str:
    """The text without its byte order mark, and otherwise untouched."""
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if match is None:
        raise UnreadableError(
            "this is binary data, or text in an unknown encoding; save it as UTF-8 text"
        )
    return str(match)
