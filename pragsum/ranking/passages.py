"""From chosen lines to passages, each on one page and in one section."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from pragsum.documents.model import BlockKind, Document
from pragsum.ranking.lines import Line
from pragsum.ranking.units import Unit
from pragsum.summary import Passage

# Parts whose title names a passage better than the subheading above it does.
_NAMED_PARTS = ("highlights", "letter", "chief", "review", "results")
_CONTINUED = re.compile(r":? \([^\W\dA-Z]+\.?\)$")
# A slogan may stand for a title a few lines above a salutation.
_TITLE_REACH = 3


def assemble(
    document: Document, units: Sequence[Unit], runs: Sequence[Sequence[Line]]
) -> tuple[Passage, ...]:
    passages = []
    for run in runs:
        places = [_place(document, line.unit) for line in run]
        # A heading goes with the line under it.
        for number in reversed(range(len(run) - 1)):
            if run[number].form in ("heading", "lead_in"):
                places[number] = places[number + 1]
        for (page, title), group in groupby(zip(places, run, strict=True), key=itemgetter(0)):
            lines = [line for _, line in group]
            text, kinds = _join(document, lines)
            passages.append(Passage(text, page, title or _heading_above(units, lines[0]), kinds))
    return tuple(passages)


def _place(document: Document, unit: Unit) -> tuple[int | None, str | None]:
    """A sentence is on the page that has most of it."""
    page = document.blocks[unit.block].page_at(unit.start + len(unit.text) // 2)
    title = unit.section.title if unit.section.role in _NAMED_PARTS else None
    return page, title and _CONTINUED.sub("", title)


def _join(document: Document, lines: Sequence[Line]) -> tuple[str, tuple[BlockKind, ...]]:
    texts: list[str] = []
    kinds: list[BlockKind] = []
    for before, line in zip([None, *lines], lines, strict=False):
        unit = line.unit
        if before and before.index + 1 == line.index and unit.start:
            end = before.unit.start + len(before.unit.text)
            texts[-1] += document.blocks[unit.block].text[end : unit.start] + unit.text
        else:
            texts.append(unit.text.replace("\t", " "))
            kinds.append(_kind(line))
    return "\n".join(texts), tuple(kinds)


def _kind(line: Line) -> BlockKind:
    if line.form == "heading":
        return "heading"
    return "list_item" if line.unit.kind == "list_item" and not line.unit.start else "paragraph"


def _heading_above(units: Sequence[Unit], line: Line) -> str | None:
    for index in range(line.index, -1, -1):
        unit = units[index]
        if unit.block < line.unit.section.start - (0 if line.unit.section.title else _TITLE_REACH):
            break
        heads_text = index + 1 < len(units) and units[index + 1].kind != "table_row"
        if (
            unit.kind == "heading"
            and heads_text
            and not unit.label.is_signature
            and not unit.text[0].islower()
        ):
            return unit.text
    return line.unit.section.title
