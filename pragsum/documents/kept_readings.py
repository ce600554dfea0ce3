"""The readings that a home keeps as files, so that commands on files need not repeat them.

Only the pipeline writes them, and each lasts only as long as its file is a report of the home.
"""

import zlib
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pragsum.documents.model import Document
from pragsum.documents.reader_version import READER_VERSION
from pragsum.documents.storage import StoredDocument
from pragsum.runtime.atomic import remove, replacing
from pragsum.runtime.hashing import hash_bytes

_FOLDER = Path(".state") / "readings"


@dataclass(frozen=True)
class KeptReading:
    path: Path

    @classmethod
    def of(cls, home: Path, data: bytes, reader: str) -> "KeptReading":
        return cls(home / _FOLDER / f"{hash_bytes(data)}.{READER_VERSION}.{reader}")

    def load(self) -> Document | None:
        """None where it is missing, damaged or closed to this user."""
        try:
            stored = zlib.decompress(self.path.read_bytes()).decode()
        except (OSError, zlib.error):
            return None
        layout, _, text = stored.partition("\n")
        return StoredDocument(text, layout).restore()

    def save(self, document: Document) -> None:
        # OCR was missing, so a later reading may get more of the pages.
        if document.skipped_pages and not document.ocr_pages:
            return
        stored = StoredDocument.of(document)
        with suppress(OSError), replacing(self.path) as draft:
            draft.write_bytes(zlib.compress(f"{stored.layout}\n{stored.text}".encode(), 1))


def prune_readings(home: Path, wanted: Container[str]) -> None:
    """Deletes all but today's readings of the files with these hashes."""
    for path in list((home / _FOLDER).glob("*")):
        content, _, rest = path.name.partition(".")
        if content not in wanted or not rest.startswith(f"{READER_VERSION}."):
            remove(path)
