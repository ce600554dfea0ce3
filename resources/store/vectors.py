"""Chunk vectors in pgvector: a table for each embedder, in shards.

A shard's graph covers the rows marked `indexed`. New rows start outside it, so that no summary
waits for the graph, and a search within one report, which doesn't ask for the mark, is exact.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pgvector import HalfVector

from pragsum.errors import UsageError
from resources.postgres.database import Database
from resources.store import chunks, reports

if TYPE_CHECKING:
    from pragsum.retrieval.vectors import Vectors

_TYPES = ("text", "int4", "int4", "int4", "text", "halfvec", "bool")
# The widest `halfvec` that pgvector can index.
_MOST_DIMENSIONS = 4000


def check_dimensions(dimensions: int, setting: str) -> None:
    """Called before anything is embedded, as Postgres would refuse only the index, at the end."""
    if dimensions > _MOST_DIMENSIONS:
        raise UsageError(
            f"The model that {setting} names gives vectors of {dimensions:,} dimensions, and "
            f"pgvector indexes at most {_MOST_DIMENSIONS:,}. Name a narrower one."
        )


class Shard(NamedTuple):
    name: str
    # The JSON comment on its graph. None where it has no graph.
    note: str | None


class NearChunk(NamedTuple):
    position: int
    start_offset: int
    end_offset: int
    similarity: float


@dataclass(frozen=True)
class VectorTable:
    database: Database
    embedder_id: str

    @classmethod
    def in_service(cls, database: Database) -> "VectorTable | None":
        """The table to search. It is locked against being dropped until the transaction ends."""
        query = "select embedder_id from vector_tables order by is_complete desc limit 1 for share"
        found = database.scalar(query)
        return cls(database, found) if found else None

    @property
    def name(self) -> str:
        return f"vectors_{self.embedder_id.rpartition('-')[2]}"

    def create(self, dimensions: int) -> None:
        check_dimensions(dimensions, "embedder.model")
        query = "select create_vector_table(:embedder, cast(:dimensions as integer))"
        self.database.execute(query, embedder=self.embedder_id, dimensions=dimensions)
        self.database.commit()

    def shards(self) -> list[Shard]:
        return self.database.records(
            Shard,
            """
            select relname as name,
                obj_description(to_regclass(relname || '_hnsw'), 'pg_class') as note
            from pg_inherits join pg_class on pg_class.oid = inhrelid
            where inhparent = to_regclass(:name)
            order by relname
            """,
            name=self.name,
        )

    def is_lost(self) -> bool:
        query = "select to_regclass(name) is null from vector_tables where embedder_id = :id"
        return bool(self.database.scalar(query, id=self.embedder_id))

    def has_index(self) -> bool:
        shards = self.shards()
        return bool(shards) and all(shard.note for shard in shards)

    def save(self, report_id: str, vectors: "Vectors", *, indexed: bool) -> int:
        text_hash = reports.describe(self.database, report_id).text_hash
        spans = chunks.spans(self.database, report_id)
        rows = (
            (position, *span, text_hash, HalfVector(vector), indexed)
            for position, (span, vector) in enumerate(zip(spans, vectors, strict=True))
        )
        return self.database.replace_rows(self.name, {"report_id": report_id}, rows, _TYPES)

    def nearest(self, report_id: str, query: "Vectors", k: int) -> list[NearChunk]:
        """The report's best chunks, by exact search."""
        return self.database.records(
            NearChunk,
            f"""
            select position, start_offset, end_offset, -(embedding <#> :query) as similarity
            from {self.name}
            where report_id = :report_id
            order by similarity desc, position
            limit :k
            """,
            query=HalfVector(query),
            report_id=report_id,
            k=k,
        )

    def damaged(self, report_ids: Sequence[str]) -> list[str]:
        """Those of the reports that lack a vector of unit length for some chunk, or have more."""
        return self.database.column(
            f"""
            select id from unnest(cast(:ids as text[])) as id, lateral (
                select count(*) as stored,
                    count(*) filter (where abs((embedding <#> embedding) + 1) < 0.02) as sound
                from {self.name} where report_id = id
            ) as vectors
            where stored <> sound or stored <> (select count(*) from chunks where report_id = id)
            order by id
            """,
            ids=list(report_ids),
        )

    def put_in_service(self) -> None:
        """Marks it as complete, and drops other embedders' tables, which can be made again."""
        database, own = self.database, self.embedder_id
        statement = "delete from vector_tables where embedder_id <> :id returning name"
        for (other,) in database.rows(statement, id=own):
            database.execute(f"drop table if exists {other}")
        database.execute("update vector_tables set is_complete = true where not is_complete")
