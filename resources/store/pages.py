"""Reports' pages, and the index of their words."""

from typing import TYPE_CHECKING
from zlib import crc32

from resources.postgres.database import Database
from resources.store import reports

if TYPE_CHECKING:
    from pragsum.questions.indexing import ReportIndex

_PAGE_TYPES = ("text", "int4", "int4", "text", "text", "int4", "text", "int4[]", "text")
_TERM_TYPES = ("text", "int4", "int4", "text", "int4", "int4", "int4", "bytea", "bytea", "int4[]")


def save(database: Database, report_id: str, index: "ReportIndex") -> int:
    owner, report = {"report_id": report_id}, reports.describe(database, report_id)
    database.replace_rows(
        "indexed_reports", owner, [(report.text_hash, report.language, index.ticker)]
    )
    terms = (
        (*page[1:6], _draw(report_id, page.position), page.terms, page.title_terms, words.keys)
        for page, words in zip(index.indexed_pages(report_id), index.words, strict=True)
    )
    database.replace_rows("page_terms", owner, terms, _TERM_TYPES)
    texts = (
        (p.position, p.number, p.part, p.section, p.start, p.text, list(p.titles), p.run_on)
        for p in index.pages
    )
    return database.replace_rows("report_pages", owner, texts, _PAGE_TYPES)


def _draw(report_id: str, position: int) -> int:
    return crc32(f"{position} {report_id}".encode()) * 2654435761 % 2**31
