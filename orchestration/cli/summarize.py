"""`pragsum summarize`."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.file_commands import find_files, run_job, show_failure, show_outcomes
from pragsum.api import Request
from pragsum.errors import PragsumError
from pragsum.llm.runs import dry_run
from pragsum.presets import preset_files
from pragsum.summarizers import DEFAULT_PRESET, METHODS
from pragsum.summary import Summary


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="files or folders")
    methods = f"{', '.join(METHODS)}; options follow a colon, as in abstractive:style=letter"
    parser.add_argument("--method", metavar="M", help=f"{methods} (default: the preset's)")
    presets = f"the kind of summary: {', '.join(preset_files())}, or a preset of your own"
    parser.add_argument(
        "--preset",
        default=DEFAULT_PRESET,
        metavar="P",
        help=f"{presets} (default: {DEFAULT_PRESET})",
    )
    parser.add_argument(
        "--words",
        type=int,
        metavar="N",
        help="the word limit (default: the preset's, which is 1,000 for a report)",
    )
    parser.add_argument(
        "--explain",
        action="store_true",
        default=None,
        help="explain each summary's jargon below it",
    )
    parser.add_argument(
        "--dry-run",
        action="store_true",
        help="only estimate an LLM's tokens and cost, and send nothing",
    )
    add_home(parser, "use this home's models and settings, and its reading of a file")
    add_json(parser)


def execute(arguments: Namespace) -> int:
    as_json = arguments.json
    files, failed = find_files(arguments.paths, as_json=as_json)
    request = Request.of(
        arguments.method, arguments.preset, arguments.words, arguments.explain, arguments.home
    )
    if arguments.dry_run:
        return int(_estimate(request, files, as_json=as_json) or failed)

    def show(summary: Summary, name: str) -> None:
        # Not at the top, so that a file is being read the sooner.
        from pragsum.rendering.terminal import to_terminal

        if not as_json:
            print(to_terminal(summary, name), flush=True)

    return int(show_outcomes(run_job(request, files), files, show, as_json=as_json) or failed)


def _estimate(request: Request, files: list[Path], *, as_json: bool) -> bool:
    """Says whether any file failed."""
    with dry_run() as estimate:
        outcomes = request.make_here(request.read(files))
        failures = [(file, made) for file, made in outcomes if isinstance(made, PragsumError)]
    for failure in failures:
        show_failure(*failure, as_json=as_json)
    print(json.dumps(asdict(estimate)) if as_json else estimate.describe())
    return bool(failures)
