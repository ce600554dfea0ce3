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


def decode_text(data: bytes, code_pages: Sequence[str] = _CODE_PAGES) -> str:
    """The text without its byte order mark. It is in Unicode, or in one of `code_pages`."""
    # Imported here, as a PDF's summary needs none of its 40 ms.
    import chardet

    encoding = chardet.detect(
        # A terminal's color codes would make the text look binary.
        data.replace(b"\x1b[", b""),
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, *code_pages),
        no_match_encoding="utf-8",
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise UnreadableError("this is binary data, not text; save it as UTF-8 text")
    return data.decode(encoding, "replace")
