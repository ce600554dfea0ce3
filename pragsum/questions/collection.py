"""What search needs of the place that keeps the reports. A home's record is one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from pragsum.details import Detail
from pragsum.figures.model import Statements
from pragsum.questions.chunks import Chunk
from pragsum.questions.indexing import IndexedPage, PageKey
from pragsum.questions.pages import Page
from pragsum.questions.terms import Phrase
from pragsum.retrieval.vectors import Vectors


class Report(NamedTuple):
    report_id: str
    company_id: str | None
    company: str | None
    fiscal_year: int | None
    period_end: str | None
    language: str | None
    ticker: str | None
    # Whether it is its company's annual report for the year, and not a copy or an interim one.
    is_counted: bool

    @property
    def owner(self) -> str:
        """The same for all reports of one company."""
        return self.company_id or self.company or self.report_id


def by_owner(reports: Sequence[Report]) -> dict[str, list[Report]]:
    owned: dict[str, list[Report]] = {}
    for report in reports:
        owned.setdefault(report.owner, []).append(report)
    return owned


class Lookup(NamedTuple):
    """Up to `limit` of the pages that have all of the keys and, if it is given, the phrase."""

    keys: Phrase
    limit: int
    phrase: Phrase = ()


@dataclass(frozen=True)
class Facts:
    statements: Statements | None = None
    details: Mapping[str, Detail | None] = field(default_factory=dict)


class Collection(Protocol):
    """Where `among` is None, all reports are meant."""

    def reports(self) -> Sequence[Report]: ...

    def sample(self) -> Sequence[IndexedPage]:
        """A few hundred pages at random, and the same each time."""

    def all_pages(self, among: Sequence[str]) -> Sequence[IndexedPage]: ...

    def look_up(
        self, lookups: Sequence[Lookup], among: Sequence[str] | None
    ) -> Sequence[IndexedPage]: ...

    def pages_with(self, chunks: Sequence[Chunk]) -> Sequence[IndexedPage]: ...

    def texts(self, keys: Sequence[PageKey]) -> Mapping[PageKey, Page]:
        """Without any that has gone since it was found."""

    def all_chunks(self, query: Vectors, among: Sequence[str]) -> Sequence[Chunk]: ...

    def nearest_chunks(
        self, query: Vectors, count: int, among: Sequence[str] | None, *, is_thorough: bool
    ) -> Sequence[Chunk]:
        """At least `count`, if there are so many. Unless thorough, near ones will do."""

    def chunks_on(self, query: Vectors, pages: Sequence[IndexedPage]) -> Sequence[Chunk]: ...

    def facts(self, report_id: str) -> Facts: ...
