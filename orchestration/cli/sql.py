"""`pragsum sql`."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter

from orchestration.cli.arguments import add_home, add_json
from pragsum.errors import UnreadableError, UsageError
from pragsum.paths import expand_user
from pragsum.rendering.sheets import to_csv
from pragsum.rendering.terminal import table
from resources.bundled import bundled_path
from resources.home import Home
from resources.queries import open_warehouse

_EXAMPLES = {path.stem: path for path in sorted(bundled_path("sql").glob("examples/*.sql"))}
_OF_THE_LEADERBOARD = re.compile(
    r"\b(leaderboard(_history)?|comparisons|quality_by_model)\b", re.IGNORECASE
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = f"The examples: {', '.join(_EXAMPLES)}."
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "query",
        nargs="?",
        metavar="QUERY",
        help="SQL, a .sql file, an example's name, or - for standard input",
    )
    source.add_argument("--file", "-f", metavar="FILE", help="a file of SQL, of any name")
    add_home(parser)
    add_json(parser)
    parser.add_argument("--csv", action="store_true", help="print CSV, safe in a spreadsheet")


def execute(arguments: Namespace) -> int:
    if arguments.json and arguments.csv:
        raise UsageError("Choose one of --json and --csv.")
    query = _read(arguments.file) if arguments.file else _query(arguments.query or "")
    with open_warehouse(Home.find(arguments.home)) as reader:
        reason = reader.why_no_leaderboard() if _OF_THE_LEADERBOARD.search(query) else None
        answer = reader.ask(query)
    if arguments.json:
        import msgspec

        encoder = msgspec.json.Encoder(decimal_format="number", enc_hook=str)
        keys = _distinct(answer.columns)
        rows = [dict(zip(keys, row, strict=True)) for row in answer.rows]
        sys.stdout.write(encoder.encode_lines(rows).decode())
    elif arguments.csv:
        sys.stdout.write(to_csv(answer.columns, answer.rows))
    else:
        print(table(answer.columns, answer.rows))
    if reason:
        print(reason, file=sys.stderr)
    return 0


def _query(given: str) -> str:
    is_named_as_file = given.lower().endswith(".sql")
    # Path.is_file raises for a query that is longer than a file's name may be.
    if given == "-" or os.path.isfile(given):  # noqa: PTH113
        return _read(given)
    if example := _EXAMPLES.get(given.removesuffix(".sql")):
        return _read(str(example))
    if is_named_as_file and not re.search(r"(?i)--|\b(select|from)\s", given):
        return _read(given)
    return given


def _read(name: str) -> str:
    try:
        data = sys.stdin.buffer.read() if name == "-" else expand_user(name).read_bytes()
        text = data.decode("utf-8-sig", "replace")
        if "\ufffd" in text or "\0" in text:
            from pragsum.documents.decoding import decode_text

            text = decode_text(data)
    except OSError as error:
        raise UsageError(
            f"{name} can't be read: {error.strerror}. The examples are {', '.join(_EXAMPLES)}."
        ) from None
    except UnreadableError as error:
        raise UsageError(f"{name}: {error}.") from None
    return text


def _distinct(columns: list[str]) -> list[str]:
    """A join may give two columns one name, and an object would keep only the last."""
    seen: Counter[str] = Counter()
    keys = []
    for name in columns:
        keys.append(f"{name}:{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return keys
