"""Bytes to text, in the encodings that editors save."""

import re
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
_LONG_ASCII = re.compile(rb"(?<![\0-\x7f])[\0-\x7f]{100,}")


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
        passages = _LONG_ASCII.sub(_both_ends, data[_HEAD:], count=_SAMPLE // (2 * _CONTEXT))
        data = data[:_HEAD] + passages[:_SAMPLE]
    return data


def _both_ends(run: re.Match[bytes]) -> bytes:
    """It cuts a multiple of four bytes, so that UTF-16 and UTF-32 stay whole."""
    return run[0][: _CONTEXT + len(run[0]) % 4] + run[0][-_CONTEXT:]
