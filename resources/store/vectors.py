"""Chunk vectors in pgvector: a table for each embedder, and its HNSW index.

The index covers the rows marked `indexed`. New rows start outside it, so that no summary waits
for the graph, and a search within one report, which doesn't ask for the mark, is always exact.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pgvector import HalfVector

from resources.database import Database, Row, pgvector_version

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Earlier ones have faults in parallel HNSW builds and in vacuuming HNSW.
_SOUND_PGVECTOR = (0, 8, 4)


@dataclass(frozen=True)
class VectorTable:
    database: Database
    embedder_id: str

    @property
    def name(self) -> str:
        return f"vectors_{self.embedder_id.rpartition('-')[2]}"

    @property
    def _index(self) -> str:
        return f"{self.name}_hnsw"

    def _exists(self, relation: str) -> bool:
        qualified = f"{self.database.schema}.{relation}"
        return self.database.scalar("select to_regclass(:name)", name=qualified) is not None

    def has_index(self) -> bool:
        return self._exists(self._index)

    def create(self, dimensions: int) -> None:
        cleanup = "auto" if pgvector_version(self.database) >= _SOUND_PGVECTOR else "off"
        self.database.execute(
            f"""
            create table if not exists {self.name} (
                report_id text not null,
                position integer not null,
                embedding halfvec({dimensions}) not null,
                indexed boolean not null,
                primary key (report_id, position)
            ) with (vacuum_index_cleanup = {cleanup})
            """
        )

    def save(self, report_id: str, vectors: "NDArray[np.float32]") -> int:
        # With no index yet, its build will take these in.
        indexed = not self.has_index()
        rows = ((position, HalfVector(row), indexed) for position, row in enumerate(vectors))
        types = ("text", "int4", "halfvec", "bool")
        return self.database.replace_rows(self.name, {"report_id": report_id}, rows, types)

    def nearest(self, report_id: str, query: "NDArray[np.float32]", k: int) -> Sequence[Row]:
        """The `position`, `start_offset`, `end_offset` and `similarity` of its best chunks."""
        return self.database.rows(
            f"""
            select position, start_offset, end_offset, -(embedding <#> :query) as similarity
            from {self.name} join chunks using (report_id, position)
            where report_id = :report_id
            order by similarity desc, position
            limit :k
            """,
            query=HalfVector(query),
            report_id=report_id,
            k=k,
        )

    def counts(self) -> Row:
        """`vectors` in all, and how many are `waiting` to enter the index."""
        return self.database.rows(
            f"""
            select count(*) as vectors, count(*) filter (where not indexed) as waiting
            from {self.name}
            """
        )[0]

    def extend_index(self) -> int:
        return self.database.execute(f"update {self.name} set indexed = true where not indexed")

    def build_index(self, m: int, ef_construction: int, max_memory_mb: int) -> None:
        database = self.database
        database.execute(f"drop index if exists {self._index}")
        self.extend_index()
        width = database.scalar(f"select vector_dims(embedding) from {self.name} limit 1") or 0
        # A build slows many times over once its graph outgrows this memory.
        graph_bytes = self.counts().vectors * (2 * width + 40 * m + 256)
        memory_mb = min(max_memory_mb, 64 + graph_bytes // 2**20)
        database.execute(f"set local maintenance_work_mem = '{memory_mb}MB'")
        if pgvector_version(database) < _SOUND_PGVECTOR:
            database.execute("set local max_parallel_maintenance_workers = 0")
        database.execute(
            f"""
            create index {self._index} on {self.name} using hnsw (embedding halfvec_ip_ops)
            with (m = {m}, ef_construction = {ef_construction}) where indexed
            """
        )
        database.execute(f"analyze {self.name}")

    def index_size(self) -> str:
        query = "select pg_size_pretty(pg_relation_size(to_regclass(:name)))"
        return str(self.database.scalar(query, name=self._index))

    def drop_others(self) -> None:
        """An earlier embedder's vectors can be made again from its files."""
        others = self.database.rows(
            """
            select tablename from pg_tables
            where schemaname = :schema and starts_with(tablename, 'vectors_') and tablename <> :name
            """,
            schema=self.database.schema,
            name=self.name,
        )
        for (table,) in others:
            self.database.execute(f"drop table {table}")
