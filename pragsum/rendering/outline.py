"""A summary as a sequence of parts, in words that Markdown and the terminal share."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from pragsum.rendering.figures import figure_rows
from pragsum.rendering.printable import printable
from pragsum.summary import Passage, RedFlag, Summary, WarningKind

PartKind = Literal["title", "note", "warning", "figures", "section", "heading", "paragraph", "item"]

WARNING_TITLES: dict[WarningKind, str] = {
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
        yield Part("figures", rows=figure_rows(summary.figures))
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
        return Part("warning", f"{WARNING_TITLES[warning.kind]}. {warning.text}".rstrip("."))
    page = f" (page {warning.page})" if warning.page and warning.text else ""
    return Part("warning", WARNING_TITLES[warning.kind] + page, printable(warning.text or ""))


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
