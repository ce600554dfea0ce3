"""Scores summaries that lie in files, with no database."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pragsum.corpus import report_of_reference
from pragsum.documents.listing import list_folder
from pragsum.documents.model import Document
from pragsum.documents.reading import load_bytes, read_document, text_as_given
from pragsum.errors import PragsumError, UnreadableError, UsageError
from pragsum.metrics.registry import FAMILY_OF
from pragsum.metrics.scorer import Score, Scorer
from pragsum.profile import Profile
from pragsum.workers import map_here, map_isolated

# The scores, and the failures of any models.
Scored = tuple[dict[str, Score], list[PragsumError]]


@dataclass(frozen=True)
class Case:
    summary: Path
    references: tuple[Path, ...]
    sources: tuple[Path, ...]


def pair_files(summary: Path, references: Sequence[Path], source: Path | None) -> list[Case]:
    """A file that is named serves every summary. In a folder, files go by the summary's id."""
    for path in (summary, *references, *filter(None, [source])):
        if not path.exists():
            raise UsageError(f"There is no file or folder {path}.")
    names = _names_in(summary) if summary.is_dir() else [summary.name]
    if not names:
        raise UsageError(f"The folder {summary} holds no summaries. Name one that does.")
    ids = {_id_of(name) for name in names}
    references_of = _match(references, ids, lambda name: report_of_reference(name, ids), "ID_1")
    sources_of = _match([source] if source else [], ids, _id_of, "ID")
    return [
        Case(summary / name if summary.is_dir() else summary, references_of[key], sources_of[key])
        for name in names
        for key in [_id_of(name)]
    ]


def score_files(
    cases: Sequence[Case],
    metrics: Sequence[str],
    profile: Profile,
    *,
    by_line: bool = False,
) -> Iterator[tuple[Case, Scored | PragsumError]]:
    needs, uses = ({getattr(FAMILY_OF[m], key) for m in metrics} for key in ("needs", "uses"))
    read_source = lru_cache(maxsize=1)(_read_source)

    def read(case: Case) -> tuple[str, list[str], Document | None]:
        return (
            _read_text(case.summary, ""),
            [_read_text(path, f"the reference {path}: ") for path in case.references],
            read_source(case.sources) if case.sources and "source" in needs else None,
        )

    def score(texts: tuple[str, list[str], Document | None] | PragsumError) -> Scored:
        if isinstance(texts, PragsumError):
            raise texts
        summary, references, source = texts
        text, language = (source.text, source.language) if source else (None, None)
        scorer = Scorer(references, text, language, metrics, by_line=by_line, profile=profile)
        return scorer.attempt(summary)

    if uses == {None}:
        return map_isolated(lambda case: score(read(case)), cases)
    # Reading can crash, so it stays in the workers. Models stay in this process.
    threads = 1 if "model" in uses else profile.settings.llm.concurrency
    scored = map_here(lambda each: score(each[1]), list(map_isolated(read, cases)), threads=threads)
    return ((case, outcome) for (case, _), outcome in scored)


def _id_of(name: str) -> str:
    return name.rpartition(".")[0] or name


def _names_in(folder: Path) -> list[str]:
    listing = list_folder(folder)
    for name, cause in listing.closed.items():
        raise UsageError(f"{folder / name}: {cause}.")
    return listing.readable


def _match(
    paths: Sequence[Path], ids: set[str], id_of: Callable[[str], str | None], example: str
) -> dict[str, tuple[Path, ...]]:
    found: dict[str | None, list[Path]] = defaultdict(list)
    for path in paths:
        if not path.is_dir():
            pairs = [(key, path) for key in ids]
        elif not (pairs := [(key, path / n) for n in _names_in(path) if (key := id_of(n)) in ids]):
            raise UsageError(
                f"No file in {path} goes with a summary. For {min(ids)}, name it like "
                f"{example.replace('ID', min(ids))}.txt, or give the file itself."
            )
        for key, file in pairs:
            found[key].append(file)
    return {key: tuple(dict.fromkeys(found[key])) for key in ids}


def _read_text(path: Path, prefix: str) -> str:
    try:
        data = load_bytes(path)
        return text_as_given(data, path.suffix or ".txt") if data.strip() else ""
    except UnreadableError as error:
        raise UnreadableError(f"{prefix}{error}") from None


def _read_source(paths: tuple[Path, ...]) -> Document:
    if len(paths) > 1:
        raise UnreadableError(f"both {paths[0]} and {paths[1]} could be its source; keep one")
    try:
        return read_document(paths[0])
    except UnreadableError as error:
        raise UnreadableError(f"the source {paths[0]}: {error}") from None
