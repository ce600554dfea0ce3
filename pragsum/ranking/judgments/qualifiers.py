"""Figures that a footnote or a heading qualifies, as in "£20.6m Revenue*"."""

import re

from pragsum.documents.model import Block, Document
from pragsum.ranking.cues import cues_of
from pragsum.ranking.judgments.wording import speaks_of_result
from pragsum.text.folding import fold_forms, fold_words

# After a word or a figure. The raised digit of a unit such as "m²" is no mark, and a mark
# before a colon is on the comparative figure.
_MARK = re.compile(r"(?<=[\w)%])(?:\*{1,3}|[†‡]|(?<![\d k]m)[(⁽]?[¹²³⁴-⁹][)⁾]?)(?![\w*:])")
# A quick test before the slow one.
_ANY_MARK = re.compile("[*†‡¹²³⁴-⁹]")
_FIGURE = re.compile("[0-9]")
_NOTE_START = re.compile(r"(?:\*{1,3}|[†‡]|[(⁽]?[¹²³⁴-⁹1-9][)⁾.]?)(?= ?[^\W\d]| [£$€\d])")
_BRACKETS = str.maketrans("", "", "().")
# In blocks.
_NOTE_REACH = 40
_HEADING_REACH = 8
_LONGEST_POINT = 150


def qualifier_of(document: Document, block: int, sentence: str) -> int | None:
    """The block that must be quoted with the sentence's figure: a footnote, or a heading above."""
    mark = _mark_in(sentence)
    found = _footnote(document.blocks, block, mark) if mark else _heading(document, block)
    return found if found is not None and _has_plain_figure(document, sentence) else None


def has_lost_qualifier(document: Document, block: int, sentence: str) -> bool:
    """Whether, quoted alone, it would pass off an adjusted or footnoted result as the plain one."""
    if not _mark_in(sentence) and _heading(document, block) is None:
        return False
    is_result = speaks_of_result(fold_words(sentence), document.language)
    return is_result and _has_plain_figure(document, sentence)


def _mark_in(sentence: str) -> str | None:
    mark = _ANY_MARK.search(sentence) and _MARK.search(sentence)
    return mark[0] if mark else None


def _has_plain_figure(document: Document, sentence: str) -> bool:
    has_figure = _FIGURE.search(sentence) is not None
    return has_figure and not cues_of(document.language).adjusted.search(fold_words(sentence))


def _footnote(blocks: tuple[Block, ...], block: int, mark: str) -> int | None:
    wanted = fold_forms(mark).translate(_BRACKETS)
    last_page = blocks[block].page_at(len(blocks[block].text))
    for index in range(block + 1, min(len(blocks), block + _NOTE_REACH)):
        if (blocks[index].page or 0) > (last_page or 0):
            break
        start = _NOTE_START.match(blocks[index].text)
        is_text = blocks[index].kind in ("paragraph", "list_item")
        if start and is_text and fold_forms(start[0]).translate(_BRACKETS) == wanted:
            return index
    return None


def _heading(document: Document, block: int) -> int | None:
    """A line such as "Underlying results" over a list. "Adjusted profit" labels only one figure."""
    for index in range(block, max(-1, block - _HEADING_REACH), -1):
        above = document.blocks[index]
        if len(above.text) > _LONGEST_POINT:
            break
        if index < block and (above.kind == "heading" or above.text.endswith(":")):
            cues, words = cues_of(document.language), fold_words(above.text)
            return index if cues.measures.search(words) and cues.adjusted.search(words) else None
    return None
