"""Contents pages: where they are, and which pages they say the sections start on."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pragsum.documents.model import Block, Document
from pragsum.outline.labels import ITEM, LONGEST_TITLE, is_prose, label_line
from pragsum.outline.model import NO_LABEL, Kind, Label

# A title with its page's number, or its range of pages, before it or after it.
_ENTRY = re.compile(
    r"(?P<before>\d{1,3})(?: ?[-–] ?\d{1,3})?\s+(?P<title>\D.*\D)"
    r"|(?P<name>.*[^\s.])[\s.]+(?:F-)?(?P<after>\d{1,3})(?: ?[-–] ?\d{1,3})?"
)
# Entries are looked for in a report's first characters, and in the blocks after a contents title.
_OPENING = 20_000
_BLOCKS_AFTER_TITLE = 80
_WIDEST_GAP = 14
_TITLE_REACH = 5
_FEWEST_KINDS = 4
_FEWEST_AGREEING = 3


class Entry(NamedTuple):
    block: int
    kind: Kind
    title: str
    # None where the number stands apart from its title.
    printed_page: int | None


def find_contents(
    document: Document, labels: dict[int, Label], starts: list[int]
) -> list[list[Entry]]:
    """The entries of each table of contents, as far as their titles are known ones."""
    tables: list[list[Entry]] = []
    for entry in _entries(document, labels, starts):
        if tables and _are_neighbors(document, tables[-1][-1].block, entry.block):
            tables[-1].append(entry)
        else:
            tables.append([entry])
    return [table for table in tables if len({entry.kind for entry in table}) >= _FEWEST_KINDS]


def blocks_of_table(document: Document, table: list[Entry], labels: dict[int, Label]) -> range:
    """From the word "Contents", where that stands right above the entries."""
    first = table[0].block
    for index in reversed(range(max(0, first - _WIDEST_GAP), first)):
        is_title = index in labels and labels[index].kind == "contents"
        if is_title and _are_neighbors(document, index, first):
            return range(index, table[-1].block + 1)
    return range(first, table[-1].block + 1)


def unprinted_titles(
    document: Document, entries: list[Entry], labels: dict[int, Label]
) -> dict[int, Entry]:
    """Entries whose page shows no title of their kind, by that page's first block.

    Such a title was a picture or a running head. The entries that do have a title on their page
    tell how far the printed page numbers are from the file's.
    """
    blocks = document.blocks
    titled = {(label.kind, blocks[index].page or 0) for index, label in labels.items()}
    shifts = Counter(
        page - entry.printed_page
        for entry in entries
        for kind, page in titled
        if page and entry.printed_page and kind == entry.kind
    )
    shift, agreeing = next(iter(shifts.most_common(1)), (0, 0))
    if agreeing < max(_FEWEST_AGREEING, len(entries) / 3):
        return {}
    first_blocks = {blocks[index].page: index for index in reversed(range(len(blocks)))}
    return {
        first_blocks[page]: entry
        for entry in reversed(entries)
        if entry.printed_page
        and (page := entry.printed_page + shift) in first_blocks
        and first_blocks[page] not in labels
        and titled.isdisjoint((entry.kind, near) for near in (page - 1, page, page + 1))
    }


def _entries(document: Document, labels: dict[int, Label], starts: list[int]) -> Iterator[Entry]:
    blocks = document.blocks
    places = set(range(next((n for n, at in enumerate(starts) if at > _OPENING), len(blocks))))
    for index, label in labels.items():
        # A divider such as "Financial statements" often lists what follows it.
        if label.kind == "contents" or (label.kind == "reference" and blocks[index].level):
            places.update(range(index, index + _BLOCKS_AFTER_TITLE))
    pages = {blocks[n].page for n, label in labels.items() if label.kind == "contents"} - {None}
    for index in sorted(places.intersection(range(len(blocks)))):
        text = blocks[index].text
        has_number = len(text) <= LONGEST_TITLE and (text[0].isdigit() or text[-1].isdigit())
        if has_number and (match := _ENTRY.fullmatch(text)):
            title = (match["title"] or match["name"]).replace("\t", " ").strip(" .")
            if kind := label_line(title, document.language).kind:
                yield Entry(index, kind, title, int(match["before"] or match["after"]))
        elif kind := labels.get(index, NO_LABEL).kind:
            heads_text = _has_text(blocks[index + 1 : index + _TITLE_REACH])
            near = blocks[max(0, index - 1) : index + 2]
            is_among_items = sum(bool(ITEM.match(block.text)) for block in near) > 1
            if not heads_text and (is_among_items or _is_on_pages(blocks[index], pages)):
                yield Entry(index, kind, text, None)


def _is_on_pages(block: Block, pages: set[int | None]) -> bool:
    """But for an item's title: a form's accounts open with it, above a list of their own."""
    return block.page in pages and not ITEM.match(block.text)


def _are_neighbors(document: Document, first: int, second: int) -> bool:
    between = document.blocks[first + 1 : second]
    return len(between) <= _WIDEST_GAP and not _has_text(between)


def _has_text(blocks: tuple[Block, ...]) -> bool:
    return any(is_prose(block) and not ITEM.match(block.text) for block in blocks)
