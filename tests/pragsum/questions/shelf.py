"""A collection of documents that are at hand, indexed in memory."""

from dataclasses import dataclass, field
from itertools import islice

from pragsum.details import find_details
from pragsum.figures import read_statements
from pragsum.questions.chunks import Chunk, chunks_by_page
from pragsum.questions.collection import Facts, Report
from pragsum.questions.indexing import IndexedPage, ReportIndex, packed
from pragsum.retrieval.chunking import split_text
from pragsum.retrieval.embedders import Embedder
from pragsum.retrieval.vectors import Vectors


@dataclass
class _Held:
    report: Report
    index: ReportIndex
    pages: list[IndexedPage]
    spans: list[tuple[int, int]]
    vectors: Vectors
    facts: Facts


@dataclass
class Shelf:
    embedder: Embedder
    held: dict[str, _Held] = field(default_factory=dict)

    def add(self, report_id, document):
        index, text = ReportIndex.of(document), document.text
        about = document.company, document.fiscal_year, document.period_end, document.language
        spans = split_text(text)
        self.held[report_id] = _Held(
            Report(report_id, None, *about, index.ticker, document.is_annual),
            index,
            index.indexed_pages(report_id),
            spans,
            self.embedder.embed([text[start:end] for start, end in spans]),
            Facts(read_statements(document), find_details(document)),
        )

    def reports(self):
        return [held.report for held in self.held.values()]

    def sample(self):
        pages = self.all_pages(self.held)
        return pages[:: len(pages) // 300 + 1]

    def all_pages(self, among):
        return [page for report_id in among for page in self.held[report_id].pages]

    def look_up(self, lookups, among):
        return [page for each in lookups for page in islice(self._having(each, among), each.limit)]

    def _having(self, lookup, among):
        phrase = packed(lookup.phrase)
        for held in map(self.held.get, among or self.held):
            for page, words in zip(held.pages, held.index.words, strict=True):
                if phrase in page.terms and set(lookup.keys) <= set(
                    memoryview(words.keys).cast("i")
                ):
                    yield page

    def pages_with(self, chunks):
        pages = self.all_pages(sorted({chunk.report_id for chunk in chunks}))
        return [page for page, own in zip(pages, chunks_by_page(pages, chunks), strict=True) if own]

    def texts(self, keys):
        return {key: self.held[key.report_id].index.pages[key.position] for key in keys}

    def all_chunks(self, query, among):
        return [
            Chunk(report_id, position, *self.held[report_id].spans[position], similarity)
            for report_id in among
            for position, similarity in enumerate((self.held[report_id].vectors @ query).tolist())
        ]

    def nearest_chunks(self, query, count, among, is_thorough):
        chunks = self.all_chunks(query, among or self.held)
        return sorted(chunks, key=lambda chunk: -chunk.similarity)[: max(60, count)]

    def chunks_on(self, query, pages):
        return self.all_chunks(query, {page.report_id for page in pages})

    def facts(self, report_id):
        return self.held[report_id].facts
