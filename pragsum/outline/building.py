"""The steps from a document to its outline."""

from dataclasses import replace

from pragsum.documents.caching import cache_latest
from pragsum.documents.model import Document
from pragsum.documents.search import searchable
from pragsum.outline.accounts import settle_accounts
from pragsum.outline.chapters import find_chapters
from pragsum.outline.contents import Entry, blocks_of_table, find_contents, unprinted_titles
from pragsum.outline.labels import label_blocks
from pragsum.outline.letters import is_full_letter, with_untitled_letters
from pragsum.outline.model import Label, Outline, Span
from pragsum.outline.spans import divide_chapter, overlay


@cache_latest
def outline_of(document: Document) -> Outline:
    if not document.blocks:
        return Outline((), (), {}, has_letter=False)
    starts = searchable(document).starts
    labels = label_blocks(document, starts)
    tables = find_contents(document, labels, starts)
    contents = [blocks_of_table(document, table, labels) for table in tables]
    listed = set().union(*contents)
    evidence = {index: label for index, label in labels.items() if index not in listed}
    unprinted = unprinted_titles(document, tables[0], evidence) if tables else {}
    evidence |= {index: Label(entry.kind) for index, entry in unprinted.items()}
    spans = _find_spans(document, dict(sorted(evidence.items())), starts)
    spans = [_titled_by_contents(document, span, unprinted) for span in spans]
    for blocks in contents:
        spans = overlay(spans, Span("contents", blocks.start, blocks.stop, kind="contents"))
    has_letter = any(is_full_letter(document, span) for span in spans)
    return Outline(tuple(spans), _titles(document, labels), labels, has_letter)


def _find_spans(document: Document, labels: dict[int, Label], starts: list[int]) -> list[Span]:
    chapters = find_chapters(document, labels, starts)
    spans = [span for chapter in chapters for span in divide_chapter(document, labels, chapter)]
    return settle_accounts(document, with_untitled_letters(document, spans, labels))


def _titled_by_contents(document: Document, span: Span, unprinted: dict[int, Entry]) -> Span:
    """A span that the contents page opened has taken its first block's text for its title."""
    for index, entry in unprinted.items():
        if span.title == document.blocks[index].text:
            return replace(span, title=entry.title)
    return span


def _titles(document: Document, labels: dict[int, Label]) -> tuple[tuple[int, str], ...]:
    """Headings and known titles, but for the office under a signature."""
    return tuple(
        [
            (index, block.text)
            for index, block in enumerate(document.blocks)
            if (labels[index].kind if index in labels else block.kind == "heading")
        ]
    )
