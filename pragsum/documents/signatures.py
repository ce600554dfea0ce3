"""What a file's first bytes show it to be, whatever its name."""

import re
from pathlib import Path

HEAD_BYTES = 1024
ZIP = b"PK\x03\x04"
# The container of Office's old formats, and of its newer ones when they are encrypted.
OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
RTF = b"{\\rtf"
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-")
_EDGAR = re.compile(
    rb"""\W*(?:BEGIN\ PRIVACY-ENHANCED\ MESSAGE-
      | (?<=<)(?:(?:SEC|IMS)-(?:DOCUMENT|HEADER)>|SUBMISSION>|DOCUMENT>\s*<TYPE>))""",
    re.VERBOSE,
)


def is_pdf(head: bytes) -> bool:
    return _PDF.match(head, 0, HEAD_BYTES) is not None


def is_edgar_submission(head: bytes) -> bool:
    # Dropping the NULs makes ASCII of UTF-16.
    return _EDGAR.match(head[:HEAD_BYTES].replace(b"\0", b"")) is not None


def read_head(path: Path) -> bytes:
    """Empty where the file can't be read, and for a pipe, as opening one could wait for ever."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(HEAD_BYTES)
    except OSError:
        pass
    return b""
