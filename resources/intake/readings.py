"""Turns a document that was just parsed into the row that waits for its report."""

import json

from pragsum.corpus.rules import bucket_of
from pragsum.documents.model import Entry
from pragsum.documents.storage import StoredDocument
from pragsum.errors import UnreadableError
from pragsum.rendering.printable import printable
from pragsum.runtime.hashing import hash_bytes
from resources.store.readings import Reading

_OVERRIDABLE = ("company", "fiscal_year", "period_end", "language")


def as_reading(entry: Entry) -> Reading:
    key, document = entry.key and _storable(printable(entry.key)), entry.document
    if isinstance(document, UnreadableError):
        if key is None:
            raise document
        return Reading(key, _storable(printable(str(document))))
    stored = StoredDocument.of(document)
    text_hash = hash_bytes(stored.text.encode())
    about = {name: getattr(document, name) for name in _OVERRIDABLE}
    return Reading(
        key,
        text=stored.text,
        layout=stored.layout,
        text_hash=text_hash,
        version=hash_bytes((text_hash + stored.layout).encode()),
        bucket=bucket_of(text_hash),
        words=len(stored.text.split()),
        as_read=json.dumps(about),
        ocr_pages=list(document.ocr_pages),
        skipped_pages=list(document.skipped_pages),
        inline_references=list(map(_storable, entry.references)),
    )


def _storable(text: str) -> str:
    """JSON can spell NUL and half a surrogate pair, which Postgres refuses."""
    return text.replace("\0", " ").encode(errors="replace").decode()
