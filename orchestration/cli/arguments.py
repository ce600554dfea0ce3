"""The parser, and the options that several subcommands share."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from orchestration.cli.commands import COMMANDS, GROUPS

_DESCRIPTION = """\
Short, cited summaries of company annual reports. To start, try
`pragsum brief REPORT.pdf` or `pragsum demo`."""
_EPILOG = """\
A home is the folder in which `pragsum run` keeps the results for many reports.
`pragsum COMMAND --help` lists a command's options."""


def build_parser(argv: Sequence[str]) -> ArgumentParser:
    """Only the subcommand that is called is imported."""
    parser = ArgumentParser(
        prog="pragsum",
        usage="pragsum [-h] [--version] COMMAND ...",
        description=f"{_DESCRIPTION}\n\n{_commands_by_group()}",
        epilog=_EPILOG,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    parser.set_defaults(execute=partial(_without_command, parser))
    if argv and argv[0].startswith("--home"):
        parser.error("--home follows the command, as in `pragsum status --home DIR`")
    commands = parser.add_subparsers(prog="pragsum", metavar="COMMAND", help=SUPPRESS)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in argv[:1]:
            module = import_module(f"{__package__}.{name}")
            getattr(module, "add_arguments", add_home)(command)
            command.set_defaults(execute=module.execute)
    return parser


def _commands_by_group() -> str:
    """argparse can only list subcommands under one heading."""
    width = max(map(len, COMMANDS))
    return "\n\n".join(
        "\n".join([f"{title}:", *(f"  {name:{width}}  {text}" for name, text in group.items())])
        for title, group in GROUPS.items()
    )


def _without_command(parser: ArgumentParser, arguments: Namespace) -> int:
    if not arguments.version:
        parser.print_help(sys.stderr)
        return 2
    from importlib.metadata import version

    print(f"pragsum {version('pragsum')}")
    return 0


def add_home(
    parser: ArgumentParser,
    purpose: str = "the folder with the settings and results "
    "(default: $PRAGSUM_HOME, or else ./pragsum-home)",
) -> None:
    parser.add_argument("--home", type=Path, metavar="DIR", help=purpose)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, one object on each line")
