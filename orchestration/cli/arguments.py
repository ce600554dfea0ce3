"""The parser, and the options that several subcommands share."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from orchestration.cli.commands import COMMANDS


def build_parser(argv: Sequence[str]) -> ArgumentParser:
    """Only the subcommand that is called is imported."""
    parser = ArgumentParser(
        prog="pragsum",
        description="Short, cited summaries of company annual reports.",
        epilog="New here? Try `pragsum demo`, or `pragsum summarize REPORT.pdf`.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    parser.set_defaults(execute=partial(_without_command, parser))
    if argv and argv[0].startswith("--home"):
        parser.error("--home follows the command, as in `pragsum status --home DIR`")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, does in COMMANDS.items():
        command = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        if name in argv[:1]:
            module = import_module(f"{__package__}.{name}")
            getattr(module, "add_arguments", add_home)(command)
            command.set_defaults(execute=module.execute)
    return parser


def _without_command(parser: ArgumentParser, arguments: Namespace) -> int:
    if not arguments.version:
        parser.print_help(sys.stderr)
        return 2
    from importlib.metadata import version

    print(f"pragsum {version('pragsum')}")
    return 0


def add_home(
    parser: ArgumentParser,
    purpose: str = "the home folder (default: $PRAGSUM_HOME, else ./pragsum-home)",
) -> None:
    parser.add_argument("--home", type=Path, metavar="DIR", help=purpose)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
