"""How long a file that just landed must wait, in case it is still being copied."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from resources.home.folders import LocalFolder
from resources.intake.survey import NEW_FILE, FileToRead, Survey

# A PDF's last lines say where its index is. A file that is laid out for the web also has them near
# its start, with 0 for the place.
_END_OF_PDF = re.compile(rb"startxref\s+0*[1-9]\d*\s+%%EOF(?:\s|%[^\r\n]*+)*+\Z")
_TAIL_BYTES = 1024
# A writer that goes on past such an end, as to a later revision, does so within this time.
WHOLE_PDF_SECONDS = 0.2


def seconds_to_settle(survey: Survey, files: Iterable[FileToRead], quiet_seconds: float) -> float:
    """The longest wait that is left for any of these files. A whole PDF has almost none."""
    return max((_seconds_left(survey, file, quiet_seconds) for file in files), default=0.0)


def is_settled(survey: Survey, file: FileToRead, quiet_seconds: float) -> bool:
    return not _seconds_left(survey, file, quiet_seconds)


def _seconds_left(survey: Survey, file: FileToRead, quiet_seconds: float) -> float:
    age, root = survey.seconds_unchanged(file), survey.root
    # A file that is overwritten in place has its old end while its middle changes.
    may_skip = age < quiet_seconds and file.reason == NEW_FILE
    if may_skip and isinstance(root, LocalFolder) and ends_as_pdf(root.path / file.name):
        quiet_seconds = min(quiet_seconds, WHOLE_PDF_SECONDS)
    return max(0.0, quiet_seconds - age)


def ends_as_pdf(path: Path) -> bool:
    try:
        # Opening a pipe could wait for ever.
        if not path.is_file():
            return False
        with path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            return bool(_END_OF_PDF.search(file.read(_TAIL_BYTES)))
    except OSError:
        return False
