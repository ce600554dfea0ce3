"""Reads pages for search: by report, by the word index, by chunk, or as a sample."""

from collections.abc import Sequence
from typing import Any

from pragsum.questions.chunks import Chunk
from pragsum.questions.collection import Lookup, Report
from pragsum.questions.indexing import IndexedPage, PageKey, packed
from pragsum.questions.pages import Page
from resources.postgres.database import Database

_SAMPLE = 300
# Of the pages that have all of a phrase's words, this many are read for the phrase.
_MOST_READ = 10_000
_COLUMNS = "report_id, position, page, part, start_offset, end_offset, terms, title_terms"


def searchable(database: Database) -> list[tuple[Report, bool]]:
    """Each readable report, and whether its present text is in the word index."""
    rows = _rows(
        database,
        """
        select report_id, company_id, company, fiscal_year, period_end, reports.language, ticker,
            coalesce(is_counted, false),
            (indexed.text_hash, indexed.language)
                is not distinct from (reports.text_hash, reports.language)
        from reports
        left join company_reports using (report_id)
        left join indexed_reports as indexed using (report_id)
        where reports.text_hash is not null
        order by report_id collate "C"
        """,
        {},
    )
    return [(Report._make(row[:-1]), row[-1]) for row in rows]


def sample(database: Database) -> list[IndexedPage]:
    return _pages(database, f"select {_COLUMNS} from page_terms order by draw limit {_SAMPLE}", {})


def of_reports(database: Database, ids: Sequence[str]) -> list[IndexedPage]:
    query = f"""
        select {_COLUMNS} from page_terms where report_id = any(%(ids)s::text[])
        order by report_id, position
    """
    return _pages(database, query, {"ids": list(ids)})


def with_chunks(database: Database, chunks: Sequence[Chunk]) -> list[IndexedPage]:
    """The page on which each chunk has its middle."""
    query = f"""
        select found.* from unnest(%(ids)s::text[], %(middles)s::integer[]) as chunk (id, middle),
        lateral (
            select {_COLUMNS} from page_terms
            where report_id = id and start_offset <= middle order by start_offset desc limit 1
        ) as found
    """
    middles = [(chunk.start_offset + chunk.end_offset) // 2 for chunk in chunks]
    return _pages(database, query, {"ids": [c.report_id for c in chunks], "middles": middles})


def look_up(
    database: Database, lookups: Sequence[Lookup], ids: Sequence[str] | None
) -> list[IndexedPage]:
    if not lookups:
        return []
    values: dict[str, object] = {"ids": list(ids or ())}
    among = "true" if ids is None else "report_id = any(%(ids)s::text[])"
    queries = []
    for number, lookup in enumerate(lookups):
        values |= {f"keys{number}": list(lookup.keys), f"phrase{number}": packed(lookup.phrase)}
        having = f"keys @> %(keys{number})s::integer[] and {among}"
        # A phrase of stop words has no keys. "Is true" keeps a condition from the index.
        if not lookup.keys or (lookup.is_common and ids is None):
            having = f"({having}) is true order by draw"
        queries.append(
            f"""(
                select * from (
                    select {_COLUMNS} from page_terms where {having} limit {_MOST_READ}
                ) as having_keys
                where position(%(phrase{number})s::bytea in terms) > 0 limit {lookup.limit:d}
            )"""
        )
    # Left to itself, Postgres scans the table whenever it hopes to reach the limit soon.
    database.execute("set local enable_seqscan = off")
    found = _pages(database, " union all ".join(queries), values)
    database.execute("set local enable_seqscan = default")
    return found


def texts(database: Database, keys: Sequence[PageKey]) -> dict[PageKey, Page]:
    rows = database.rows(
        """
        select report_id, position, page, part, section, start_offset, text, titles, run_on
        from unnest(cast(:ids as text[]), cast(:positions as integer[]))
            as key (report_id, position)
        join report_pages using (report_id, position)
        """,
        ids=[key.report_id for key in keys],
        positions=[key.position for key in keys],
    )
    return {PageKey(row[0], row[1]): Page(*row[1:]) for row in rows}


def _pages(database: Database, query: str, values: dict[str, object]) -> list[IndexedPage]:
    return list(map(IndexedPage._make, _rows(database, query, values)))


def _rows(database: Database, query: str, values: dict[str, object]) -> list[tuple[Any, ...]]:
    """In binary, which is quicker, and in which the terms are half as long."""
    with database.driver.cursor(binary=True) as cursor:
        return cursor.execute(query, values, prepare=False).fetchall()
