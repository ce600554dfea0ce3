"""Labelled facts, such as a home's status, for a terminal or as JSON."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime

from pragsum.rendering.printable import printable

_LABEL_WIDTH = 13


def as_lines(facts: Iterable[tuple[str, Sequence[str]]]) -> str:
    return "\n".join(
        printable(f"{'' if position else label:<{_LABEL_WIDTH}}{line}")
        for label, lines in facts
        for position, line in enumerate(lines or ["none"])
    )


def as_json(facts: object) -> str:
    return json.dumps(facts, default=datetime.isoformat)


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M:%S %Z}"
