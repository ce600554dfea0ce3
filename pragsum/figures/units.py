"""The currency and the scale of a statement."""

from collections.abc import Sequence
from typing import NamedTuple

from pragsum.figures.currency import currency_of, named_currencies
from pragsum.figures.model import StatementKind
from pragsum.figures.report import Report
from pragsum.figures.scale import inferred_scale, named_scale
from pragsum.figures.tables.header import is_sentence
from pragsum.figures.tables.table import Table
from pragsum.figures.tagged import Tags


class Measured(NamedTuple):
    """A statement's table with its unit, either half of which may be unknown."""

    table: Table
    power: int | None
    currency: str | None


def measure(
    report: Report, tags: Tags, kind: StatementKind, table: Table, others: Sequence[Measured]
) -> Measured:
    """What the tags or the header say; else the unit of a statement with an amount in common."""
    if unit := tags.unit_of(table):
        return Measured(table, *unit)
    words = report.words
    heading = table.header.from_title(kind)
    if not table.header.title(kind):
        heading = [row for row in heading if not is_sentence(row)]
    text = " ".join(row.text for row in heading)
    top = " ".join([text, *(cell for entry in table.money[:8] for cell in entry.row.cells)])
    power = named_scale(text, words) or _scale_above(report, table)
    tied = next((other for other in others if table.is_tied_to(other.table)), None)
    if power is None:
        power = tied.power if tied else inferred_scale(report, table, heading)
    inherited = (
        None if named_currencies(top, words) else next((one.currency for one in others), None)
    )
    return Measured(table, power, inherited or currency_of(report, top))


def _scale_above(report: Report, table: Table) -> int | None:
    """A page's head may give the scale above the title."""
    short = (row.text for row in table.header.lines if len(row.text) < 160)
    return named_scale(
        " ".join(text for text in short if not any(map(str.isdigit, text.replace("000", "")))),
        report.words,
    )
