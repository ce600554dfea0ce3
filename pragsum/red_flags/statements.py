"""Sentences in which a report warns its reader."""

import re
from collections.abc import Iterator
from itertools import islice

from pragsum.documents.search import SearchableDocument
from pragsum.summary import RedFlag, WarningKind
from pragsum.text.folding import fold
from pragsum.text.patterns import Terms
from pragsum.text.sentences import split_sentences

# In characters: the longest sentence, and how far on a doubt may be lifted or a heading explained.
_SENTENCE_REACH = 1200
_SECTION_REACH = 2500
_NEAR = 200
_SENTENCES_UNDER = 3
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_CLOSED = re.compile(r"""[.!?][”’"')]*$""")


def find_flag(report: SearchableDocument, kind: WarningKind, terms: Terms) -> RedFlag | None:
    """The plainest statement of a warning, else the sentence under a heading that announces it."""
    found: list[tuple[int, int, str]] = []
    searched = 0
    for offset in report.find(terms.data["needles"]):
        if offset < searched:
            continue
        start, searched = _paragraph(report, offset)
        found += _warnings(report, terms, start, searched)
    if not found:
        return None
    _, offset, text = min(found)
    return RedFlag(kind, text, report.page_at(offset))


def _warnings(
    report: SearchableDocument, terms: Terms, start: int, end: int
) -> Iterator[tuple[int, int, str]]:
    paragraph = fold(report.text[start:end].replace("\n", " "))
    if not terms["cue"].search(paragraph):
        return
    if terms["heading"].fullmatch(paragraph.strip("0123456789.: ")):
        under = _sentences(report, end + 1, end + _SECTION_REACH)
        closed = list(islice((one for one in under if _CLOSED.search(one[1])), _SENTENCES_UNDER))
        section = fold(" ".join(sentence for _, sentence in closed))
        # A list of contents has the heading too, with other headings under it.
        if closed and closed[0][0] - end < _NEAR and not terms["denial"].search(section):
            on_topic = (one for one in closed if terms["topic"].search(fold(one[1])))
            yield len(terms.data["stated"]), *next(on_topic, closed[0])
    for offset, sentence in _sentences(report, start, end):
        rank = _rank(fold(sentence), terms)
        if rank is None or sentence[0].islower() or _is_past(sentence, report, terms):
            continue
        if not terms["resolved"].search(fold(report.around(offset, 0, _SECTION_REACH))):
            yield rank, offset, sentence


def _rank(sentence: str, terms: Terms) -> int | None:
    plain = terms["harmless"].sub("", sentence)
    if not terms["topic"].search(sentence) or terms["unrelated"].search(plain):
        return None
    for rank, source in enumerate(terms.data["stated"]):
        if stated := terms.compile(source).search(sentence):
            before = terms["harmless"].sub("", sentence[: stated.start()])
            clause_start = max((m.end() for m in terms["clause"].finditer(before)), default=0)
            return None if terms["hedges"].search(before, clause_start) else rank
    return None


def _is_past(sentence: str, report: SearchableDocument, terms: Terms) -> bool:
    years = _YEAR.findall(terms["harmless"].sub("", fold(sentence)))
    this_year = report.document.fiscal_year
    # Laws and standards are named by their years too, so only the last few count.
    return bool(years and this_year and this_year - 3 <= int(max(years)) < this_year)


def _paragraph(report: SearchableDocument, offset: int) -> tuple[int, int]:
    """The block at an offset, with the blocks into which its sentences run on."""
    first = last = report.block_at(offset)
    while first and offset - report.starts[first] < _SENTENCE_REACH and _runs_on(report, first):
        first -= 1
    while (
        last + 1 < len(report.blocks)
        and report.starts[last + 1] - offset < _SENTENCE_REACH
        and _runs_on(report, last + 1)
    ):
        last += 1
    return report.starts[first], report.starts[last + 1] - 1


def _runs_on(report: SearchableDocument, index: int) -> bool:
    before, block = report.blocks[index - 1], report.blocks[index]
    if _CLOSED.search(before.text[-4:]):
        return False
    return block.kind == "list_item" or block.text[:1].islower() or before.text.endswith(",")


def _sentences(report: SearchableDocument, start: int, end: int) -> Iterator[tuple[int, str]]:
    while start < min(end, len(report.text)):
        stop = _paragraph(report, start)[1]
        text = report.text[start:stop].replace("\n", " ").replace("\t", " ")
        for first, last in split_sentences(text, report.document.language):
            yield start + first, text[first:last]
        start = stop + 1
