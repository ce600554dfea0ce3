"""`pragsum export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.output import print_json, say
from pragsum.errors import UsageError
from pragsum.runtime.atomic import replacing
from resources.home.layout import Home
from resources.warehouse.export import export_home


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.xlsx", help="the file to write")
    add_home(parser)
    add_json(parser)


def execute(arguments: Namespace) -> int:
    if (file := arguments.file).suffix.lower() != ".xlsx":
        raise UsageError(
            f"The file must end in .xlsx, and {file} doesn't. For CSV: pragsum sql QUERY --csv"
        )
    workbook, rows = export_home(Home.find(arguments.home))
    try:
        with replacing(file) as draft:
            draft.write_bytes(workbook)
    except OSError as error:
        raise UsageError(f"{file} can't be written: {error.strerror}.") from error
    if arguments.json:
        print_json({"file": str(file), "rows": rows})
    else:
        say(f"Wrote {file}.")
    return 0
