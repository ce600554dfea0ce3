"""Finds the lines that show a report's structure: titles, salutations and signatures."""

import re
from dataclasses import replace
from functools import lru_cache

from pragsum.documents.model import Block, Document
from pragsum.outline.model import NO_LABEL, STATEMENT_KINDS, Label
from pragsum.outline.patterns import kind_of, patterns_of
from pragsum.text.folding import ASCII_FOLDING, LETTERS, fold_apostrophes

# Lengths are in characters, as counting the words of a whole report is slow.
LONGEST_TITLE = 130
# A statement's title with its dates and units.
_LONGEST_CAPTION = 220
FRONT = 80_000
_LONGEST_BARE_LINE = 60
_SHORTEST_PROSE = 100
# In blocks: a company's name or a running head may stand above a title.
_TOP_OF_PAGE = 3
_LONGEST_SIGNATURE_WORDS = 9
# "7A.", "II." and "β)" number a heading.
_LETTERED_NUMBER = re.compile(r"\d*(?:[^\W\d_]|[IVX]{2,4})[.)]")
_NUMBERED_LINE = re.compile(r"(?:[^\W\d]++ )?\d{1,2}[A-Za-z]?\.\s")
# The items of a Form 10-K or 20-F outrank every other heading.
ITEM = re.compile(r"(?i)item\s(\d{1,2})[a-k]?\b")
_ASCII_LETTERS = bytes(32 if chr(code).isdigit() else code for code in ASCII_FOLDING)
_PAGE_NUMBER_AT_END = re.compile(r"(?<!\d)\d{1,3}$")


def is_prose(block: Block) -> bool:
    is_text = block.kind in ("paragraph", "list_item")
    return is_text and (len(block.text) >= _SHORTEST_PROSE or block.text.endswith("."))


def label_blocks(document: Document, starts: list[int]) -> dict[int, Label]:
    labels = {}
    blocks = document.blocks
    # The reader of plain text has already made a heading of each line that looks like one.
    is_typeset = any(block.level or block.page for block in blocks)
    for index, block in enumerate(blocks):
        if len(block.text) > _LONGEST_CAPTION:
            continue
        is_front = starts[index] < FRONT
        if block.kind == "heading" and len(block.text) <= LONGEST_TITLE:
            label = label_line(block.text, document.language)
            if is_front and label.kind is None:
                label = _letter_title_on_two_lines(document, index) or label
        elif block.page and block.page != blocks[max(0, index - _TOP_OF_PAGE)].page:
            label = _label_plain_line(block, document.language, opens_page=True)
        elif not block.text[-1].isdigit() and _may_be_title(block, is_front or is_typeset):
            label = _label_plain_line(block, document.language, opens_page=False)
        else:
            continue
        # Further back, a salutation opens a committee's letter or an exhibit.
        if label is not NO_LABEL and (label.kind or is_front or not label.is_salutation):
            labels[index] = label
    return labels


def _letter_title_on_two_lines(document: Document, index: int) -> Label | None:
    """Such as "Chair's" over "statement", or "Message" over "to shareholders"."""
    lines = document.blocks[index : index + 2]
    if len(lines) < 2 or lines[1].kind != "heading":
        return None
    first, second = lines[0].text, lines[1].text
    if len(first) + len(second) > _LONGEST_BARE_LINE or (" " in first and " " in second):
        return None
    label = label_line(f"{first} {second}", document.language)
    is_letter = label.kind in ("letter", "chief") and label.starts_with_title
    # The office under a signature may be followed by any title.
    if is_letter and label_line(second, document.language).kind is None:
        return label
    return None


def _may_be_title(block: Block, may_be_bare: bool) -> bool:
    """Readers can miss a heading, above all a numbered one: "Item 7. Management's Discussion"."""
    text = block.text
    if len(text) > LONGEST_TITLE or (block.kind == "list_item" and text[-1] == "."):
        return False
    if block.kind == "table_row":
        return text[0] == "I" and ITEM.match(text) is not None
    is_short = block.kind == "paragraph" and len(text) <= _LONGEST_BARE_LINE
    if is_short and text[0].isupper() and may_be_bare:
        return True
    return "." in text and _NUMBERED_LINE.match(text) is not None


def _label_plain_line(block: Block, language: str | None, opens_page: bool) -> Label:
    """At the top of a page, a title may run on into a place, a date or a table's years."""
    text = block.text
    if _PAGE_NUMBER_AT_END.search(text[-4:]):
        return NO_LABEL
    label = label_line(text, language)
    if label.kind is None:
        return label if len(text) <= _LONGEST_BARE_LINE else NO_LABEL
    # A note or a navigation bar names a statement after a number.
    if label.kind in STATEMENT_KINDS and text[0].isdigit():
        return NO_LABEL
    is_likely = label.kind in STATEMENT_KINDS or (
        label.starts_with_title and len(text) <= LONGEST_TITLE
    )
    runs_on = opens_page and is_likely and text[0].isupper() and text[-1] not in ".:"
    return label if label.is_bare_title or runs_on else NO_LABEL


@lru_cache(maxsize=2**14)
def label_line(line: str, language: str | None) -> Label:
    patterns = patterns_of(language)
    words = _words_without_digits(line)
    if len(words) > 1 and _LETTERED_NUMBER.match(line):
        del words[0]
    elif len(words) > 2 and words[0] == "item" and len(words[1]) == 1:
        del words[1]
    text = " ".join(words)
    if patterns.sign_off.fullmatch(text):
        return Label(is_sign_off=True)
    label = _title_label(text, language)
    if not label.kind and ITEM.match(line):
        return Label("other", is_bare_title=True)
    if patterns.salutation.match(text):
        return replace(label, is_salutation=True)
    is_short = len(words) <= _LONGEST_SIGNATURE_WORDS
    if not label.kind and is_short and patterns.signer.search(f" {text}"):
        return Label(is_signature=True)
    return label


def _words_without_digits(line: str) -> list[str]:
    if line.isascii() and "'" not in line and "`" not in line:
        # This is several times faster than the pattern, and finds the same words.
        return line.encode().translate(_ASCII_LETTERS).decode().split()
    return LETTERS.findall(fold_apostrophes(line))


def _title_label(words: str, language: str | None) -> Label:
    patterns = patterns_of(language)
    title = patterns.leading_title.match(words) or patterns.inner_title.search(words)
    if title is None:
        return NO_LABEL
    size = len(title[0].lstrip())
    is_bare = 2 * size > len(words) or (title.start() < 7 and size > 20)
    return Label(kind_of(title), is_bare, starts_with_title=title.start() == 0)
