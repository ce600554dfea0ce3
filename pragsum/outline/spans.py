"""From chapters to spans: each chapter is divided at the titles that belong in it."""

from dataclasses import replace
from itertools import pairwise

from pragsum.documents.model import Document
from pragsum.outline.accounts import entity_named
from pragsum.outline.chapters import Chapter
from pragsum.outline.labels import is_prose
from pragsum.outline.model import CHAPTER_OF_KIND, PART_OF_KIND, PARTS, Kind, Label, Part, Span
from pragsum.outline.sections import divide_narrative

# A British directors' report has a paragraph or two on these, among its statutory disclosures.
_ASIDES: tuple[Kind, ...] = ("business", "review", "results", "outlook")


def divide_chapter(document: Document, labels: dict[int, Label], chapter: Chapter) -> list[Span]:
    if chapter.name == "narrative":
        return divide_narrative(document, labels, chapter.start, chapter.end)
    spans = _divide_at_own_titles(document, labels, chapter)
    for index, kind in _titles_in(labels, chapter):
        around = next(span for span in spans if index < span.end)
        is_in_directors_report = around.kind == "directors_report" and kind in _ASIDES
        if is_in_directors_report or (kind == "disclaimer" and chapter.name != "notes"):
            block = document.blocks[index]
            end = _next_heading_after_prose(document, index, chapter.end)
            aside = Span(PART_OF_KIND[kind], index, end, block.text, None, kind, block.level)
            spans = overlay(spans, aside)
    return spans


def overlay(spans: list[Span], top: Span) -> list[Span]:
    """The spans with `top` in place of whatever they have there."""
    before = [replace(s, end=min(s.end, top.start)) for s in spans if s.start < top.start]
    after = [replace(s, start=max(s.start, top.end)) for s in spans if s.end > top.end]
    return [*before, top, *after]


def _titles_in(labels: dict[int, Label], chapter: Chapter) -> list[tuple[int, Kind]]:
    return [
        (index, label.kind)
        for index, label in labels.items()
        if chapter.start <= index < chapter.end and label.kind
    ]


def _divide_at_own_titles(
    document: Document, labels: dict[int, Label], chapter: Chapter
) -> list[Span]:
    """A title that repeats the one before, as a running head does, opens nothing."""
    part: Part = next((each for each in PARTS if each == chapter.name), "legal")
    opened: list[Span] = []
    for index, kind in _titles_in(labels, chapter):
        if CHAPTER_OF_KIND[kind] != chapter.name and (kind, part) != (
            "directors_report",
            "governance",
        ):
            continue
        block = document.blocks[index]
        entity = entity_named(block.text, kind, document.language)
        if not opened or kind != opened[-1].kind or entity not in (None, opened[-1].entity):
            own_part = PART_OF_KIND[kind] if chapter.name == "formalities" else part
            opened.append(Span(own_part, index, index, block.text, entity, kind, block.level))
    # Text out of a PDF may have a page's title after the page's text.
    first = replace(opened[0], start=chapter.start) if opened else Span(part, chapter.start, 0)
    last = Span(part, chapter.end, chapter.end)
    return [replace(span, end=after.start) for span, after in pairwise([first, *opened[1:], last])]


def _next_heading_after_prose(document: Document, start: int, end: int) -> int:
    has_prose = False
    for index in range(start + 1, end):
        block = document.blocks[index]
        if block.kind == "heading" and has_prose:
            return index
        has_prose = has_prose or is_prose(block)
    return end
