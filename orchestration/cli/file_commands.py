"""What the commands that take files and folders share."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, Protocol, TypeVar

from orchestration.cli.output import print_json, say
from orchestration.cli.preview import show_preview
from pragsum.documents.first_pages import showing_first_pages
from pragsum.documents.listing import list_folder
from pragsum.documents.reading import why_unread
from pragsum.errors import PragsumError
from pragsum.rendering.printable import printable
from pragsum.summarizers.file_jobs import FileJob, Outcome, Source


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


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


def run_job(job: FileJob[Made], files: list[Path]) -> Iterator[Outcome[Made]]:
    """A terminal gets a preview of a lone report, where that is a long scan."""
    is_watched = len(files) == 1 and job.as_report and sys.stderr.isatty()
    with showing_first_pages(show_preview) if is_watched else nullcontext():
        return job.of_files(files)


def show_outcomes(
    outcomes: Iterator[Outcome[Made]],
    files: Sequence[Path],
    show: Callable[[Made, str], object],
    *,
    as_json: bool,
) -> bool:
    """`show` is given each result and its file's name. Says whether any file failed."""
    failed = False
    has_bar = len(files) > 1 and sys.stderr.isatty()
    for source, outcome in _with_progress(outcomes, files) if has_bar else outcomes:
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


def _with_progress(
    outcomes: Iterator[Outcome[Made]], files: Sequence[Path]
) -> Iterator[Outcome[Made]]:
    """The bar names the file that is awaited, and steps aside while a result is printed."""
    from tqdm import tqdm

    names = [printable(file.name) for file in files]
    done = 0
    with tqdm(desc=names[0], total=len(files), unit="file", leave=False) as bar:
        for source, outcome in outcomes:
            bar.clear()
            yield source, outcome
            # A file of several documents counts once.
            if done < len(files) and source.path == files[done]:
                bar.n = done = done + 1
            bar.set_description(names[min(done, len(names) - 1)])


def _files_in(folder: Path) -> tuple[list[Path], dict[str, str]]:
    """The reports, and what is wrong with the folder or any under it."""
    listing = list_folder(folder)
    for path in (folder / name for name in listing.other_formats):
        say(f"Skipped {path}: {why_unread(path.suffix)}")
    empty = {} if listing.readable else {"": "the folder holds no reports; name one that does"}
    return [folder / name for name in listing.readable], listing.closed or empty
