"""The table of a report's figures."""

import textwrap
from collections.abc import Mapping, Sequence

from pragsum.figures.definitions import FIGURES
from pragsum.figures.model import Line, Missing, Statements
from pragsum.figures.moves import moves_behind_result
from pragsum.rendering.amounts import written_amount, written_change
from pragsum.rendering.printable import printable
from pragsum.summary import Figure

MISSING_WORDS: dict[Missing, str] = {
    "none": "none",
    "not_printed": "no line found",
    "unreadable": "unreadable",
}
_LONGEST_LABEL = 44
_MOST_MOVES = 3
_USUAL_WEEKS = (None, 52)


def figure_rows(
    figures: Mapping[str, Figure | None], missing: Mapping[str, Missing] | None = None
) -> tuple[tuple[str, ...], ...]:
    """The header first. A null figure with no reason in `missing` is "not found"."""
    rows = [("Key figure", "This year", "Prior year", "Change", "As printed")]
    for name in filter(figures.__contains__, FIGURES):
        if figure := figures[name]:
            rows.append(_row(name, figure))
        else:
            reason = MISSING_WORDS[missing[name]] if missing and name in missing else "not found"
            rows.append((FIGURES[name].title, reason, "", "", ""))
    return tuple(rows)


def _row(name: str, figure: Figure) -> tuple[str, str, str, str, str]:
    definition = FIGURES[name]
    value, prior = (
        "not found"
        if amount is None
        else written_amount(amount, figure.currency, definition.is_per_share)
        for amount in (figure.value, figure.prior)
    )
    is_loss = name == "net_profit" and figure.value < 0
    label = textwrap.shorten(printable(figure.label), _LONGEST_LABEL, placeholder="…")
    page = f", page {figure.page}" if figure.page else ""
    change = written_change(figure.value, figure.prior)
    return definition.title + " (loss)" * is_loss, value, prior, change, label + page


def moves_note(read: Statements) -> list[str]:
    """The lines behind the change in the result, which a report's sentences may never name."""
    moves, income = moves_behind_result(read)[:_MOST_MOVES], read.statements["income_statement"]
    if not moves or not income:
        return []
    parts = []
    for line, now, before, _ in moves:
        amounts = (_in_brackets_if_negative(one, line.currency or "") for one in (now, before))
        parts.append(f"{_whole_label(line, income.lines)}, {' from '.join(amounts)}")
    page = f" (page {moves[0].line.page})" if moves[0].line.page else ""
    opening = "Beside revenue, these lines moved most, with their signs as printed"
    return [f"{opening}{page}: {'; '.join(parts)}."]


def _in_brackets_if_negative(amount: float, currency: str) -> str:
    """In running text, a line may break after a minus."""
    written = written_amount(abs(amount), currency)
    return f"({written})" if amount < 0 else written


def _whole_label(line: Line, lines: Sequence[Line]) -> str:
    """A label that stands twice, under revenue and under costs, needs its caption."""
    label = line.label
    if sum(other.label == label for other in lines) > 1:
        captions = [other.label for other in lines[: lines.index(line)] if not other.amounts]
        label = " ".join([*captions[-1:], label])
    return textwrap.shorten(printable(label), 2 * _LONGEST_LABEL, placeholder="…")


def figure_notes(read: Statements) -> list[str]:
    """What a reader must know before comparing the figures with others."""
    notes = []
    if read.net_profit_includes_minorities is not None:
        verb = "includes" if read.net_profit_includes_minorities else "is after"
        notes.append(f"Net profit {verb} the share of minority interests.")
    for year, weeks in (("This year", read.weeks), ("The prior year", read.prior_weeks)):
        if weeks not in _USUAL_WEEKS:
            notes.append(f"{year} has {weeks} weeks.")
    return notes
