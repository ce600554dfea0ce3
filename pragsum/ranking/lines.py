"""Which units a reader could be shown: whole sentences, list items and labeled figures."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pragsum.documents.lists import split_list_mark
from pragsum.ranking.cues import NO_LABEL, cues_of, fold
from pragsum.ranking.lexicon import Words
from pragsum.ranking.sections import EXCLUDED
from pragsum.ranking.units import Unit
from pragsum.retrieval.vectors import Vectors

Form = Literal["sentence", "item", "figure", "lead_in", "heading"]

_ENDS_SENTENCE = re.compile(r"""[.!?;。！？] ?["'”’“»)]{0,2}\d?$""")
_STARTS_SENTENCE = re.compile(r"""["'“‘„«(¿¡]? ?[\w£$€]""")
_BARE_NUMBER = r"[(+–-]?[\d.,]*\d\)?"
_NUMBER_COLUMNS = re.compile(rf"(?:(?<!\S){_BARE_NUMBER} ){{3}}{_BARE_NUMBER}(?!\S)")
_LONGEST_SENTENCE = 120
_LONGEST_HEADING = 12
_LONGEST_FIGURE = 30
_REPEATED_SHARE = 0.7


@dataclass(frozen=True, slots=True)
class Line:
    """A unit that may stand in a summary."""

    unit: Unit
    # Its place among the units.
    index: int
    form: Form
    words: int
    folded: str
    # It starts with a word such as "However", and so needs the sentence before.
    leans: bool


def showable_lines(
    units: Sequence[Unit], words: Words, wanted: Sequence[int], language: str | None
) -> list[Line]:
    cues = cues_of(language)
    amounts = (words.sign("money") + words.sign("percent") + words.sign("amount")).tolist()
    numbers = (words.sign("number") - words.sign("year")).tolist()
    lines = []
    for index in wanted:
        unit = units[index]
        size = len(unit.text.split())
        form = _form(unit, size, int(numbers[index]), int(amounts[index]))
        if form and not cues.boilerplate.search(folded := fold(unit.text)):
            leans = form != "heading" and cues.connective.match(folded) is not None
            lines.append(Line(unit, index, form, size, folded, leans))
    return lines


def without_repeats(lines: Sequence[Line], worth: Vectors) -> list[Line]:
    """Of lines that say the same in the same words, keeps the one that is worth most."""
    values = worth.tolist()
    seen: set[tuple[str, ...]] = set()
    kept = []
    for line in sorted(lines, key=lambda line: -values[line.index]):
        words = line.folded.split()
        phrases = list(zip(words, words[1:], words[2:], words[3:], strict=False)) or [tuple(words)]
        if len(seen.intersection(phrases)) < _REPEATED_SHARE * len(phrases):
            seen.update(phrases)
            kept.append(line)
    return sorted(kept, key=lambda line: line.index)


def _form(unit: Unit, size: int, numbers: int, amounts: int) -> Form | None:
    text = unit.text
    if unit.kind == "table_row" or unit.section.role in EXCLUDED:
        return None
    if unit.label is not NO_LABEL and unit.label.role is None:
        return None
    if size > _LONGEST_SENTENCE or (numbers > 3 and _NUMBER_COLUMNS.search(text)):
        return None
    is_item = unit.kind == "list_item" and unit.start == 0
    if is_item and (marked := split_list_mark(text)):
        text, size = marked[1], size - 1
    if not _STARTS_SENTENCE.match(text) or 2 * numbers > size + amounts:
        return None
    starts_low = text.split(maxsplit=1)[0].islower() and text[0].isalpha()
    if unit.kind != "heading":
        if is_item and size >= 3:
            return "item"
        if not starts_low and size >= 3 and _ENDS_SENTENCE.search(text):
            return "sentence"
        if not starts_low and size >= 3 and text.endswith(":"):
            return "lead_in"
    if starts_low or unit.start:
        return None
    if amounts and numbers and 3 <= size <= _LONGEST_FIGURE:
        return "figure"
    if unit.kind == "heading" and size <= _LONGEST_HEADING and not numbers:
        return "heading"
    return None
