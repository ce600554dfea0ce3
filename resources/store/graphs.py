"""The HNSW graphs of a table of vectors: one for each shard, built side by side.

Adding a vector to a small graph costs far less than adding it to a large one. Each shard's work
is committed by itself, with a note on its graph, so a killed run loses only the shards at hand.
"""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from queue import SimpleQueue

import psycopg
from sqlalchemy import NullPool, create_engine

from pragsum.runtime.workers import core_count
from pragsum.settings.learning import Index
from resources.postgres.database import Database
from resources.postgres.schema import pgvector_version
from resources.store.vectors import Shard, VectorTable

# Adding a vector to a stored graph costs about five times its share of a new build.
_REBUILD_SHARE = 0.2
# Earlier versions have faults in parallel HNSW builds.
_SOUND_PGVECTOR = (0, 8, 4)
_SPARE_MB = 16


@dataclass(frozen=True)
class _GraphUpdate:
    shard: str
    # The graph's note once the work is done.
    note: dict[str, int]
    # What a new build needs; 0 where the waiting vectors are added to the graph as it stands.
    memory_mb: int
    vectors: int


def update_graphs(table: VectorTable, settings: Index) -> int:
    """Gives the number of vectors that entered a graph."""
    database = table.database
    planned = (_plan(database, shard, settings) for shard in table.shards())
    updates = sorted(filter(None, planned), key=lambda update: -update.vectors)
    # Otherwise this connection's locks would block the other connections.
    database.commit()
    if not updates:
        return 0
    fitting = settings.max_memory_mb // max(1, *(update.memory_mb for update in updates))
    count = max(1, min(core_count(), fitting, len(updates)))
    with _connections(database, count) as opened, ThreadPoolExecutor(count) as pool:
        idle: SimpleQueue[Database] = SimpleQueue()
        for connection in opened:
            idle.put(connection)

        def do(update: _GraphUpdate) -> int:
            own = idle.get()
            try:
                _apply_update(own, update, settings)
            finally:
                idle.put(own)
            return update.vectors

        try:
            return sum(pool.map(do, updates))
        except BaseException:
            # Otherwise Ctrl-C would wait for the builds.
            pool.shutdown(wait=False, cancel_futures=True)
            for connection in opened:
                with suppress(psycopg.Error):
                    connection.driver.cancel_safe()
            raise


def _plan(database: Database, shard: Shard, settings: Index) -> _GraphUpdate | None:
    shape = {"m": settings.m, "ef_construction": settings.ef_construction}
    note = json.loads(shard.note or "{}")
    if shape.items() <= note.items():
        waiting = database.scalar(f"select count(*) from {shard.name} where not indexed")
        if not waiting:
            return None
        # Counting all since the build also bounds the dead entries that replacements leave.
        if (added := note["added"] + waiting) <= _REBUILD_SHARE * note["built"]:
            return _GraphUpdate(shard.name, note | {"added": added}, 0, waiting)
    [(vectors, width)] = database.rows(
        f"select count(*), coalesce(max(vector_dims(embedding)), 0) from {shard.name}"
    )
    # A build slows many times over once its graph outgrows its memory.
    memory_mb = _SPARE_MB + vectors * (2 * width + 40 * settings.m + 256) // 2**20
    return _GraphUpdate(shard.name, shape | {"built": vectors, "added": 0}, memory_mb, vectors)


def _apply_update(database: Database, update: _GraphUpdate, settings: Index) -> None:
    graph = f"{update.shard}_hnsw"
    if update.memory_mb:
        # Committed at once, as a drop blocks searches. They scan the table until the build ends.
        database.execute(f"drop index if exists {graph}")
        database.commit()
    database.execute(f"update {update.shard} set indexed = true where not indexed")
    if update.memory_mb:
        memory_mb = min(update.memory_mb, settings.max_memory_mb)
        database.execute(f"set local maintenance_work_mem = '{memory_mb}MB'")
        database.execute(
            f"""
            create index {graph} on {update.shard} using hnsw (embedding halfvec_ip_ops)
            with (m = {settings.m}, ef_construction = {settings.ef_construction}) where indexed
            """
        )
        database.execute(f"analyze {update.shard} (report_id, indexed)")
    database.execute(f"comment on index {graph} is '{json.dumps(update.note)}'")
    database.commit()


@contextmanager
def _connections(database: Database, count: int) -> Iterator[list[Database]]:
    """Further connections with the given one's settings."""
    query = (
        "select name, setting from pg_settings where source = 'session' and name !~ '^transaction_'"
    )
    session = database.rows(query)
    if pgvector_version(database.connection) < _SOUND_PGVECTOR:
        session.append(("max_parallel_maintenance_workers", "0"))
    engine = create_engine(database.connection.engine.url, poolclass=NullPool)
    with ExitStack() as stack:
        connections = [stack.enter_context(engine.connect()) for _ in range(count)]
        opened = [replace(database, connection=connection) for connection in connections]
        for own in opened:
            for name, value in session:
                own.execute("select set_config(:name, :value, false)", name=name, value=value)
            own.commit()
        yield opened


def graphs_size(table: VectorTable) -> str:
    query = """
        select pg_size_pretty(sum(pg_relation_size(to_regclass(name || '_hnsw'))))
        from unnest(cast(:names as text[])) as name
    """
    return str(table.database.scalar(query, names=[shard.name for shard in table.shards()]))


def built_shards(table: VectorTable) -> Sequence[str]:
    """The shards whose graph holds vectors."""
    return [shard.name for shard in table.shards() if json.loads(shard.note or "{}").get("built")]
