"""What is cited, and where it stands."""

from dataclasses import dataclass
from typing import NamedTuple

from pragsum.figures.model import Line, StatementKind, Statements


@dataclass(frozen=True, slots=True)
class Citation:
    """A report's own words; or, with amounts, a line's label."""

    text: str
    page: int | None = None
    # In any scale, as only their digits are looked for.
    amounts: tuple[float, ...] = ()
    # Decides between equal lines in a report without pages.
    statement: StatementKind | None = None


class Span(NamedTuple):
    """Offsets in a text; the end is exclusive."""

    start: int
    end: int


class Box(NamedTuple):
    """In shares of the page's width and height, from its top left corner as it is shown."""

    left: float
    top: float
    right: float
    bottom: float


def cite_line(line: Line, statement: StatementKind) -> Citation:
    return Citation(line.label, line.page, tuple(filter(None, line.amounts)), statement)


def cite_figure(read: Statements, name: str) -> list[Citation]:
    """The lines that add up to it, or else the words that state it."""
    if not (figure := read.figures.get(name)):
        return []
    lines = [
        cite_line(line, kind)
        for kind, statement in read.statements.items()
        for line in (statement.lines if statement else ())
        if line.figure == name
    ]
    if lines:
        return lines
    parts = figure.label.split(" + ")
    amounts = tuple(filter(None, (figure.value, figure.prior))) if len(parts) == 1 else ()
    return [Citation(part, figure.page, amounts) for part in parts]
