"""Scores summaries that lie in files, with no database."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from pragsum.documents.model import Document
from pragsum.documents.reading import load_bytes, read_document, text_as_given
from pragsum.errors import PragsumError, UnreadableError
from pragsum.metrics.pairing import Case
from pragsum.metrics.registry import FAMILY_OF
from pragsum.metrics.scorer import Score, Scorer
from pragsum.profile import Profile
from pragsum.runtime.workers import map_here, map_isolated

# The scores, and the failures of any models.
Scored = tuple[dict[str, Score], list[PragsumError]]


def score_files(
    cases: Sequence[Case],
    metrics: Sequence[str],
    profile: Profile,
    *,
    by_line: bool = False,
) -> Iterator[tuple[Case, Scored | PragsumError]]:
    families = {FAMILY_OF[name] for name in metrics}
    needs_source = any(family.needs == "source" for family in families)
    read_source = lru_cache(maxsize=1)(_read_source)

    def read(case: Case) -> tuple[str, list[str], Document | None]:
        return (
            _read_text(case.summary, "") if case.text is None else case.text,
            [_read_text(path, f"the reference {path}: ") for path in case.references],
            read_source(case.sources) if case.sources and needs_source else None,
        )

    def score(texts: tuple[str, list[str], Document | None] | PragsumError) -> Scored:
        if isinstance(texts, PragsumError):
            raise texts
        summary, references, source = texts
        text, language = (source.text, source.language) if source else (None, None)
        scorer = Scorer(references, text, language, metrics, by_line=by_line, profile=profile)
        return scorer.attempt(summary)

    if all(family.can_fork for family in families):
        return map_isolated(lambda case: score(read(case)), cases)
    # Reading can crash, so it stays in the workers. Models stay in this process.
    has_model = any(family.uses in ("model", "check") for family in families)
    threads = 1 if has_model else profile.settings.llm.concurrency
    scored = map_here(lambda each: score(each[1]), list(map_isolated(read, cases)), threads=threads)
    return ((case, outcome) for (case, _), outcome in scored)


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
