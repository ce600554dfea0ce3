"""`pragsum sql`."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter

import msgspec

from orchestration.cli.arguments import add_home, add_json
from pragsum.rendering.terminal import table
from resources.home import Home
from resources.queries import query_warehouse


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("query", metavar="QUERY")
    add_home(parser)
    add_json(parser)


def execute(arguments: Namespace) -> int:
    answer = query_warehouse(Home.find(arguments.home), arguments.query)
    if arguments.json:
        encoder = msgspec.json.Encoder(decimal_format="number", enc_hook=str)
        keys = _distinct(answer.columns)
        rows = [dict(zip(keys, row, strict=True)) for row in answer.rows]
        sys.stdout.write(encoder.encode_lines(rows).decode())
    else:
        print(table(answer.columns, answer.rows))
    return 0


def _distinct(columns: list[str]) -> list[str]:
    """A join may give two columns one name, and an object would keep only the last."""
    seen: Counter[str] = Counter()
    keys = []
    for name in columns:
        keys.append(f"{name}:{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return keys
