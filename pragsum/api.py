"""Files in, summaries out, with no database. The command line's `summarize` is this too."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TypeVar

# Before any fork, or a worker and this process would each import it.
import numpy  # noqa: F401

from pragsum.documents.model import Document
from pragsum.documents.reading import preload, read_document, read_entries
from pragsum.errors import PragsumError, UsageError
from pragsum.figures import Statements, read_statements
from pragsum.llm.runs import counted_under
from pragsum.presets import load_preset
from pragsum.profile import Profile
from pragsum.runtime.workers import heartbeat, map_here, map_isolated
from pragsum.summarizers import DEFAULT_PRESET
from pragsum.summarizers.variants import Variant, default_method, default_words, find_variant
from pragsum.summary import Summary

AnyPath = str | PathLike[str]
Made = TypeVar("Made")


@dataclass(frozen=True)
class Source:
    """A file, or one of its documents. A key may be a URL, which a path would not keep."""

    path: Path
    key: str | None = None

    @property
    def name(self) -> str:
        return self.path.name + self._fragment

    @property
    def _fragment(self) -> str:
        return "" if self.key is None else f"#{self.key}"

    def __str__(self) -> str:
        return f"{self.path}{self._fragment}"


Outcome = tuple[Source, Summary | PragsumError]
Read = tuple[Source, Document | PragsumError]


def summarize(
    path: AnyPath,
    *,
    method: str | None = None,
    preset: str = DEFAULT_PRESET,
    words: int | None = None,
    explain: bool | None = None,
    home: AnyPath | None = None,
) -> Summary:
    """Summarizes one document, or raises a `PragsumError` that says why it can't.

    With `home`, the models are that home's, and so are the defaults of the other options.
    """
    request = Request.of(method, preset, words, explain, home)
    read = list(request.read([Path(path)]))
    if len(read) != 1:
        raise UsageError(f"{path} holds {len(read):,} documents: use `summarize_many`.")
    [(_, outcome)] = request.under_one_budget(read)
    if isinstance(outcome, PragsumError):
        raise type(outcome)(f"{path}: {outcome}")
    # A later call's reader is forked from this process, and then starts warm.
    preload(Path(path).suffix, outcome.language, as_report=request.as_report)
    return outcome


def summarize_many(
    paths: AnyPath | Iterable[AnyPath],
    *,
    method: str | None = None,
    preset: str = DEFAULT_PRESET,
    words: int | None = None,
    explain: bool | None = None,
    home: AnyPath | None = None,
) -> Iterator[tuple[Path, Summary | PragsumError]]:
    """Summarizes files on all cores, and yields each, in order, with its summary or its error.

    A document in a file of several has the path `FILE#KEY`.
    """
    request = Request.of(method, preset, words, explain, home)
    given = [paths] if isinstance(paths, str | PathLike) else paths
    outcomes = request.summarize_files(list(map(Path, given)))
    return ((Path(str(source)), outcome) for source, outcome in outcomes)


def statements(path: AnyPath, *, home: AnyPath | None = None) -> Statements:
    """Reads a report's three statements and twelve figures, or raises a `PragsumError`."""
    Profile.find(home)
    [(_, outcome)] = map_isolated(lambda file: read_statements(read_document(file)), [Path(path)])
    if isinstance(outcome, PragsumError):
        raise type(outcome)(f"{path}: {outcome}")
    return outcome


@dataclass(frozen=True)
class Request:
    variant: Variant
    words: int | None
    explain: bool

    @classmethod
    def of(
        cls,
        method: str | None,
        preset: str,
        words: int | None,
        explain: bool | None,
        home: AnyPath | None,
    ) -> "Request":
        profile = Profile.find(home)
        chosen = load_preset(preset, profile.home)
        limit = default_words(chosen, profile) if words is None else words
        chosen.check_words(limit)
        named = default_method(chosen, profile) if method is None else method
        if explain is None:
            explain = home is not None and profile.settings.summaries.explain
        return cls(find_variant(named, replace(profile, preset=chosen)), limit, explain)

    @property
    def as_report(self) -> bool:
        return self.variant.profile.preset.is_report

    def _read(self, path: Path) -> list[Read]:
        entries = read_entries(path, as_report=self.as_report)
        return [(Source(path, entry.key), entry.document) for entry in entries]

    def summarize_files(self, files: list[Path]) -> Iterator[Outcome]:
        if len(files) != 1:
            can_fork = self.variant.load()
            return self._by_file(files) if can_fork else self.under_one_budget(self.read(files))
        read = list(self.read(files))
        can_fork = len(read) > 1 and self.variant.load()
        return self._by_document(read) if can_fork else self.under_one_budget(read)

    def read(self, files: list[Path]) -> Iterator[Read]:
        """In workers, as only reading can crash. Models loaded here stay warm for later calls."""
        for path, read in map_isolated(self._read, files, meanwhile=self.variant.load):
            yield from _or_its_failure(path, read)

    def under_one_budget(self, read: Iterable[Read]) -> Iterator[Outcome]:
        with counted_under(None):
            yield from self.summarize_here(read)

    def summarize_here(self, read: Iterable[Read]) -> Iterator[Outcome]:
        outcomes = map_here(self._summarize, read, threads=self.variant.threads)
        return ((source, outcome) for (source, _), outcome in outcomes)

    def _by_file(self, files: list[Path]) -> Iterator[Outcome]:
        done = map_isolated(lambda path: list(self.summarize_here(self._read(path))), files)
        for path, outcomes in done:
            yield from _or_its_failure(path, outcomes)

    def _by_document(self, read: list[Read]) -> Iterator[Outcome]:
        done = map_isolated(lambda place: self._summarize(read[place]), range(len(read)))
        return ((read[place][0], outcome) for place, outcome in done)

    def _summarize(self, read: Read) -> Summary | PragsumError:
        from pragsum.summarizers.findings import find_findings

        heartbeat()
        if isinstance(document := read[1], PragsumError):
            return document
        variant, profile = self.variant, self.variant.profile
        draft = variant.method(document, profile, self.words)
        summary = find_findings(document, profile.preset.name).summary(
            variant.name, profile.preset.name, document, draft
        )
        return explained(summary, profile) if self.explain else summary


def _or_its_failure(
    path: Path, documents: list[tuple[Source, Made | PragsumError]] | PragsumError
) -> list[tuple[Source, Made | PragsumError]]:
    """A file that failed as a whole stands for its documents."""
    return [(Source(path), documents)] if isinstance(documents, PragsumError) else documents


def explained(summary: Summary, profile: Profile) -> Summary:
    from pragsum.enrichment import terms_in

    return replace(summary, terms=terms_in(summary.text, summary.language, profile))
