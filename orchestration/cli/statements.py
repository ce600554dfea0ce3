"""`pragsum statements`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.output import print_json, say
from pragsum.api import statements
from pragsum.errors import UsageError
from pragsum.figures import Statements
from pragsum.rendering.statements import NOT_ANNUAL, statements_to_csv, statements_to_terminal
from pragsum.runtime.atomic import replacing

_ENDINGS = (".xlsx", ".csv")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH", help="an annual report")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write a .xlsx or .csv file")
    add_home(parser, "use this home's reading of the file, if it has one")
    add_json(parser)


def execute(arguments: Namespace) -> int:
    path, output = arguments.path, arguments.output
    if output and output.suffix.lower() not in _ENDINGS:
        raise UsageError(f"--output must end in {' or '.join(_ENDINGS)}, and {output} doesn't.")
    read = statements(path, home=arguments.home)
    is_empty = not (any(read.statements.values()) or any(read.figures.values()))
    if arguments.json:
        print_json({"file": str(path), **read.to_dict()})
    elif not (output or is_empty):
        print(statements_to_terminal(read, path.name), end="")
    if is_empty:
        say(f"{path}: {_why_empty(read)}")
    elif output:
        _write(read, path.name, output)
        say(f"Wrote {output}.")
    return int(is_empty)


def _why_empty(read: Statements) -> str:
    if not read.is_annual:
        return NOT_ANNUAL
    if "unreadable" in read.missing.values():
        return "Its statements can't be read. If they are scanned, run `pragsum setup` for OCR."
    return "It holds no financial statements. They may be in another file, such as an exhibit."


def _write(read: Statements, name: str, output: Path) -> None:
    if output.suffix.lower() == ".csv":
        data = statements_to_csv(read).encode()
    else:
        from pragsum.rendering.workbook import statements_to_xlsx

        data = statements_to_xlsx(read, name)
    try:
        with replacing(output) as draft:
            draft.write_bytes(data)
    except OSError as error:
        raise UsageError(f"{output} can't be written: {error.strerror}.") from error
