"""Reports' pages, and the index of their words."""

import struct
from typing import TYPE_CHECKING
from zlib import crc32

from resources.postgres.database import Database
from resources.store import reports

if TYPE_CHECKING:
    from pragsum.questions.indexing import ReportIndex

_PAGE_TYPES = ("text", "int4", "int4", "text", "text", "int4", "text", "int4[]", "text")
# The keys are an array, which is sent as the bytes that `_binary_array` makes.
_TERM_TYPES = ("text", "int4", "int4", "text", "int4", "int4", "int4", "bytea", "bytea", "bytea")
_INT4_OID = 23


def save(database: Database, report_id: str, index: "ReportIndex") -> int:
    owner, report = {"report_id": report_id}, reports.describe(database, report_id)
    database.replace_rows(
        "indexed_reports", owner, [(report.text_hash, report.language, index.ticker)]
    )
    terms = (
        (*page[1:6], _draw(report_id, page.position), *page[6:], _binary_array(words.keys))
        for page, words in zip(index.indexed_pages(report_id), index.words, strict=True)
    )
    database.replace_rows("page_terms", owner, terms, _TERM_TYPES)
    texts = (
        (p.position, p.number, p.part, p.section, p.start, p.text, list(p.titles), p.run_on)
        for p in index.pages
    )
    return database.replace_rows("report_pages", owner, texts, _PAGE_TYPES)


def merge_new_keys(database: Database) -> None:
    """New keys wait in a list beside each tier of the index, which every search reads whole."""
    database.execute(
        """
        select gin_clean_pending_list(indexrelid::regclass) from pg_index
        where indrelid = 'page_terms'::regclass and indpred is not null
        """
    )


def _binary_array(packed: bytes) -> bytes:
    """An integer[] in Postgres's binary form, which the driver would make number by number."""
    import numpy as np

    values = np.frombuffer(packed, "<i4")
    items = values.repeat(2).astype(">i4")
    items[::2] = items.itemsize
    # One dimension, no nulls, the type, the length and the first index. Each item has its size.
    return struct.pack(">5i", 1, 0, _INT4_OID, len(values), 1) + items.tobytes()


def _draw(report_id: str, position: int) -> int:
    return crc32(f"{position} {report_id}".encode()) * 2654435761 % 2**31
