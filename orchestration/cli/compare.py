"""`pragsum compare`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.output import print_json, say
from pragsum.api import compare
from pragsum.changes.view import NO_CHANGES, comparison_parts
from pragsum.rendering.terminal import parts_to_terminal


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="a company's earlier annual report")
    parser.add_argument("new", type=Path, metavar="NEW", help="the same company's later report")
    add_home(parser, "use this home's readings of the files, if it has them")
    add_json(parser)


def execute(arguments: Namespace) -> int:
    comparison = compare(arguments.old, arguments.new, home=arguments.home)
    if arguments.json:
        for change in comparison:
            print_json(change.to_dict())
        say(*[NO_CHANGES] * (not comparison.changes), *comparison.notes)
    else:
        print(parts_to_terminal(comparison_parts(comparison, arguments.new.name)), end="")
    return 0
