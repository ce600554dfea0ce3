"""Scores summaries that lie in files, with no database."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from pragsum.corpus import report_of_reference
from pragsum.documents.decoding import decode_text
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
    # Of a line that `pragsum summarize --json` printed. Its `summary` is then the report's path.
    text: str | None = None


def pair_files(summary: Path, references: Sequence[Path], source: Path | None) -> list[Case]:
    """A file that is named serves every summary. In a folder, files go by the summary's id."""
    for path in (summary, *references, *filter(None, [source])):
        if not path.exists():
            raise UsageError(f"There is no file or folder {path}.")
    found = _summaries_in(summary)
    if not found:
        raise UsageError(f"{summary} holds no summaries. Name a file or a folder that does.")
    ids = {key for key, _, _ in found}
    references_of = _match(references, ids, lambda name: report_of_reference(name, ids), "ID_1")
    sources_of = _match([source] if source else [], ids, _id_of, "ID")
    return [Case(file, references_of[key], sources_of[key], text) for key, file, text in found]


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
    has_model = any(family.uses == "model" for family in families)
    threads = 1 if has_model else profile.settings.llm.concurrency
    scored = map_here(lambda each: score(each[1]), list(map_isolated(read, cases)), threads=threads)
    return ((case, outcome) for (case, _), outcome in scored)


def _summaries_in(path: Path) -> list[tuple[str, Path, str | None]]:
    """Each one's id and file, and its text where that is read already."""
    if path.is_dir():
        return [(_id_of(name), path / name, None) for name in _names_in(path)]
    if path.suffix.lower() not in (".json", ".jsonl"):
        return [(_id_of(path.name), path, None)]
    try:
        lines = filter(str.strip, decode_text(load_bytes(path)).split("\n"))
        rows = [row for row in map(json.loads, lines) if "error" not in row]
        texts = {Path(row["file"]): row["text"].strip() for row in rows}
    except (ValueError, LookupError, TypeError, AttributeError):
        raise UsageError(
            f'Each line of {path} needs "file" and "text", as from `pragsum summarize --json`.'
        ) from None
    if len(texts) < len(rows):
        raise UsageError(f"{path} has several summaries of one file. Score them in a home.")
    # Ids start below the folder that all of them are in.
    levels = zip(*(file.parent.parts for file in texts), strict=False)
    depth = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return [(_id_of("/".join(file.parts[depth:])), file, text) for file, text in texts.items()]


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
