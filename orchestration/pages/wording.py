"""Short words for the templates."""

from pragsum.figures.definitions import FIGURES
from pragsum.rendering.amounts import written_amount, written_change
from pragsum.summary import WarningKind

# The other kinds say nothing of the company or its figures, and are shown only in a brief.
BADGES: dict[WarningKind, str] = {
    "going_concern": "Going concern",
    "modified_opinion": "Modified opinion",
    "material_weakness": "Material weakness",
    "restatement": "Restatement",
    "covenant_breach": "Covenant breach",
    "not_annual": "Not annual",
    "pages_unread": "Pages unread",
}


def amount(value: float | None, currency: str | None, figure: str) -> str:
    if value is None or not currency:
        return "none" if value == 0 else "–"
    return written_amount(value, currency, FIGURES[figure].is_per_share)


def growth(share: float | None) -> str:
    return "–" if share is None else written_change(1 + share, 1)


def count(number: int, one: str, several: str = "") -> str:
    return f"{number:,} {one if number == 1 else several or one + 's'}"


def title(name: str, year: int | None) -> str:
    return f"{name}, {year}" if year else name
