"""`pragsum brief`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.file_commands import find_files, run_job, show_outcomes
from orchestration.cli.output import say
from pragsum.briefs.model import DEFAULT_WORDS, FEWEST_WORDS, MOST_WORDS, Brief
from pragsum.briefs.request import BriefRequest
from pragsum.errors import UsageError
from pragsum.runtime.atomic import write_text


# Each format is imported when it is needed, so that a file is being read the sooner.
def _to_terminal(brief: Brief, name: str) -> str:
    from pragsum.briefs.formats import brief_to_terminal

    return brief_to_terminal(brief, name)


def _to_markdown(briefs: Sequence[tuple[Brief, str]]) -> str:
    from pragsum.briefs.formats import briefs_to_markdown

    return briefs_to_markdown(briefs)


def _to_html(briefs: Sequence[tuple[Brief, str]]) -> str:
    from pragsum.briefs.html import briefs_to_html

    return briefs_to_html(briefs)


# For each ending: the file's text, from briefs and their reports' file names.
_FORMATS: dict[str, Callable[[Sequence[tuple[Brief, str]]], str]] = {
    ".html": _to_html,
    ".md": _to_markdown,
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="files or folders")
    limit = f"the most words quoted, {FEWEST_WORDS} to {MOST_WORDS:,} (default: {DEFAULT_WORDS})"
    parser.add_argument("--words", type=int, default=DEFAULT_WORDS, metavar="N", help=limit)
    endings = " or ".join(_FORMATS)
    parser.add_argument("--output", type=Path, metavar="FILE", help=f"write one {endings} file")
    add_home(parser, "use this home's topics and reading of a file, and add what changed")
    add_json(parser)


def execute(arguments: Namespace) -> int:
    output, as_json = arguments.output, arguments.json
    request = BriefRequest.of(arguments.words, arguments.home)
    files, failed = find_files(arguments.paths, as_json=as_json)
    if output:
        _check_output(output, files)
    kept: list[tuple[Brief, str]] = []

    def show(brief: Brief, name: str) -> None:
        if output:
            kept.append((brief, name))
        elif not as_json:
            print(_to_terminal(brief, name), flush=True)

    failed |= show_outcomes(run_job(request, files), files, show, as_json=as_json)
    if kept:
        _write(output, _FORMATS[output.suffix.lower()](kept))
    return int(failed)


def _check_output(output: Path, files: list[Path]) -> None:
    if output.suffix.lower() not in _FORMATS:
        raise UsageError(f"--output must end in {' or '.join(_FORMATS)}, and {output} doesn't.")
    if output.exists() and any(file.exists() and file.samefile(output) for file in files):
        raise UsageError(f"--output would replace {output}, which is among the files to read.")


def _write(output: Path, text: str) -> None:
    try:
        write_text(output, text)
    except OSError as error:
        raise UsageError(f"{output} can't be written: {error.strerror}.") from error
    say(f"Wrote {output}.")
