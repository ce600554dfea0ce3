"""Bytes to text, in the encodings that editors save."""

from collections.abc import Sequence

from pragsum.errors import UnreadableError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A sheet or a query may hold one accented name, and that is too little to tell more apart.
WESTERN_CODE_PAGES = ("cp1252", "mac-roman", "cp850", "cp1253", "iso8859-7", "cp1251")
_CODE_PAGES = (
    *WESTERN_CODE_PAGES,
    *("iso8859-1", "iso8859-2", "iso8859-9", "iso8859-15", "koi8-r"),
    *("cp1250", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("gb18030", "big5", "cp932", "euc-jp", "cp949", "cp874"),
)
# In bytes: how much chardet weighs, and where it looks for a declaration of the encoding.
_WEIGHED, _HEAD = 16_384, 4096
_SAMPLE, _CONTEXT = 32_000, 40
# For each byte, 1 where it is no ASCII.
_KINDS = bytes(byte >> 7 for byte in range(256))
_LONG_ASCII = bytes(100)


def decode_text(data: bytes, code_pages: Sequence[str] = _CODE_PAGES) -> str:
    """The text without its byte order mark. It is in Unicode, or in one of `code_pages`."""
    # Imported here, as a PDF's summary needs none of its 40 ms.
    import chardet

    encoding = chardet.detect(
        _sample(data),
        include_encodings=(*_UNICODE, *code_pages),
        no_match_encoding="utf-8",
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise UnreadableError("this is binary data, not text; save it as UTF-8 text")
    return data.decode(encoding, "replace")


def _sample(data: bytes) -> bytes:
    """What chardet is shown. Of a long file, its head and the passages that aren't ASCII."""
    # A terminal's color codes would make the text look binary.
    data = data.replace(b"\x1b[", b"")
    if len(data) > _WEIGHED:
        data = data[:_HEAD] + _without_long_ascii(data[_HEAD:])[:_SAMPLE]
    return data


def _without_long_ascii(data: bytes) -> bytes:
    """Both ends of each run stay. Cutting a multiple of four bytes keeps UTF-16 and 32 whole."""
    kinds, kept_from, end = data.translate(_KINDS) + b"\1", 0, 0
    parts: list[bytes] = []
    while len(parts) < _SAMPLE // (2 * _CONTEXT) and (start := kinds.find(_LONG_ASCII, end)) >= 0:
        end = kinds.find(1, start)
        parts.append(data[kept_from : start + _CONTEXT + (end - start) % 4])
        kept_from = end - _CONTEXT
    return b"".join([*parts, data[kept_from : kept_from + _SAMPLE]])
