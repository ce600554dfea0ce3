"""Each "Since last year" that a home has worked out, as a file that needs no database to read.

Only the pipeline writes them. Each is named by the hash of its report's text.
"""

from collections.abc import Container
from pathlib import Path

import msgspec

from pragsum.briefs.model import Since
from pragsum.documents.model import Document
from pragsum.runtime.atomic import remove, replacing
from pragsum.runtime.hashing import hash_bytes

_FOLDER = Path(".state") / "since"


def load_since(home: Path, document: Document) -> Since | None:
    """None for a report that the home has not compared, or where the file can't be read."""
    try:
        kept = (home / _FOLDER / hash_bytes(document.text.encode())).read_bytes()
        return msgspec.json.decode(kept, type=Since)
    except (OSError, msgspec.DecodeError):
        return None


def save_since(home: Path, text_hash: str, since: Since) -> None:
    with replacing(home / _FOLDER / text_hash) as draft:
        draft.write_bytes(msgspec.json.encode(since))


def hashes_with_since(home: Path) -> set[str]:
    return {path.name for path in (home / _FOLDER).glob("*")}


def delete_since(home: Path, text_hash: str) -> None:
    remove(home / _FOLDER / text_hash)


def prune_since(home: Path, wanted: Container[str]) -> None:
    """Deletes all but those of the reports with these hashes."""
    for path in list((home / _FOLDER).glob("*")):
        if path.name not in wanted:
            remove(path)
