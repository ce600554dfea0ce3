"""From chosen lines to passages, each on one page and in one section."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from pragsum.documents.model import BlockKind, Document
from pragsum.ranking.lines import Line
from pragsum.ranking.units import Unit
from pragsum.summary import Passage
from pragsum.text.folding import fold_words

# Parts whose title names a passage better than the subheading above it does.
_NAMED_PARTS = ("highlights", "letter", "chief", "review", "results")
_CONTINUED = re.compile(r":? \([^\W\dA-Z]+\.?\)$")
# A slogan may stand for a title a few lines above a salutation.
_TITLE_REACH = 3
# A figure in large type is no title.
_AMOUNT = re.compile(r"[£$€] ?\d|\d ?%")


def assemble(
    document: Document, units: Sequence[Unit], runs: Sequence[Sequence[Line]]
) -> tuple[Passage, ...]:
    passages: list[Passage] = []
    for run in [_without_idle_headings(document, run) for run in runs]:
        places = [(_page(document, line.unit), _part_title(line.unit)) for line in run]
        # A heading is in the part of the line under it.
        for number in reversed(range(len(run) - 1)):
            if run[number].form in ("heading", "lead_in"):
                places[number] = places[number][0], places[number + 1][1]
        for (page, title), group in groupby(zip(places, run, strict=True), key=itemgetter(0)):
            lines = [line for _, line in group]
            section = title or _subheading(units, lines[0], passages[-1] if passages else None)
            if lines := _without_repeats_of(section, lines, passages):
                text, kinds = _join(document, lines)
                passages.append(Passage(text, page, section, kinds))
    return tuple(passages)


def _page(document: Document, unit: Unit) -> int | None:
    """A reader looks for a sentence on the page where it starts."""
    return document.blocks[unit.block].page_at(unit.start)


def _part_title(unit: Unit) -> str | None:
    title = unit.section.title if unit.section.role in _NAMED_PARTS else None
    return title and _CONTINUED.sub("", title)


def _without_idle_headings(document: Document, run: Sequence[Line]) -> list[Line]:
    """A heading at the foot of a page would be a passage with no text."""
    return [
        line
        for line, following in zip(run, [*run[1:], run[-1]], strict=True)
        if line.form != "heading" or _page(document, line.unit) == _page(document, following.unit)
    ]


def _subheading(units: Sequence[Unit], line: Line, previous: Passage | None) -> str | None:
    """Under a heading that the passage before has shown, that passage's section goes on."""
    heading = _heading_above(units, line)
    if previous and line.form != "heading" and heading in previous.text.split("\n"):
        return previous.section
    return heading


def _without_repeats_of(
    section: str | None, lines: list[Line], before: list[Passage]
) -> list[Line]:
    """A section's title may open its first passage. After that, it is a running head."""
    shown = [fold_words(title) for passage in before for title in _titles_shown(passage)]
    kept = []
    for number, line in enumerate(lines):
        if number == 1 or (number == 0 and line.unit.text != section):
            shown.append(fold_words(section or ""))
        if line.form != "heading" or not any(_is_same_title(line.folded, each) for each in shown):
            kept.append(line)
    return kept


def _titles_shown(passage: Passage) -> list[str]:
    lines = zip(passage.text.split("\n"), passage.kinds, strict=True)
    return [passage.section or "", *(text for text, kind in lines if kind == "heading")]


def _is_same_title(first: str, second: str) -> bool:
    """Also where the first has a word more, such as "continued"."""
    return bool(second) and second in (first, first.rpartition(" ")[0])


def _join(document: Document, lines: Sequence[Line]) -> tuple[str, tuple[BlockKind, ...]]:
    texts: list[str] = []
    kinds: list[BlockKind] = []
    for before, line in zip([None, *lines], lines, strict=False):
        unit = line.unit
        if before and before.index + 1 == line.index and before.unit.block == unit.block:
            texts[-1] += document.blocks[unit.block].text[before.unit.end : unit.end]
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
            and not _AMOUNT.search(unit.text)
        ):
            return unit.text
    return line.unit.section.title
