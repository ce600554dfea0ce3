"""Search across a home's reports. It takes no part in the home's lock, so it works beside a run."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path

from pragsum.details import find_details
from pragsum.errors import UsageError
from pragsum.figures import read_statements
from pragsum.profile import Profile
from pragsum.questions.chunks import Chunk, chunks_by_page
from pragsum.questions.collection import Facts, Lookup, Report
from pragsum.questions.engine import Search
from pragsum.questions.indexing import IndexedPage, PageKey, ReportIndex
from pragsum.questions.pages import Page
from pragsum.questions.request import SearchRequest
from pragsum.questions.reranking import load_reranker
from pragsum.questions.results import Results
from pragsum.retrieval.vectors import Vectors
from pragsum.settings import Settings, load_settings
from resources.home.layout import Home
from resources.home.setup import existing_home
from resources.postgres.database import Database, open_database
from resources.store import briefs, page_search, reports, statements
from resources.store import search as chunk_search
from resources.store.vectors import VectorTable

# Reports that no run has indexed yet are indexed on the spot, up to this many.
_MOST_INDEXED_HERE = 30
# Where a filter keeps less of the home, its reports' pages are sooner found than sifted out.
_SMALL_SHARE = 0.03


def search_home(request: SearchRequest, home: str | PathLike[str] | None = None) -> Results:
    found = existing_home(None if home is None else Path(home))
    settings = load_settings(found.root)
    with open_database(found, settings) as database:
        return search_record(database, found, settings, request)


def search_record(
    database: Database, home: Home, settings: Settings, request: SearchRequest
) -> Results:
    if not (table := VectorTable.in_service(database)):
        raise UsageError(f"{home.root} has nothing to search yet. Run `pragsum run` first.")
    # The query is embedded by the model of the vectors, which may not be the newest.
    profile = Profile.of_models(home.root, settings, {"embedder": table.embedder_id})
    reranker = load_reranker(name) if (name := settings.search.reranker) else None
    record = Record(table)
    results = Search(request, record, profile.embedder, reranker).run()
    if record.unindexed:
        results.notes.append(
            f"The word index lacks {len(record.unindexed):,} of the reports until `pragsum run` "
            "has finished, so their words may be missed."
        )
    return results


class Record:
    """A home's record as the collection that one search reads."""

    def __init__(self, table: VectorTable) -> None:
        self._table, self._database = table, table.database
        self._reports, self._indexed, self.unindexed = page_search.searchable(self._database)
        self._indexed_here: dict[str, ReportIndex] = {}

    def reports(self) -> Sequence[Report]:
        return self._reports

    def sample(self) -> list[IndexedPage]:
        return self._sample

    def all_pages(self, among: Sequence[str]) -> list[IndexedPage]:
        stored = page_search.of_reports(self._database, among)
        return [*self._current(stored), *self._pages_made_here(among)]

    def look_up(self, lookups: Sequence[Lookup], among: Sequence[str] | None) -> list[IndexedPage]:
        are_few = among is not None and len(among) < _SMALL_SHARE * len(self._reports)
        found = self._current(page_search.look_up(self._database, lookups, among, are_few=are_few))
        waiting = self.unindexed if among is None else self.unindexed.intersection(among)
        return found + self._pages_made_here(sorted(waiting) * (len(waiting) <= _MOST_INDEXED_HERE))

    def pages_with(self, chunks: Sequence[Chunk]) -> list[IndexedPage]:
        found = self._current(page_search.with_chunks(self._database, chunks))
        made = self._pages_made_here(chunk.report_id for chunk in chunks)
        return found + [p for p, own in zip(made, chunks_by_page(made, chunks), strict=True) if own]

    def texts(self, keys: Sequence[PageKey]) -> dict[PageKey, Page]:
        return page_search.texts(self._database, keys) | {
            key: index.pages[key.position]
            for key in keys
            if (index := self._indexed_here.get(key.report_id))
        }

    def all_chunks(self, query: Vectors, among: Sequence[str]) -> list[Chunk]:
        return chunk_search.by_scan(self._table, query, None, list(among))

    def nearest_chunks(
        self, query: Vectors, count: int, among: Sequence[str] | None, *, is_thorough: bool
    ) -> list[Chunk]:
        ids = None if among is None else list(among)
        find = chunk_search.by_meaning if is_thorough else chunk_search.near_enough
        return find(self._table, query, count, ids)

    def chunks_on(self, query: Vectors, pages: Sequence[IndexedPage]) -> list[Chunk]:
        stretches = [(page.report_id, page.start, page.end) for page in pages]
        return chunk_search.overlapping(self._table, query, stretches)

    def facts(self, report_id: str) -> Facts:
        read = statements.load(self._database, report_id)
        brief = briefs.load(self._database, report_id)
        if read and brief and report_id in self._indexed:
            return Facts(read, brief.details)
        document = reports.document(self._database, report_id).restore()
        return Facts(read_statements(document), find_details(document))

    @cached_property
    def _sample(self) -> list[IndexedPage]:
        return self._current(page_search.sample(self._database))

    def _current(self, pages: Iterable[IndexedPage]) -> list[IndexedPage]:
        return [page for page in pages if page.report_id in self._indexed]

    def _pages_made_here(self, report_ids: Iterable[str]) -> list[IndexedPage]:
        made, pages = self._indexed_here, []
        for report_id in filter(self.unindexed.__contains__, dict.fromkeys(report_ids)):
            if report_id not in made and len(made) < _MOST_INDEXED_HERE:
                document = reports.document(self._database, report_id).restore()
                made[report_id] = ReportIndex.of(document)
            if report_id in made:
                pages += made[report_id].indexed_pages(report_id)
        return pages
