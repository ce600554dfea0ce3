"""Finds the references and the source that go with each summary in a file or a folder."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from pragsum.corpus.rules import reports_of_references, without_extension
from pragsum.documents.json_objects import read_objects
from pragsum.documents.listing import list_folder
from pragsum.documents.reading import SUFFIXES, load_bytes
from pragsum.errors import UnreadableError, UsageError

# A document inside a file of several. Its key may hold dots and slashes.
_KEYED = re.compile(rf"(.+?(?:{'|'.join(map(re.escape, SUFFIXES))}))(#.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Case:
    summary: Path
    references: tuple[Path, ...]
    sources: tuple[Path, ...]
    # The text from a line of `pragsum summarize --json`. `summary` is then the report's path.
    text: str | None = None


def pair_files(summary: Path, references: Sequence[Path], source: Path | None) -> list[Case]:
    """A named file applies to every summary. A folder's files are matched by the summary's id."""
    for path in (summary, *references, *filter(None, [source])):
        if not path.exists():
            raise UsageError(f"There is no file or folder {path}.")
    found = _summaries_in(summary)
    if not found:
        raise UsageError(f"{summary} holds no summaries. Name a file or a folder that does.")
    ids = {key for key, _, _ in found}
    references_of = _match(references, ids, lambda names: reports_of_references(names, ids), "ID_1")
    sources_of = _match([source] if source else [], ids, _ids_of, "ID")
    return [Case(file, references_of[key], sources_of[key], text) for key, file, text in found]


def _summaries_in(path: Path) -> list[tuple[str, Path, str | None]]:
    """Each one's id and file, and its text where that is read already."""
    if path.is_dir():
        return [(_id_of(name), path / name, None) for name in _names_in(path)]
    if path.suffix.lower() not in (".json", ".jsonl", ".ndjson"):
        return [(_id_of(path.name), path, None)]
    texts = _printed_summaries(path)
    parts = {name: _file_and_key(name) for name in texts}
    # Ids start below the folder that all of them are in.
    levels = zip(*(file.parent.parts for file, _ in parts.values()), strict=False)
    depth = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return [
        (_id_of("/".join(file.parts[depth:])) + key, Path(name), texts[name])
        for name, (file, key) in parts.items()
    ]


def _printed_summaries(path: Path) -> dict[str, str]:
    """The summaries that `pragsum summarize --json` printed, by the document's name."""
    try:
        rows = [row for _, row in read_objects(load_bytes(path)) if "error" not in row]
    except UnreadableError as error:
        raise UsageError(f"{path}: {error}.") from None
    if not all(isinstance(row.get(key), str) for row in rows for key in ("file", "text")):
        raise UsageError(
            f'Each line of {path} needs "file" and "text", as from `pragsum summarize --json`.'
        )
    texts = {row["file"]: row["text"].strip() for row in rows}
    if len(texts) < len(rows):
        raise UsageError(f"{path} has several summaries of one file. Score them in a home.")
    return texts


def _file_and_key(name: str) -> tuple[Path, str]:
    keyed = _KEYED.fullmatch(name)
    return (Path(keyed[1]), keyed[2]) if keyed else (Path(name), "")


def _id_of(name: str) -> str:
    return without_extension(name) or name


def _ids_of(names: list[str]) -> dict[str, str]:
    return {name: _id_of(name) for name in names}


def _names_in(folder: Path) -> list[str]:
    listing = list_folder(folder)
    for name, cause in listing.closed.items():
        raise UsageError(f"{folder / name}: {cause}.")
    return listing.readable


def _match(
    paths: Sequence[Path],
    ids: set[str],
    ids_of: Callable[[list[str]], dict[str, str]],
    example: str,
) -> dict[str, tuple[Path, ...]]:
    found: dict[str | None, list[Path]] = defaultdict(list)
    for path in paths:
        if not path.is_dir():
            pairs = [(key, path) for key in ids]
        elif not (
            pairs := [
                (key, path / name) for name, key in ids_of(_names_in(path)).items() if key in ids
            ]
        ):
            raise UsageError(
                f"No file in {path} goes with a summary. For {min(ids)}, name it like "
                f"{example.replace('ID', min(ids))}.txt, or give the file itself."
            )
        for key, file in pairs:
            found[key].append(file)
    return {key: tuple(dict.fromkeys(found[key])) for key in ids}
