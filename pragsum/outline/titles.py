"""The titles that are evidence for a chapter, and how far each one's evidence reaches."""

import sys
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from pragsum.documents.model import Block
from pragsum.outline.labels import ITEM
from pragsum.outline.model import CHAPTER_OF_KIND, STATEMENT_KINDS, Kind, Label

# So many chapters' titles in a row are a list or a navigation bar.
_LISTED_TITLES = 3
# The most characters between two titles of a list, and between a title and its letter's.
_LISTED_TEXT = 60
_INTRODUCTION_GAP = 150
# The items of a Form 10-K or 20-F from this one on may have the accounts bound in after them.
_FIRST_ITEM_WITH_ACCOUNTS = 8


@dataclass(frozen=True, slots=True)
class Titles:
    # By block. A salutation counts as a letter's title.
    kinds: dict[int, Kind]
    # Titles in a list, which say nothing of the text below them.
    listed: set[int]
    # The first block and the end of text that is in its title's chapter, whatever its words.
    scopes: list[tuple[int, int]]
    start_of_notes: int


def find_titles(blocks: tuple[Block, ...], labels: dict[int, Label], starts: list[int]) -> Titles:
    kinds = {
        index: label.kind or "letter"
        for index, label in labels.items()
        if label.kind not in (None, "contents", "disclaimer") or label.is_salutation
    }
    listed = _listed_titles(kinds, blocks, starts)
    introductions = _introductions(blocks, kinds, listed, starts)
    kinds |= introductions
    scopes = _title_scopes(blocks, kinds, introductions)
    return Titles(kinds, listed, scopes, _start_of_notes(kinds, listed))


def _listed_titles(
    titles: dict[int, Kind], blocks: tuple[Block, ...], starts: list[int]
) -> set[int]:
    indexes = list(titles)
    is_apart = (starts[b] - starts[a + 1] > _LISTED_TEXT for a, b in pairwise(indexes))
    numbered = zip(accumulate(is_apart, initial=0), indexes, strict=False)
    listed: set[int] = set()
    for _, members in groupby(numbered, lambda member: member[0]):
        run = [index for _, index in members if not ITEM.match(blocks[index].text)]
        if len({CHAPTER_OF_KIND[titles[index]] for index in run}) >= _LISTED_TITLES:
            # A heading at the end of the list may head the text below it.
            listed.update(run[:-1] if blocks[run[-1]].kind == "heading" else run)
    return listed


def _introductions(
    blocks: tuple[Block, ...], titles: dict[int, Kind], listed: set[int], starts: list[int]
) -> dict[int, Kind]:
    """Letters right under the title of a committee's report, each with that report's kind."""
    found: dict[int, Kind] = {}
    for above, index in pairwise(titles):
        kind, level = found.get(above, titles[above]), blocks[index].level
        is_under = starts[index] - starts[above + 1] < _INTRODUCTION_GAP and above not in listed
        is_subordinate = level > blocks[above].level > 0 or blocks[index].text[-1] in ",:!"
        is_of_committee = kind in ("remuneration", "governance", "supervisory")
        if titles[index] == "letter" and is_of_committee and is_under and is_subordinate:
            found[index] = kind
    return found


def _title_scopes(
    blocks: tuple[Block, ...], titles: dict[int, Kind], introductions: dict[int, Kind]
) -> list[tuple[int, int]]:
    """An item's title holds up to the next item. Some others hold up to the next title."""
    items = [(index, item) for index in titles if (item := ITEM.match(blocks[index].text))]
    accounts = [index for index, kind in titles.items() if kind in ("auditor", "notes")]
    scopes = [
        (index, min([following, *(start for start in accounts if start > index)]))
        for (index, item), (following, _) in pairwise(items)
        if int(item[1]) < _FIRST_ITEM_WITH_ACCOUNTS and titles[index] != "other"
    ]
    # The exhibits after a form's accounts are contracts and plans on any subject.
    return scopes + [
        (index, following)
        for index, following in pairwise([*titles, len(blocks)])
        if index in introductions or (items and titles[index] == "notice" and index > items[-1][0])
    ]


def _start_of_notes(titles: dict[int, Kind], listed: set[int]) -> int:
    """The first title of notes that follows a statement's, or else a block beyond any report."""
    for above, index in pairwise(index for index in titles if index not in listed):
        if titles[index] == "notes" and titles[above] in STATEMENT_KINDS:
            return index
    return sys.maxsize
