"""The currency and the scale of a statement."""

from collections.abc import Sequence
from typing import NamedTuple

from pragsum.figures.currency import currency_of, named_currencies
from pragsum.figures.model import StatementKind
from pragsum.figures.scale import inferred_scale, named_scale
from pragsum.figures.tables.header import is_sentence
from pragsum.figures.tables.report import Report
from pragsum.figures.tables.rows import Row
from pragsum.figures.tables.table import Table
from pragsum.figures.tagged import Tags
from pragsum.figures.vocabulary import Vocabulary

_LONGEST_HEAD = 160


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
    if own := _beside_translation(table, heading, words):
        text, top = f"{own} {text}", own
    power = named_scale(text, words) or _scale_above(report, table)
    tied = next((other for other in others if table.is_tied_to(other.table)), None)
    if power is None:
        power = tied.power if tied else inferred_scale(report, table, heading)
    own_currency = named_currencies(top, words)
    if power is None and not own_currency and "$" not in text:
        # The whole line of units was lost, perhaps as a running head.
        power = next((other.power for other in others), None)
    inherited = None if own_currency or own else next((other.currency for other in others), None)
    return Measured(table, power, inherited or currency_of(report, top))


def _beside_translation(table: Table, heading: Sequence[Row], words: Vocabulary) -> str | None:
    """What heads the report's own columns, where one more is a translation for convenience."""
    width, places = table.columns.width, table.columns.places
    if width != len(places) + 1:
        return None
    if units := table.header.units(width):
        is_translated = table.header.odd_column(width) is not None
        return " ".join(units[place] for place in places) if is_translated else None
    # As in "Millions of yen", and then "Thousands of U.S. dollars" over the last column.
    named = named_currencies(" ".join(row.text for row in heading), words)
    return named[0] if len(named) == 2 and width - 1 not in places else None


def _scale_above(report: Report, table: Table) -> int | None:
    """A page's head may give the scale above the title. A line with an amount is prose."""
    texts = (row.text for row in table.header.lines if len(row.text) < _LONGEST_HEAD)
    heads = (text for text in texts if not any(map(str.isdigit, text.replace("000", ""))))
    return named_scale(" ".join(heads), report.words)
