"""Reads pages for search: by report, by the word index, by chunk, or as a sample."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pragsum.questions.chunks import Chunk
from pragsum.questions.collection import Lookup, Report
from pragsum.questions.indexing import IndexedPage, PageKey, packed
from pragsum.questions.pages import Page
from resources.postgres.database import Database

_SAMPLE = 300
# Each has an index of its own, and about ten times the pages of the one before.
_TIERS = ("draw %% 100 < 1", "draw %% 100 between 1 and 9", "draw %% 100 > 9")
# In each tier, this many of the pages that have all of a phrase's words are read for the phrase.
_MOST_READ = 5_000
_COLUMNS = "report_id, position, page, part, start_offset, end_offset, terms, title_terms"
_CATALOG = ("reports", "company_reports", "indexed_reports")


class Catalog(NamedTuple):
    """The readable reports, and the ids of those whose present text the word index has or lacks."""

    reports: Sequence[Report]
    indexed: frozenset[str]
    unindexed: frozenset[str]


_last_catalog: dict[str, Catalog] = {}


def searchable(database: Database) -> Catalog:
    """Read again only after one of its tables has changed, as it grows with the home."""
    # A row that is written gets a later transaction's number.
    writes = (f"(select row(count(*), sum(xmin::text::int8)) from {each})" for each in _CATALOG)
    stamp = database.scalar(
        f"select concat(current_schema(), pg_postmaster_start_time(), {', '.join(writes)})"
    )
    if (catalog := _last_catalog.get(stamp)) is None:
        catalog = _read_catalog(database)
        _last_catalog.clear()
        _last_catalog[stamp] = catalog
    return catalog


def _read_catalog(database: Database) -> Catalog:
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
    return Catalog(
        tuple([Report._make(row[:-1]) for row in rows]),
        indexed=frozenset(row[0] for row in rows if row[-1]),
        unindexed=frozenset(row[0] for row in rows if not row[-1]),
    )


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
    database: Database, lookups: Sequence[Lookup], ids: Sequence[str] | None, *, are_few: bool
) -> list[IndexedPage]:
    """`are_few` says that the reports with these ids are a small share of the home's."""
    if not lookups:
        return []
    values: dict[str, object] = {"ids": list(ids or ())}
    # "Is true" keeps a condition from the indexes, so that it is tried on each page that is read.
    among = "true" if ids is None else "(report_id in (select id from wanted)) is true"
    if are_few:
        among = "report_id = any(%(ids)s::text[])"
    queries = []
    for number, lookup in enumerate(lookups):
        values |= {f"keys{number}": list(lookup.keys), f"phrase{number}": packed(lookup.phrase)}
        having = f"keys @> %(keys{number})s::integer[]"
        if lookup.keys:
            conditions = [f"{having} and {tier} and {among}" for tier in _TIERS]
        else:
            # A phrase of stop words has no keys.
            conditions = [f"{among} order by draw"]
        # Postgres runs these in order, and only until the limit is reached.
        steps = " union all ".join(
            f"(select {_COLUMNS} from page_terms where {each} limit {_MOST_READ})"
            for each in conditions
        )
        queries.append(
            f"""(
                select * from ({steps}) as having_keys
                where position(%(phrase{number})s::bytea in terms) > 0 limit {lookup.limit:d}
            )"""
        )
    wanted = "with wanted as materialized (select unnest(%(ids)s::text[]) as id)"
    # Left to itself, Postgres scans the table whenever it hopes to reach the limit soon, and
    # reads ahead for pages that the limit then cuts off.
    database.execute("set local enable_seqscan = off")
    database.execute("set local effective_io_concurrency = 0")
    found = _pages(database, f"{wanted} {' union all '.join(queries)}", values)
    database.execute("set local enable_seqscan = default")
    database.execute("set local effective_io_concurrency = default")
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
