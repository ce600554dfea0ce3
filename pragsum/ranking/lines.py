"""The units that a summary may quote."""

import re
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from pragsum.documents.model import Document
from pragsum.ranking.footnotes import is_footnote
from pragsum.ranking.forms import Form, UnitText, form_of, starts_in_lower_case
from pragsum.ranking.judgments import (
    has_lost_qualifier,
    is_about_another_year,
    is_boilerplate,
    is_chart_text,
    is_investees_result,
    leans_on_previous,
    names_another_year,
    qualifier_of,
    speaks_of_result,
)
from pragsum.ranking.lexicon import Words
from pragsum.ranking.sections import NEVER_QUOTED
from pragsum.ranking.units import Unit
from pragsum.retrieval.vectors import Vectors
from pragsum.text.folding import fold_words
from pragsum.text.lists import split_list_mark

_FIGURE = re.compile(r"\d+[.,]\d+")
_REPEATED_SHARE = 0.7
# In words. A figure with a longer footnote stays out.
_LONGEST_QUALIFIER = 30


class Line(msgspec.Struct, frozen=True):
    """A unit that may stand in a summary."""

    unit: Unit
    # Its place among the units.
    index: int
    form: Form
    words: int
    folded: str
    # It needs the line before: it starts with "However", say, or is a figure under its label.
    leans: bool = False
    # It is about an earlier year, which only a line before it names.
    needs_date: bool = False
    # The block of a footnote or a heading that must be quoted with it.
    qualifier: int | None = None


def quotable_lines(
    document: Document, units: Sequence[Unit], words: Words, wanted: dict[int, bool]
) -> list[Line]:
    """`wanted` has the indexes of the units to look at, and whether each is among highlights."""
    # A row for each wanted unit, as some callers ask about one at a time.
    words = replace(words, signs=words.signs[list(wanted)])
    amounts = (words.sign("money") + words.sign("percent") + words.sign("amount")).tolist()
    # A bare percentage under a name is the legend of a pie chart.
    is_result = words.has("money", "amount", "revenue", "profit", "dividend", "change").tolist()
    numbers = (words.sign("number") - words.sign("year")).tolist()
    lines = []
    for row, (index, is_highlight) in enumerate(wanted.items()):
        unit = units[index]
        if unit.section.role in NEVER_QUOTED or is_footnote(units, index, is_highlight):
            continue
        is_highlight = is_highlight and (bool(is_result[row]) or not amounts[row])
        marked = unit.kind == "list_item" and not unit.start and split_list_mark(unit.text)
        text = marked[1] if marked else unit.text
        counts = int(numbers[row]), int(amounts[row])
        plain = UnitText(text, text.split(), bool(marked), *counts, is_highlight)
        form = form_of(units, index, plain)
        if form and (line := _judged_line(document, unit, index, form, plain)):
            lines.append(line)
    return lines


def _judged_line(
    document: Document, unit: Unit, index: int, form: Form, plain: UnitText
) -> Line | None:
    """None where it says nothing of the year, or would mislead."""
    text, folded, language = plain.text, fold_words(plain.text), document.language
    if is_boilerplate(folded, language) or is_chart_text(text):
        return None
    looks_back = is_about_another_year(document, unit.block, unit.start, unit.end)
    is_dated = looks_back and names_another_year(document, text)
    is_old_news = is_dated and (plain.has_figure or speaks_of_result(folded, language))
    if is_old_news or is_investees_result(document, text):
        return None
    qualifier = qualifier_of(document, unit.block, text) if plain.numbers else None
    if qualifier is not None and document.blocks[qualifier].text.count(" ") >= _LONGEST_QUALIFIER:
        qualifier = None
    if qualifier is None and plain.numbers and has_lost_qualifier(document, unit.block, text):
        return None
    lacks_subject = starts_in_lower_case(text) or (form == "point" and text.islower())
    leans = form != "heading" and (lacks_subject or leans_on_previous(folded, language))
    needs_date = looks_back and not is_dated and form != "heading"
    return Line(unit, index, form, len(unit.text.split()), folded, leans, needs_date, qualifier)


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
