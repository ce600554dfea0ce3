"""From groups of lines to blocks: what each one is."""

import re

from pragsum.documents.cleaning import SOFT_HYPHEN
from pragsum.documents.model import Block, BlockKind
from pragsum.documents.text.line_groups import LineGroup, is_closed
from pragsum.documents.text.rows import has_words
from pragsum.text.hyphenation import Vocabulary, join_lines

_AMOUNT = re.compile(r"[$£€%\d](?:(?<!\d)|[.,]\d|[a-z]\b)")
_YEARS = re.compile(r"(?:(?:19|20)\d\d[^\t]*(?:\t|$))+")
_PAGE_REFERENCE = re.compile(r"\d{1,3} \D")
_SUBSTANCE = re.compile(r"[^\W_]|[$£€¥%]")
_LONGEST_HEADING = 14


def make_blocks(groups: list[LineGroup], vocabulary: Vocabulary) -> tuple[Block, ...]:
    ends = vocabulary.rules.ends + ":;,"
    groups, texts, kinds = _describe(groups, vocabulary, ends)
    blocks: list[Block] = []
    for place, (group, text, kind) in enumerate(zip(groups, texts, kinds, strict=True)):
        if kind == "table_row" and not group.marked_up:
            if blocks and _needs_label(group, text) and _is_label(groups[place - 1], blocks[-1]):
                text = f"{blocks.pop().text}\t{text}"
        elif kind != "paragraph" and not group.marked_up:
            if kind == "heading" and blocks and blocks[-1].text.lower() == text.lower():
                continue  # a page's running title, and then the title itself
            kind = _kind_in_context(group, place, texts, kinds, ends)
        blocks.append(Block(kind, text.replace(SOFT_HYPHEN, ""), None, (), group.level))
    return tuple(blocks)


def _describe(
    groups: list[LineGroup], vocabulary: Vocabulary, ends: str
) -> tuple[list[LineGroup], list[str], list[BlockKind]]:
    """The groups that are no ornaments, each one's text, and what it is by itself."""
    kept, texts, kinds = [], [], []
    for group in groups:
        text = group.lines[0]
        if len(group.lines) > 1:
            text = _join(group.lines, vocabulary)
        elif (group.mark or not text[0].isalnum()) and _is_ornament(text, group.mark):
            continue
        kept.append(group)
        texts.append(text)
        kinds.append(group.kind or _kind(text, ends))
    return kept, texts, kinds


def _kind_in_context(
    group: LineGroup, place: int, texts: list[str], kinds: list[BlockKind], ends: str
) -> BlockKind:
    """A title between rows is a row's label, and a lone numbered item may be a title."""
    kind, text, around = kinds[place], texts[place], slice(max(0, place - 1), place + 2)
    if kind == "heading" and _is_in_table(texts[around], text):
        return "table_row"
    is_lone_item = kind == "list_item" and kinds[around].count("list_item") == 1
    return "heading" if is_lone_item and _is_numbered_title(group, text, ends) else kind


def _is_ornament(line: str, mark: str) -> bool:
    """A rule, a stray sign, a mark with no item, or a converter's "--- Table ---"."""
    fenced = line.startswith("---") and line.endswith("---") and len(line) < 40
    return fenced or line == mark or not _SUBSTANCE.search(line)


def _join(lines: list[str], vocabulary: Vocabulary) -> str:
    text = " ".join(lines)
    return join_lines(lines, vocabulary) if "- " in text or SOFT_HYPHEN in text else text


def _kind(text: str, ends: str) -> BlockKind:
    if not (text[:3].isalpha() and len(text) > 2) and not has_words(text):
        return "table_row"
    if (
        len(text) > 120
        or (words := text.count(" ") + 1) > _LONGEST_HEADING
        or is_closed(text, ends)
    ):
        return "paragraph"
    if text.partition(" ")[0].islower() or text[0] == "(" or _AMOUNT.search(text):
        return "paragraph" if words > 3 else "table_row"
    last = text.rpartition(" ")[2]
    if len(last) < 4 and last.isdecimal() and words > 2:
        return "paragraph" if words > 8 else "table_row"
    return "heading"


def _is_in_table(around: list[str], text: str) -> bool:
    """Whether a title is a label between two rows, or an entry in a list of contents."""
    if _PAGE_REFERENCE.match(text):
        return sum(_PAGE_REFERENCE.match(other) is not None for other in around) > 1
    return len(around) == 3 and "\t" in around[0] and "\t" in around[2]


def _is_label(group: LineGroup, block: Block) -> bool:
    return (
        not group.marked_up
        and block.kind in ("heading", "table_row")
        and "\t" not in block.text
        and has_words(block.text) is not None
    )


def _needs_label(group: LineGroup, text: str) -> bool:
    if group.apart or group.kind != "table_row" or "\t" not in text:
        return False
    return not has_words(text) and not _YEARS.fullmatch(text)


def _is_numbered_title(group: LineGroup, text: str, ends: str) -> bool:
    title = text[len(group.mark) + 1 :]
    short = title.count(" ") < 8 and not is_closed(text, ends) and not _AMOUNT.search(title)
    return group.mark[-1] in ".)" and title[:1].isupper() and short
