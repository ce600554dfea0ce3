"""A home's knowledge, and its propositions' vectors under HNSW."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pgvector import HalfVector

from pragsum.enrichment.entries import Entry, Hit
from resources.postgres.database import Database
from resources.support.hashing import hash_value

if TYPE_CHECKING:
    from pragsum.retrieval.vectors import Vectors

_INDEX = "propositions_hnsw"
_ENTRY = "term, knowledge.text, path, language, names, abbreviations"
_SEARCH_WIDTH = 24


def save_entries(database: Database, path: str, entries: Sequence[Entry]) -> int:
    """An entry that the file had before keeps its row, and with it its propositions."""
    wanted = {hash_value([path, e.term, e.text, e.names, e.abbreviations]): e for e in entries}
    changed = database.execute(
        "delete from knowledge where path = :path and entry_id <> all(cast(:ids as text[]))",
        path=path,
        ids=list(wanted),
    )
    query = "select count(*) from knowledge where path = :path"
    changed += len(wanted) - int(database.scalar(query, path=path))
    database.driver.cursor().executemany(
        """
        insert into knowledge values (%s, %s, %s, %s, %s, %s, %s, %s)
        on conflict (entry_id) do update
        set position = excluded.position, language = excluded.language
        where (knowledge.position, knowledge.language)
            is distinct from (excluded.position, excluded.language)
        """,
        [
            (key, path, n, e.term, e.text, e.language, list(e.names), list(e.abbreviations))
            for n, (key, e) in enumerate(wanted.items())
        ],
    )
    return changed


def entries(database: Database, *, unsplit: bool = False) -> dict[str, Entry]:
    """By id, in the files' order. With `unsplit`, only those that have no propositions yet."""
    rows = database.rows(
        f"""
        select entry_id, {_ENTRY} from knowledge
        where not :unsplit or not exists (
            select from propositions where propositions.entry_id = knowledge.entry_id
        )
        order by path collate "C", position
        """,
        unsplit=unsplit,
    )
    return {row[0]: _entry(row) for row in rows}


@dataclass(frozen=True)
class Propositions:
    """The propositions of one embedder and splitter. The index's name includes their hash."""

    database: Database
    made_by: str

    @property
    def _index(self) -> str:
        return f"{_INDEX}_{self.made_by}"

    def count(self) -> int:
        return int(self.database.scalar("select count(*) from propositions"))

    def is_searchable(self) -> bool:
        name = f"{self.database.schema}.{self._index}"
        return self.database.scalar("select to_regclass(:name)", name=name) is not None

    def drop_others(self) -> int:
        others = self.database.rows(
            """
            select indexname from pg_indexes
            where schemaname = :schema and starts_with(indexname, :start) and indexname <> :name
            """,
            schema=self.database.schema,
            start=_INDEX,
            name=self._index,
        )
        for (name,) in others:
            self.database.execute(f"drop index {name}")
        return self.database.execute(
            "delete from propositions where made_by <> :by", by=self.made_by
        )

    def save(self, texts: Mapping[str, Sequence[str]], vectors: "Vectors") -> int:
        """`texts` is each entry's propositions, and `vectors` has a row for each in that order."""
        rows = [(key, *each) for key, statements in texts.items() for each in enumerate(statements)]
        statement = "copy propositions from stdin (format binary)"
        with self.database.driver.cursor() as cursor, cursor.copy(statement) as copy:
            copy.set_types(("text", "int4", "text", "text", "halfvec"))
            for row, vector in zip(rows, vectors, strict=True):
                copy.write_row((*row, self.made_by, HalfVector(vector)))
        return len(rows)

    def ensure_index(self) -> None:
        width = self.database.scalar("select vector_dims(embedding) from propositions limit 1")
        if width and not self.is_searchable():
            self.database.execute("set local maintenance_work_mem = '256MB'")
            self.database.execute("set local max_parallel_maintenance_workers = 0")
            self.database.execute(
                f"""
                create index {self._index} on propositions
                using hnsw (cast(embedding as halfvec({width})) halfvec_ip_ops)
                """
            )
        self.database.execute("analyze propositions, knowledge")

    def drop_index(self) -> None:
        self.database.execute(f"drop index if exists {self._index}")

    def nearest(self, queries: "Vectors", count: int, limit: float) -> list[list[Hit]]:
        distance = f"cast(embedding as halfvec({queries.shape[1]})) <#> query"
        self.database.execute(f"set local hnsw.ef_search = {_SEARCH_WIDTH}")
        self.database.execute("set local jit = off")
        rows = self.database.driver.execute(
            f"""
            select number, -distance, near.text, {_ENTRY}
            from unnest(%b) with ordinality as queries (query, number)
            cross join lateral (
                select entry_id, text, {distance} as distance from propositions
                order by distance limit %s
            ) as near
            join knowledge using (entry_id)
            where -distance > %s
            """,
            (list(map(HalfVector, queries)), count, limit),
        )
        found: list[list[Hit]] = [[] for _ in queries]
        for row in rows:
            found[row[0] - 1].append(Hit(row[1], row[2], _entry(row)))
        return found


def _entry(row: Sequence[Any]) -> Entry:
    term, text, path, language, names, abbreviations = row[-6:]
    return Entry(term, text, path, language, tuple(names), tuple(abbreviations))
