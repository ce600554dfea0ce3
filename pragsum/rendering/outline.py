"""A summary as a sequence of parts, in words that Markdown and the terminal share."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from pragsum.rendering.printable import printable
from pragsum.summary import Figure, Passage, RedFlag, Summary, WarningKind

PartKind = Literal["title", "note", "warning", "figures", "section", "heading", "paragraph", "item"]

_FIGURE_TITLES = {
    "revenue": "Revenue",
    "net_profit": "Net profit",
    "eps": "Earnings per share",
    "dividend_per_share": "Dividend per share",
}
_WARNING_TITLES: dict[WarningKind, str] = {
    "not_annual": "This is not an annual report on twelve months, so no figures are given",
    "pages_unread": "Scanned pages were not read, so figures and warnings may be missing",
    "going_concern": "Doubt about going concern",
    "modified_opinion": "Modified audit opinion",
    "material_weakness": "Material weakness in internal control",
    "restatement": "Earlier figures restated for an error",
    "covenant_breach": "Loan covenant breached or waived",
    "no_narrative": "This file has no letter or review to draw on",
    "ocr": "Cited pages were read by OCR, so check names and numbers against the report",
}
_LONGEST_LABEL = 48
_BULLET = re.compile(r"[^\w\s(\[]+ ")


@dataclass(frozen=True)
class Part:
    kind: PartKind
    text: str = ""
    # A warning's quotation.
    detail: str = ""
    # A table, its header first.
    rows: tuple[tuple[str, ...], ...] = ()


def outline(summary: Summary, name: str) -> Iterator[Part]:
    """`name` is the file's, and is the title where the company is not known."""
    is_report = summary.preset == "report"
    year = f", {summary.fiscal_year}" if summary.fiscal_year else ""
    # A news item's first company is not what it is about.
    title = f"{summary.company or name}{year}" if is_report else name
    yield Part("title", printable(title))
    yield Part("note", printable(f"{summary.words:,} words from {name}, by {summary.method}"))
    yield from map(_warning, summary.warnings)
    if any(summary.figures.values()):
        yield _figures(summary.figures)
    elif summary.figures:
        yield Part("note", "Key figures: not found")
    if summary.note:
        yield Part("warning", summary.note)
    # What a model wrote reads as running text, and so does a summary of a text with no parts.
    if summary.claims or not (is_report or any(passage.section for passage in summary.passages)):
        yield from map(_cited, summary.passages)
    else:
        for previous, passage in zip((None, *summary.passages), summary.passages, strict=False):
            yield from _passage(passage, previous, "report" if is_report else "text")
    if summary.terms:
        yield Part("section", "Terms")
        for term in summary.terms:
            yield Part("item", printable(f"{term.term}: {term.definition}"))


def _cited(passage: Passage) -> Part:
    page = f" (page {passage.page})" if passage.page else ""
    return Part("paragraph", printable(passage.text) + page)


def _warning(warning: RedFlag) -> Part:
    # This warning's text is our own advice, so it is not shown as a quotation.
    if warning.kind == "pages_unread":
        return Part("warning", f"{_WARNING_TITLES[warning.kind]}. {warning.text}")
    page = f" (page {warning.page})" if warning.page and warning.text else ""
    return Part("warning", _WARNING_TITLES[warning.kind] + page, printable(warning.text or ""))


def _figures(figures: dict[str, Figure | None]) -> Part:
    rows = [("Key figure", "This year", "Prior year", "As printed")]
    for name, title in _FIGURE_TITLES.items():
        if (figure := figures.get(name)) is None:
            rows.append((title, "not found", "", ""))
            continue
        per_share = title.endswith("per share")
        value, prior = (
            _amount(amount, figure.currency, per_share) for amount in (figure.value, figure.prior)
        )
        shown = f"{title} (loss)" if name == "net_profit" and figure.value < 0 else title
        label = textwrap.shorten(printable(figure.label), _LONGEST_LABEL, placeholder="…")
        page = f", page {figure.page}" if figure.page else ""
        rows.append((shown, value, prior, label + page))
    return Part("figures", rows=tuple(rows))


def _amount(amount: float | None, currency: str, per_share: bool) -> str:
    if amount is None:
        return "not found"
    if not per_share:
        return f"{printable(currency)} {amount:,.0f}"
    whole, _, decimals = f"{amount:,.8f}".partition(".")
    return f"{printable(currency)} {whole}.{decimals.rstrip('0'):0<2}"


def _passage(passage: Passage, previous: Passage | None, source: str) -> Iterator[Part]:
    lines = list(zip_longest(map(printable, passage.text.split("\n")), passage.kinds))
    section = printable(passage.section or "")
    page = f"page {passage.page}" if passage.page else ""
    if previous is None or passage.section != previous.section:
        title = section or f"From the {source}"
        yield Part("section", f"{title} ({page})" if page else title)
    else:
        yield Part("note", page.capitalize() if passage.page != previous.page else "[…]")
    for text, kind in lines[1:] if lines[0][0] == section else lines:
        if kind == "heading":
            yield Part("heading", text)
        elif kind == "list_item" and (bullet := _BULLET.match(text)):
            yield Part("item", text[bullet.end() :])
        else:
            yield Part("paragraph", text)
