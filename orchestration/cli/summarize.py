"""`pragsum summarize`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.output import print_json, say
from pragsum.api import Request, Source
from pragsum.documents.listing import list_folder
from pragsum.documents.reading import why_unread
from pragsum.errors import PragsumError
from pragsum.llm.runs import dry_run
from pragsum.presets import preset_files
from pragsum.rendering.terminal import to_terminal
from pragsum.summarizers import DEFAULT_PRESET, METHODS
from pragsum.summary import Summary

Item = TypeVar("Item")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="files or folders")
    methods = f"{', '.join(METHODS)}; options follow a colon, as in abstractive:style=letter"
    parser.add_argument("--method", metavar="M", help=f"{methods} (default: the preset's)")
    presets = f"{', '.join(preset_files())}, or one of your own (default: {DEFAULT_PRESET})"
    parser.add_argument("--preset", default=DEFAULT_PRESET, metavar="P", help=presets)
    parser.add_argument("--words", type=int, metavar="N", help="the limit (default: the preset's)")
    parser.add_argument(
        "--explain", action="store_true", default=None, help="list its jargon below each summary"
    )
    parser.add_argument(
        "--dry-run", action="store_true", help="estimate an LLM's tokens and cost, and send nothing"
    )
    add_home(parser, "use this home's models and settings, in place of the starter profile")
    add_json(parser)


def execute(arguments: Namespace) -> int:
    files, failed = [], False
    for path in arguments.paths:
        found, faults = _files_in(path) if path.is_dir() else ([path], {})
        files += found
        for name, fault in faults.items():
            _show(Source(path / name), PragsumError(fault), as_json=arguments.json)
            failed = True
    request = Request.of(
        arguments.method, arguments.preset, arguments.words, arguments.explain, arguments.home
    )
    if arguments.dry_run:
        return int(_estimate(request, files, as_json=arguments.json) or failed)
    outcomes = request.summarize_files(files)
    for source, outcome in _with_progress(outcomes, len(files)) if len(files) > 1 else outcomes:
        _show(source, outcome, as_json=arguments.json)
        failed |= isinstance(outcome, PragsumError)
    return int(failed)


def _estimate(request: Request, files: list[Path], *, as_json: bool) -> bool:
    """Says whether any file failed."""
    with dry_run() as estimate:
        outcomes = request.summarize_here(request.read(files))
        failures = [each for each in outcomes if isinstance(each[1], PragsumError)]
    for failure in failures:
        _show(*failure, as_json=as_json)
    print(json.dumps(asdict(estimate)) if as_json else estimate.describe())
    return bool(failures)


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


def _show(source: Source, outcome: Summary | PragsumError, *, as_json: bool) -> None:
    if isinstance(outcome, PragsumError):
        say(f"{source}: {outcome}")
    if as_json:
        row = {"error": str(outcome)} if isinstance(outcome, PragsumError) else outcome.to_dict()
        print_json({"file": str(source), **row})
    elif isinstance(outcome, Summary):
        print(to_terminal(outcome, source.name), flush=True)
