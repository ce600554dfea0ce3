"""Chunks from across the corpus, by their vectors.

The best comes first. A vector of a text that has since been replaced is never found.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from statistics import fmean
from typing import TYPE_CHECKING

from pgvector import HalfVector

from pragsum.questions.chunks import Chunk
from resources.postgres.database import Database
from resources.store.vectors import VectorTable

if TYPE_CHECKING:
    from pragsum.retrieval.vectors import Vectors

# How many candidates each shard's graph gives: to a search by meaning alone, and to any other.
_LEAST_BREADTH, _NARROW_BREADTH = 16, 8
# In reports.
_QUICKLY_SCANNED, _SCANNED_TO_FILL = 40, 12
# The nearest are spread over 32 shards, so this many breadths of them are as good as all there.
_TRUSTED_BREADTHS = 12
# The check of one graph asks it for all of the nearest, so it looks further.
_CHECKED_BREADTH = 100
_LEAST_FOUND, _MOST_FROM_GRAPHS = 60, 500
_COLUMNS = "report_id, position, start_offset, end_offset"
_WANTED = "(cast(:ids as text[]) is null or report_id = any(cast(:ids as text[])))"
_BEST = "order by similarity desc, report_id, position limit :k"


def by_scan(
    table: VectorTable, query: "Vectors", k: int | None, ids: list[str] | None
) -> list[Chunk]:
    """Exact, among the reports with these ids, or among all. Without `k`, every chunk."""
    among = "true" if ids is None else "report_id = any(cast(:ids as text[]))"
    return table.database.records(
        Chunk,
        f"""
        select {_COLUMNS}, -(embedding <#> :query) as similarity
        from {table.name} join reports using (report_id, text_hash)
        where {among} {_BEST}
        """,
        query=HalfVector(query),
        k=k,
        ids=ids,
    )


def by_graphs(
    table: VectorTable, query: "Vectors", k: int, ids: list[str] | None, breadth: int
) -> list[Chunk]:
    """Among the corpus's few hundred nearest, so a filter may leave fewer than `k`.

    It gives more than `k` where that costs nothing.
    """
    nearest = f"select {_COLUMNS}, text_hash, embedding <#> :query as distance from {table.name}"
    with _using_graphs(table.database, breadth):
        return table.database.records(
            Chunk,
            f"""
            with nearest as materialized (
                ({nearest} where indexed order by distance limit :trusted)
                union all
                ({nearest} where not indexed)
                order by distance limit :trusted
            )
            select {_COLUMNS}, -distance as similarity
            from nearest
            where {_WANTED} and text_hash = (
                select text_hash from reports where report_id = nearest.report_id
            )
            {_BEST}
            """,
            query=HalfVector(query),
            trusted=_TRUSTED_BREADTHS * max(breadth, _LEAST_BREADTH),
            k=max(k, _LEAST_FOUND),
            ids=ids,
        )


def by_meaning(table: VectorTable, query: "Vectors", k: int, ids: list[str] | None) -> list[Chunk]:
    """Through the graphs; exact where a filter leaves too few of what they give."""
    breadth = max(_LEAST_BREADTH, k)
    found = by_graphs(table, query, k, ids, breadth) if k <= _MOST_FROM_GRAPHS else []
    return found if len(found) >= k else by_scan(table, query, max(k, _LEAST_FOUND), ids)


def near_enough(table: VectorTable, query: "Vectors", k: int, ids: list[str] | None) -> list[Chunk]:
    """For a search that has the words to go by as well, at about the same cost in any home.

    Where a filter leaves too few of what the graphs give, only some of its reports are scanned.
    """
    if k > _MOST_FROM_GRAPHS or (ids is not None and len(ids) <= _QUICKLY_SCANNED):
        return by_scan(table, query, max(k, _LEAST_FOUND), ids)
    found = by_graphs(table, query, k, ids, max(_NARROW_BREADTH, k // 2))
    if len(found) < k and ids is not None:
        likely = list(dict.fromkeys([*(chunk.report_id for chunk in found), *ids]))
        found = by_scan(table, query, max(k, _LEAST_FOUND), likely[: max(k, _SCANNED_TO_FILL)])
    return found if len(found) >= k else by_scan(table, query, max(k, _LEAST_FOUND), ids)


def overlapping(
    table: VectorTable, query: "Vectors", stretches: Sequence[tuple[str, int, int]]
) -> list[Chunk]:
    """The chunks with text in these stretches: each a report's id, a start and an end."""
    ids, starts, ends = map(list, zip(*stretches, strict=True))
    return table.database.records(
        Chunk,
        f"""
        select {_COLUMNS}, -(embedding <#> :query) as similarity
        from {table.name} join reports using (report_id, text_hash)
        where report_id = any(cast(:ids as text[])) and exists (
            select from unnest(
                cast(:ids as text[]), cast(:starts as integer[]), cast(:ends as integer[])
            ) as stretch (id, start, stop)
            where id = report_id and start < end_offset and start_offset < stop
        )
        """,
        query=HalfVector(query),
        ids=ids,
        starts=starts,
        ends=ends,
    )


def shard_recall(table: VectorTable, shard: str, queries: int, k: int) -> float:
    """The share of the exact `k` nearest that one graph gives, for queries between two chunks."""
    database, shares = table.database, []
    drawn = database.column(
        f"select embedding from {shard} order by random() limit :count", count=2 * queries
    )
    vectors = [vector.to_numpy().astype("f4") for vector in drawn]
    distances = f"select embedding <#> :query as distance from {shard} where indexed order by"
    for first, second in zip(vectors[:queries], reversed(vectors), strict=False):
        values = {"query": HalfVector((first + second) / 2), "k": k}
        exact = database.column(f"{distances} (embedding <#> :query) + 0 limit :k", **values)
        with _using_graphs(database, _CHECKED_BREADTH):
            found = database.column(f"{distances} distance limit :k", **values)
        if exact:
            # By distance, as equal chunks are equally right.
            shares.append(sum(distance <= exact[-1] for distance in found) / len(exact))
    return fmean(shares or [1.0])


@contextmanager
def _using_graphs(database: Database, breadth: int) -> Iterator[None]:
    # Left to itself, Postgres switches between the graphs and a scan as the table grows.
    database.execute(f"set local hnsw.ef_search = {breadth}")
    database.execute("set local enable_sort = off")
    yield
    database.execute("set local enable_sort = default")
