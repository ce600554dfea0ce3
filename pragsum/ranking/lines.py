"""The units that a summary may quote."""

import re
from collections.abc import Sequence

import msgspec

from pragsum.ranking.cues import cues_of
from pragsum.ranking.footnotes import is_footnote
from pragsum.ranking.forms import Form, UnitText, form_of, starts_in_lower_case
from pragsum.ranking.lexicon import Words
from pragsum.ranking.sections import NEVER_QUOTED
from pragsum.ranking.units import Unit
from pragsum.retrieval.vectors import Vectors
from pragsum.text.folding import fold_words
from pragsum.text.lists import split_list_mark

_FIGURE = re.compile(r"\d+[.,]\d+")
_REPEATED_SHARE = 0.7


class Line(msgspec.Struct, frozen=True):
    """A unit that may stand in a summary."""

    unit: Unit
    # Its place among the units.
    index: int
    form: Form
    words: int
    folded: str
    # It needs the line before: it starts with "However", say, or is a figure under its label.
    leans: bool


def quotable_lines(
    units: Sequence[Unit], words: Words, wanted: dict[int, bool], language: str | None
) -> list[Line]:
    """`wanted` has the indexes of the units to look at, and whether each is among highlights."""
    cues = cues_of(language)
    amounts = (words.sign("money") + words.sign("percent") + words.sign("amount")).tolist()
    # A bare percentage under a name is the legend of a pie chart.
    is_result = words.has("money", "amount", "revenue", "profit", "dividend", "change").tolist()
    numbers = (words.sign("number") - words.sign("year")).tolist()
    lines = []
    for index, is_highlight in wanted.items():
        unit = units[index]
        if unit.section.role in NEVER_QUOTED or is_footnote(units, index, is_highlight):
            continue
        is_highlight = is_highlight and (bool(is_result[index]) or not amounts[index])
        marked = unit.kind == "list_item" and not unit.start and split_list_mark(unit.text)
        text = marked[1] if marked else unit.text
        counts = int(numbers[index]), int(amounts[index])
        form = form_of(
            units, index, UnitText(text, text.split(), bool(marked), *counts, is_highlight)
        )
        if form and not cues.boilerplate.search(folded := fold_words(text)):
            lacks_subject = starts_in_lower_case(text) or (form == "point" and text.islower())
            leans = form != "heading" and (lacks_subject or bool(cues.connective.match(folded)))
            lines.append(Line(unit, index, form, len(unit.text.split()), folded, leans))
    return lines


def without_repeats(lines: Sequence[Line], worth: Vectors) -> list[Line]:
    """Of lines that say the same in the same words, keeps the one that is worth most."""
    values = worth.tolist()
    seen: set[tuple[str, ...]] = set()
    seen_figures: set[str] = set()
    kept = []
    for line in sorted(lines, key=lambda line: -values[line.index]):
        words = line.folded.split()
        phrases: set[tuple[str, ...]] = set(
            zip(words, words[1:], words[2:], words[3:], strict=False)
        )
        phrases = phrases or {tuple(words)}
        figures = set(_FIGURE.findall(line.unit.text))
        if len(seen & phrases) < _REPEATED_SHARE * len(phrases) or not figures <= seen_figures:
            seen |= phrases
            seen_figures |= figures
            kept.append(line)
    return sorted(kept, key=lambda line: line.index)
