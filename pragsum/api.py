"""Files in, summaries out, with no database. The command line's `summarize` is this too."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from pragsum.documents.model import Document
from pragsum.documents.reading import preload, read_document
from pragsum.errors import PragsumError, UnavailableError
from pragsum.presets import load_preset
from pragsum.profile import Profile
from pragsum.runtime.paths import named_home
from pragsum.runtime.workers import map_isolated
from pragsum.summarizers import DEFAULT_PRESET
from pragsum.summarizers.file_jobs import FileJob
from pragsum.summarizers.file_jobs import Source as Source
from pragsum.summarizers.variants import Variant, default_method, default_words, find_variant
from pragsum.summary import Summary

# Each function imports its own parts, so that a file is being read the sooner.
if TYPE_CHECKING:
    from pragsum.briefs.model import Brief
    from pragsum.changes.model import Comparison
    from pragsum.checking.model import CheckedDraft
    from pragsum.figures import Statements
    from pragsum.questions.results import Results

AnyPath = str | PathLike[str]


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
    outcome = request.of_file(Path(path), "use `summarize_many`")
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
    outcomes = request.of_files(list(map(Path, given)))
    return ((Path(str(source)), outcome) for source, outcome in outcomes)


def brief(path: AnyPath, *, words: int | None = None, home: AnyPath | None = None) -> "Brief":
    """One cited page on a report, or a `PragsumError`.

    A home adds the topics in its `topics/`, and "Since last year" for a report of its own.
    """
    from pragsum.briefs.model import DEFAULT_WORDS
    from pragsum.briefs.request import BriefRequest

    request = BriefRequest.of(DEFAULT_WORDS if words is None else words, home)
    made = request.of_file(Path(path), "use `pragsum brief`, which takes them all")
    preload(Path(path).suffix, made.language, as_report=True)
    return made


def check(text: str, path: AnyPath, *, home: AnyPath | None = None) -> "CheckedDraft":
    """A claim for each sentence of a draft, in plain text or Markdown, checked against a report."""
    from pragsum.checking.files import check_draft, parse_draft

    profile = Profile.find(home)
    return check_draft(parse_draft(text), Path(path), profile.settings.check.model, profile.home)


def compare(old: AnyPath, new: AnyPath, *, home: AnyPath | None = None) -> "Comparison":
    """What changed between two annual reports of one company, or a `PragsumError`."""
    from pragsum.changes.files import compare_files

    return compare_files(Path(old), Path(new), named_home(home))


def search(
    text: str,
    *,
    home: AnyPath | None = None,
    company: str | None = None,
    year: int | None = None,
    language: str | None = None,
    report: str | None = None,
    limit: int | None = None,
    by: str = "both",
    per_company: bool = False,
) -> "Results":
    """The passages in a home's reports that best answer a question, as a list with `notes`.

    This package knows no database, so the one that keeps homes registers how to search them.
    """
    from importlib.metadata import entry_points

    from pragsum.questions.request import SearchRequest

    request = SearchRequest(text, company, year, language, report, limit, by, per_company)
    for registered in entry_points(group="pragsum.homes", name="search"):
        results: Results = registered.load()(request, home)
        return results
    raise UnavailableError("pragsum's installation is incomplete. Install it again with pip.")


def statements(path: AnyPath, *, home: AnyPath | None = None) -> "Statements":
    """Reads a report's three statements and twelve figures, or raises a `PragsumError`."""
    from pragsum.figures import read_statements

    read = partial(read_document, home=named_home(home))
    [(_, outcome)] = map_isolated(lambda file: read_statements(read(file)), [Path(path)])
    if isinstance(outcome, PragsumError):
        raise type(outcome)(f"{path}: {outcome}")
    return outcome


@dataclass(frozen=True)
class Request(FileJob[Summary]):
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
    def home(self) -> Path | None:
        return self.variant.profile.home

    @property
    def as_report(self) -> bool:
        return self.variant.profile.preset.is_report

    @property
    def threads(self) -> int:
        return self.variant.threads

    def load(self) -> bool:
        return self.variant.load()

    def make(self, document: Document) -> Summary:
        from pragsum.summarizers.findings import find_findings

        variant, profile = self.variant, self.variant.profile
        draft = variant.method(document, profile, self.words)
        summary = find_findings(document, profile.preset.name).summary(
            variant.name, profile.preset.name, document, draft
        )
        return explained(summary, profile) if self.explain else summary


def explained(summary: Summary, profile: Profile) -> Summary:
    from pragsum.enrichment import terms_in

    return replace(summary, terms=terms_in(summary.text, summary.language, profile))
