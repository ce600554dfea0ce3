"""A report's risks, one by one: each heading with the paragraphs under it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from typing import NamedTuple

from pragsum.changes.words import risk_words
from pragsum.documents.model import Block, Document
from pragsum.documents.search import searchable
from pragsum.text.folding import fold
from pragsum.text.sentences import is_finished

# In characters.
_LONGEST_TITLE = 100
_LONGEST_NAME = 60
_LONGEST_CAPTION = 700
_LONGEST_OF_TWO_SENTENCES = 450
_SHORTEST_PARAGRAPH = 40

_MOST_PARAGRAPHS_A_RISK = 9
_MOST_IN_BOLD = 0.6
# Words that open so many paragraphs, such as "Impact:", label a part of each risk.
_FEWEST_LABELS = 3
_RUN_IN_TITLE = re.compile(
    r"(?:\W |\d\d?[.)] )?(?:[^\n\t.,:;–]{4,60}(?:: | – |\t)|[A-Z][A-Z &/-]{5,60} (?=[A-Z][a-z ]))"
)
_SENTENCE_END = re.compile(r"(?<=[a-zà-ÿά-ώ)]{2}[.!?]) ?(?=[A-ZÀ-ÞΆ-Ω])")
_END_OF_AN_ITEM = re.compile(r"[:;,]$|; \w+$")
_AMOUNT = re.compile(r"\d%|[$€£]\d")
_PAGE_FOOT = re.compile(r"\d{1,3} [^a-z]{0,40}|[^a-z]{0,40} \d{1,3}")


class Stretch(NamedTuple):
    """Offsets in the report's text."""

    start: int
    end: int


class Risk(NamedTuple):
    # A title, or a sentence that stands over the risk, as in a Form 10-K.
    heading: Stretch | None
    paragraphs: list[Stretch]

    @property
    def whole(self) -> Stretch:
        return Stretch((self.heading or self.paragraphs[0]).start, self.paragraphs[-1].end)


class _Paragraph(NamedTuple):
    """With the list that it opens, and whole where a page's end has cut it."""

    place: Stretch
    text: str
    first: Block


def list_risks(document: Document, sections: Sequence[range], are_factors: bool) -> list[Risk]:
    by_section = [list(_paragraphs(document, section)) for section in sections]
    # A title over many paragraphs, such as "Mitigation", names a column and not a risk.
    counts = Counter(one.text for paragraphs in by_section for one in paragraphs)
    risks: list[Risk] = []
    for section in by_section:
        paragraphs = [one for one in section if counts[one.text] == 1 or not _is_title(one)]
        lengths = _heading_lengths(paragraphs, are_factors, document.language)
        risks += _risks(paragraphs, lengths, document.language)
    return [risk for risk in risks if risk.paragraphs]


def _risks(
    paragraphs: list[_Paragraph], heading_lengths: list[int], language: str | None
) -> list[Risk]:
    """Under no heading, or the title of a whole group, each paragraph is a risk of its own."""
    headings = [one.text[:length] for one, length in zip(paragraphs, heading_lengths, strict=True)]
    counts = Counter(headings)
    risks: list[Risk] = []
    for paragraph, heading in zip(paragraphs, headings, strict=True):
        (start, end), length = paragraph.place, len(heading)
        if risk_words(language)["groups"].match(fold(heading)):
            risks.append(Risk(None, []))
        elif heading and counts[heading] < _FEWEST_LABELS:
            risks.append(Risk(Stretch(start, start + length), []))
        if end - start - length < _SHORTEST_PARAGRAPH:
            continue
        if not (risks and risks[-1].heading):
            risks.append(Risk(None, []))
        risks[-1].paragraphs.append(Stretch(start + length, end))
    return risks


def _heading_lengths(
    paragraphs: list[_Paragraph], are_factors: bool, language: str | None
) -> list[int]:
    """How much of each paragraph heads a risk: all of it, its first words, or none."""
    is_heading = _marked_as_headings(paragraphs)
    if are_factors and not _head_each_risk(is_heading, paragraphs):
        is_heading = _with_unmarked_headings(is_heading, paragraphs, language)
    is_complete = are_factors and _head_each_risk(is_heading, paragraphs)

    def run_in(paragraph: _Paragraph) -> int:
        if not are_factors:
            return _length_up_to(_RUN_IN_TITLE.match(paragraph.text), paragraph)
        return 0 if is_complete else _opening_statement(paragraph, language)

    return [
        len(one.text) if is_whole else run_in(one)
        for one, is_whole in zip(paragraphs, is_heading, strict=True)
    ]


def _head_each_risk(is_heading: list[bool], paragraphs: list[_Paragraph]) -> bool:
    """Whether there are enough of these headings to be the risks' own, and not their groups'."""
    sentences = sum(len(one.text) > _LONGEST_NAME for one in compress(paragraphs, is_heading))
    return sentences * _MOST_PARAGRAPHS_A_RISK > len(paragraphs)


def _marked_as_headings(paragraphs: list[_Paragraph]) -> list[bool]:
    """Titles, and paragraphs in bold type unless most of the text is."""
    bold = sum(len(one.text) for one in paragraphs if one.first.is_bold)
    stands_out = bold < _MOST_IN_BOLD * sum(len(one.text) for one in paragraphs)
    return [_is_title(one) or (stands_out and one.first.is_bold) for one in paragraphs]


def _is_title(paragraph: _Paragraph) -> bool:
    text = paragraph.text
    is_plain = paragraph.first.kind == "paragraph" and len(text) < _LONGEST_TITLE
    is_a_name = not (is_finished(text) or _END_OF_AN_ITEM.search(text[-10:]))
    return paragraph.first.kind == "heading" or (is_plain and is_a_name)


def _with_unmarked_headings(
    is_marked: list[bool], paragraphs: list[_Paragraph], language: str | None
) -> list[bool]:
    """Plain text has no bold type, and some reports use italics."""
    is_heading = list(is_marked)
    for index, (paragraph, under) in enumerate(pairwise(paragraphs)):
        is_under_one = index and is_heading[index - 1] and is_finished(paragraphs[index - 1].text)
        if not is_under_one and _starts_afresh(paragraph, language):
            is_heading[index] |= _stands_over(paragraph, under)
    return is_heading


def _opening_statement(paragraph: _Paragraph, language: str | None) -> int:
    """The length of its first sentence, if that heads a list's item or speaks of a threat."""
    words = risk_words(language)
    length = _length_up_to(_SENTENCE_END.search(paragraph.text), paragraph)
    first = fold(paragraph.text[:length])
    is_a_threat = words["threat"].search(first) and not words["management"].search(first)
    is_a_heading = is_a_threat or paragraph.first.kind == "list_item"
    fits = length < _LONGEST_CAPTION and _starts_afresh(paragraph, language)
    return length if is_a_heading and fits else 0


def _starts_afresh(paragraph: _Paragraph, language: str | None) -> bool:
    words, opening = risk_words(language), fold(paragraph.text[:_LONGEST_TITLE])
    goes_on = words["leaning"].match(opening) or words["adding"].match(opening)
    return not (goes_on or paragraph.text[0].islower())


def _stands_over(paragraph: _Paragraph, under: _Paragraph) -> bool:
    """Whether it is a sentence or two that stand alone over a longer text."""
    text = paragraph.text
    if len(text) > _LONGEST_CAPTION or _is_title(under):
        return False
    sentences = 1 + len(_SENTENCE_END.findall(text))
    return (
        (sentences == 1 or (sentences == 2 and len(text) < _LONGEST_OF_TWO_SENTENCES))
        and under.first.kind == "paragraph"
        and len(under.text) > len(text) * (sentences - 0.3)
        and is_finished(text)
        and not ("\n•" in text or _AMOUNT.search(text))
    )


def _length_up_to(end: re.Match[str] | None, paragraph: _Paragraph) -> int:
    """0 unless a text follows that end."""
    return end.end() if end and len(paragraph.text) - end.end() >= _SHORTEST_PARAGRAPH else 0


def _paragraphs(document: Document, section: range) -> Iterator[_Paragraph]:
    report, blocks = searchable(document), document.blocks
    runs: list[list[int]] = []
    for index in section:
        if _PAGE_FOOT.fullmatch(blocks[index].text) and blocks[index].kind != "heading":
            continue
        if runs and runs[-1][1] == index and _continues(blocks[index - 1], blocks[index]):
            runs[-1][1] = index + 1
        else:
            runs.append([index, index + 1])
    for first, end in runs:
        place = Stretch(report.starts[first], report.starts[end] - 1)
        yield _Paragraph(place, report.text[place.start : place.end], blocks[first])


def _continues(before: Block, block: Block) -> bool:
    if before.is_bold and block.is_bold:
        return not is_finished(before.text)
    if block.kind == "list_item":
        is_open = before.kind == "list_item" and not is_finished(before.text)
        return is_open or before.text.endswith((":", ";", ","))
    is_prose = before.kind != "table_row" and block.kind != "table_row"
    return is_prose and not is_finished(before.text) and block.text[:1].islower()
