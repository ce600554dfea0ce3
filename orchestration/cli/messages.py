"""Messages on standard error, safe for a terminal whatever a file's name holds."""

import sys

from pragsum.rendering.outline import printable

MOST_NAMED = 20


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def say_some(messages: list[str], table: str | None = None) -> None:
    for message in messages[:MOST_NAMED]:
        say(message)
    if len(messages) > MOST_NAMED:
        where = f": see the table {table}" if table else ""
        say(f"And {len(messages) - MOST_NAMED:,} more{where}.")
