"""Search across a home's reports. It takes no part in the home's lock, so it works beside a run."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from pragsum.errors import UsageError
from pragsum.profile import Profile
from pragsum.retrieval.vectors import Vectors
from pragsum.retrieval.words import holds_phrase, words_of
from pragsum.settings import Settings
from pragsum.summarizers.spans import passages_from_spans
from resources.home.layout import Home
from resources.postgres.database import Database
from resources.store import reports
from resources.store import search as store
from resources.store.vectors import VectorTable

Match = Literal["phrase", "words", "meaning"]

# Of the chunks that hold every word, the nearest this many are read for the phrase.
_MOST_READ = 2000
_READ_AT_ONCE = 100


@dataclass(frozen=True)
class Filters:
    company: str | None = None
    year: int | None = None
    language: str | None = None


@dataclass(frozen=True)
class Hit:
    report_id: str
    company: str | None
    fiscal_year: int | None
    language: str | None
    # The first of `pages`.
    page: int | None
    pages: list[int]
    section: str | None
    match: Match
    similarity: float
    # The chunk's, in its report.
    position: int
    text: str


@dataclass(frozen=True)
class Corpus:
    table: VectorTable
    profile: Profile

    @classmethod
    def open(cls, home: Home, settings: Settings, database: Database) -> "Corpus":
        """The query is embedded by the model of the vectors, which may not be the newest."""
        if not (table := VectorTable.in_service(database)):
            raise UsageError(f"{home.root} has nothing to search yet. Run `pragsum run` first.")
        return cls(table, Profile.of_models(home.root, settings, {"embedder": table.embedder_id}))

    def matching(self, filters: Filters) -> list[str] | None:
        """The ids of the reports that pass; None where nothing is filtered."""
        if filters == Filters():
            return None
        rows = store.searchable(self.table.database)
        if filters.company is not None:
            wanted = words_of(filters.company)
            names = [(row, words_of(row.company)) for row in rows if row.company]
            rows = [row for row, name in names if name == wanted] or [
                row for row, name in names if holds_phrase(name, wanted)
            ]
        return [
            row.report_id
            for row in rows
            if filters.year in (None, row.fiscal_year) and filters.language in (None, row.language)
        ]

    def search(self, text: str, limit: int, ids: list[str] | None, by: str = "both") -> list[Hit]:
        """Chunks with the phrase, then those with all its words, then the nearest in meaning."""
        [query] = self.profile.embedder.embed_queries([text])
        found = self._by_words(words_of(text), query, limit, ids) if by != "meaning" else []
        if by != "words" and len(found) < limit:
            taken = {(row.report_id, row.position) for row, _ in found}
            nearest = store.by_meaning(self.table, query, limit, ids)
            found += [(r, "meaning") for r in nearest if (r.report_id, r.position) not in taken]
        return self._cite(found[:limit])

    def _by_words(
        self, phrase: Sequence[str], query: Vectors, limit: int, ids: list[str] | None
    ) -> list[tuple[store.FoundChunk, Match]]:
        rows = store.by_words(self.table, query, _MOST_READ, ids, phrase) if phrase else []
        whole: list[tuple[store.FoundChunk, Match]] = []
        scattered: list[tuple[store.FoundChunk, Match]] = []
        for first in range(0, len(rows), _READ_AT_ONCE):
            batch = rows[first : first + _READ_AT_ONCE]
            for row, text in zip(batch, store.texts(self.table.database, batch), strict=True):
                if holds_phrase(words := words_of(text), phrase):
                    whole.append((row, "phrase"))
                # A run may have listed the words of other chunks than those that were embedded.
                elif set(phrase) <= set(words):
                    scattered.append((row, "words"))
            if len(whole) >= limit:
                break
        return whole + scattered

    def _cite(self, found: Sequence[tuple[store.FoundChunk, Match]]) -> list[Hit]:
        database = self.table.database
        document_of = cache(lambda report_id: reports.document(database, report_id).restore())
        describe = cache(partial(reports.describe, database))
        hits = []
        for row, match in found:
            document, report = document_of(row.report_id), describe(row.report_id)
            start, end = row.start_offset, row.end_offset
            passages = passages_from_spans(document, [(start, end)], end - start)
            pages = list(dict.fromkeys(each.page for each in passages if each.page))
            hits.append(
                Hit(
                    row.report_id,
                    report.company,
                    report.fiscal_year,
                    report.language,
                    next(iter(pages), None),
                    pages,
                    passages[0].section if passages else None,
                    match,
                    row.similarity,
                    row.position,
                    document.text[start:end],
                )
            )
        return hits
