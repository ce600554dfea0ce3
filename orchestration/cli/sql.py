"""`pragsum sql`."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter

from orchestration.cli.arguments import add_home
from orchestration.cli.output import say
from pragsum.rendering.terminal import table
from pragsum.text.spreadsheets import to_csv
from resources.home.layout import Home
from resources.warehouse.queries import open_warehouse
from resources.warehouse.query_files import EXAMPLES, find_query, read_query

_OF_THE_LEADERBOARD = re.compile(
    r"\b(leaderboard(_history)?|comparisons|quality_by_model)\b", re.IGNORECASE
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = f"The example queries are {', '.join(EXAMPLES)}."
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument(
        "query",
        nargs="?",
        metavar="QUERY",
        help="SQL, a .sql file, an example's name, or - for standard input",
    )
    source.add_argument(
        "--file", "-f", metavar="FILE", help="read the query from this file, whatever its extension"
    )
    add_home(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print each row as a JSON object")
    form.add_argument(
        "--csv", action="store_true", help="print CSV, with text that looks like a formula escaped"
    )


def execute(arguments: Namespace) -> int:
    query = read_query(arguments.file) if arguments.file else find_query(arguments.query or "")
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
        say(reason)
    return 0


def _distinct(columns: list[str]) -> list[str]:
    """Numbers repeated column names, as a JSON object would keep only the last."""
    seen: Counter[str] = Counter()
    keys = []
    for name in columns:
        keys.append(f"{name}:{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return keys
