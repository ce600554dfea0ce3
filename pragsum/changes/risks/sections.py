"""The paragraphs in which a report sets out its risks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest

from pragsum.changes.risks.terms import Hashes, Text
from pragsum.documents.model import Block, Document
from pragsum.documents.paragraphs import on_one_line
from pragsum.documents.search import searchable
from pragsum.languages import language_data
from pragsum.outline import Part, outline_of
from pragsum.text.folding import fold
from pragsum.text.patterns import Terms
from pragsum.text.sentences import is_finished

# The auditor's risks and those of financial instruments are not the company's principal ones.
_OUTSIDE: tuple[Part, ...] = ("audit_report", "notes", "appended", "contents", "remuneration")
_AFTER_THE_RISKS = ("board", "governance", "remuneration", "auditor", "directors_report")
# In characters. A section ends where this much text names no risk.
_LONGEST_SILENCE = 1500
_CHAPTER = 8000
_LONGEST_TITLE = 70
_LONGEST_CAPTION = 450
_SHORTEST_PARAGRAPH = 50
_RUN_IN_TITLE = re.compile(r"[^\n\t.,:;–]{4,60}(?:: | – |\t)")
_SENTENCE_END = re.compile(r"[a-zà-ÿά-ώ)]{2}[.!?] +[A-ZÀ-ÞΆ-Ω]")


@dataclass(frozen=True, slots=True, eq=False)
class Paragraph:
    """With the title or the sentence that stands over it, and the list that it opens."""

    # Offsets in the report's text. The body starts after the caption.
    start: int
    body_start: int
    end: int
    terms: Hashes


@cache
def risk_words(language: str | None) -> Terms:
    return Terms(language_data(language, "changes")["risks"])


def has_risk_factors(document: Document) -> bool:
    """Whether a sentence stands over each risk, as in a Form 10-K."""
    titles = " ".join(span.title or "" for span in outline_of(document).spans_of("risks"))
    return risk_words(document.language)["factors"].search(fold(titles)) is not None


def risk_paragraphs(text: Text, are_factors: bool) -> list[Paragraph]:
    document = text.document
    starts = searchable(document).starts
    found = [
        each
        for section in _sections(document)
        for each in _paragraphs(document, section, are_factors)
    ]
    # A title over many paragraphs, such as "Mitigation", names a column and not a risk.
    titles = Counter(document.blocks[first].text for first, body, _ in found if first < body)
    paragraphs = []
    for first, body, last in found:
        body_start, end = starts[body], starts[last] - 1
        start = starts[first] if titles[document.blocks[first].text] == 1 else body_start
        if run_in := _RUN_IN_TITLE.match(text.text, body_start, end):
            start, body_start = body_start, run_in.end()
        if end - body_start >= _SHORTEST_PARAGRAPH:
            paragraphs.append(Paragraph(start, body_start, end, text.terms_in(start, end)))
    return paragraphs


def _sections(document: Document) -> Iterator[range]:
    end = 0
    for start, outlined_end in sorted(_titles(document).items()):
        if start >= end and (
            section := range(start, _end_of_section(document, start, outlined_end))
        ):
            end = section.stop
            yield section


def _titles(document: Document) -> dict[int, int]:
    """The blocks that open a section on risks, each with the end that the outline gives it."""
    outline, report = outline_of(document), searchable(document)
    words = risk_words(document.language)

    def is_wanted(index: int) -> bool:
        return not words["other_titles"].search(fold(document.blocks[index].text[:_LONGEST_TITLE]))

    spans = [span for span in outline.spans_of("risks") if span.title and is_wanted(span.start)]
    titles = {span.start: span.end for span in spans}
    if any(
        report.starts[span.end] - report.starts[span.start] > _CHAPTER and span.level
        for span in spans
    ):
        return titles
    # A small company's risks may stand anywhere, such as inside its directors' report.
    for index in set(map(report.block_at, report.find(words.data["needles"]))):
        block = document.blocks[index]
        is_title = len(block.text) <= _LONGEST_TITLE and not is_finished(block.text)
        if (is_title or words["titles"].match(fold(block.text[:_LONGEST_TITLE]))) and is_wanted(
            index
        ):
            titles.setdefault(index, index)
    return titles


def _end_of_section(document: Document, start: int, outlined_end: int) -> int:
    outline, report = outline_of(document), searchable(document)
    words = risk_words(document.language)
    is_formal = outline.span_at(start).level > 0 and outlined_end > start + 1
    end, silence = start, 0
    for index in range(start, outlined_end if is_formal else len(document.blocks)):
        text, label = document.blocks[index].text, outline.labels.get(index)
        # Titles of other kinds may be a running header, or the name of a risk.
        opens_another = label and label.is_bare_title and label.kind in _AFTER_THE_RISKS
        if outline.part_at(index) in _OUTSIDE or (opens_another and index >= outlined_end):
            break
        is_on_risks = report.holds(words.data["needles"], *report.starts[index : index + 2])
        silence = 0 if is_on_risks or words["threat"].search(fold(text)) else silence + len(text)
        if silence > _LONGEST_SILENCE * (3 if index < outlined_end else 1):
            break
        end = end if silence else index + 1
    return end


def _paragraphs(
    document: Document, section: range, are_factors: bool
) -> Iterator[tuple[int, int, int]]:
    """The blocks at which each one's caption and body start, and the one after its end."""
    blocks = document.blocks
    runs: list[list[int]] = []
    for index in section:
        if runs and _continues(blocks[index - 1], blocks[index]):
            runs[-1][1] = index + 1
        else:
            runs.append([index, index + 1])
    caption = None
    for (first, end), following in zip_longest(runs, runs[1:]):
        text = " ".join(block.text for block in blocks[first:end])
        under = blocks[following[0]] if following else None
        if under and (
            _is_title(text, blocks[first], under)
            or (are_factors and _is_caption(text, under, caption is None))
        ):
            caption = first
        else:
            yield (first if caption is None else caption), first, end
            caption = None


def _continues(before: Block, block: Block) -> bool:
    if block.kind == "list_item":
        return before.text.endswith((":", ";", ",")) or (
            before.kind == "list_item" and len(before.text) < _LONGEST_CAPTION // 2
        )
    is_prose = before.kind != "table_row" and block.kind != "table_row"
    return is_prose and not is_finished(before.text) and block.text[:1].islower()


def _is_title(text: str, block: Block, following: Block) -> bool:
    is_short = len(text) < _LONGEST_TITLE and not is_finished(text)
    return block.kind == "heading" or (is_short and not block.kind == following.kind == "list_item")


def _is_caption(text: str, following: Block, is_first: bool) -> bool:
    """A sentence that stands alone over a longer paragraph."""
    is_alone = len(text) < _LONGEST_CAPTION and not _SENTENCE_END.search(on_one_line(text))
    is_over_prose = following.kind == "paragraph" and len(following.text) > len(text) * 0.8
    return is_alone and is_finished(text) and is_over_prose and (is_first or len(text) > 90)
