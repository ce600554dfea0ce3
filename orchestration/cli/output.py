"""Results go to standard output, and messages to standard error."""

import json
import sys
from collections.abc import Mapping

from pragsum.rendering.printable import printable

MOST_NAMED = 20


def print_json(row: Mapping[str, object]) -> None:
    print(json.dumps(row, ensure_ascii=False), flush=True)


def say(*lines: str) -> None:
    """Safe for a terminal, whatever a file's name holds."""
    for line in lines:
        print(printable(line), file=sys.stderr)


def say_some(lines: list[str], table: str | None = None) -> None:
    say(*lines[:MOST_NAMED])
    if len(lines) > MOST_NAMED:
        where = f": see the table {table}" if table else ""
        say(f"And {len(lines) - MOST_NAMED:,} more{where}.")
