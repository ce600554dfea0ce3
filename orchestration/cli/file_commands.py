"""What the commands that take files and folders share."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Protocol, TypeVar

from orchestration.cli.output import print_json, say
from pragsum.documents.listing import list_folder
from pragsum.documents.reading import why_unread
from pragsum.errors import PragsumError
from pragsum.summarizers.file_jobs import Outcome, Source


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


Item = TypeVar("Item")
Made = TypeVar("Made", bound=Result)


def find_files(paths: Iterable[Path], *, as_json: bool) -> tuple[list[Path], bool]:
    """The files, with those in folders, and whether any folder failed."""
    files, failed = [], False
    for path in paths:
        found, faults = _files_in(path) if path.is_dir() else ([path], {})
        files += found
        for name, fault in faults.items():
            show_failure(Source(path / name), PragsumError(fault), as_json=as_json)
            failed = True
    return files, failed


def show_outcomes(
    outcomes: Iterator[Outcome[Made]],
    total: int,
    show: Callable[[Made, str], object],
    *,
    as_json: bool,
) -> bool:
    """`show` is given each result and its file's name. Says whether any file failed."""
    failed = False
    for source, outcome in _with_progress(outcomes, total) if total > 1 else outcomes:
        if isinstance(outcome, PragsumError):
            show_failure(source, outcome, as_json=as_json)
            failed = True
            continue
        if as_json:
            print_json({"file": str(source), **outcome.to_dict()})
        show(outcome, source.name)
    return failed


def show_failure(source: Source, error: PragsumError, *, as_json: bool) -> None:
    say(f"{source}: {error}")
    if as_json:
        print_json({"file": str(source), "error": str(error)})


def _with_progress(items: Iterator[Item], total: int) -> Iterator[Item]:
    """The bar steps aside while each item is printed."""
    from tqdm import tqdm

    with tqdm(items, total=total, unit="report", disable=None, leave=False) as bar:
        for item in bar:
            bar.clear()
            yield item
            bar.refresh()


def _files_in(folder: Path) -> tuple[list[Path], dict[str, str]]:
    """The reports, and what is wrong with the folder or any under it."""
    listing = list_folder(folder)
    for path in (folder / name for name in listing.other_formats):
        say(f"Skipped {path}: {why_unread(path.suffix)}")
    empty = {} if listing.readable else {"": "the folder holds no reports; name one that does"}
    return [folder / name for name in listing.readable], listing.closed or empty
