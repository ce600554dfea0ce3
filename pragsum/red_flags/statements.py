"""Sentences in which a report states a warning as a fact of its own, and of this year."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice, takewhile

from pragsum.documents.metadata.dating import days_before_end, names_period_end
from pragsum.documents.model import Document
from pragsum.documents.paragraphs import Sentence, on_one_line, paragraphs_with, sentences_in
from pragsum.documents.search import SearchableDocument
from pragsum.outline import outline_of
from pragsum.summary import WarningKind
from pragsum.text.folding import fold
from pragsum.text.patterns import Terms

# In characters: how far on a doubt may be lifted or a heading explained, and what is near.
_SECTION_REACH = 2500
_EARLIER_REACH = 1200
_NEAR = 200
_SENTENCES_UNDER = 3
# Parts that speak of another entity's accounts, or of a director's pay.
_OF_OTHERS = ("appended", "remuneration")
_WITHIN_THE_YEAR = 360
# A weakness must stand at the period's end, and a restatement names the year before.
_MOST_DAYS_BACK: dict[WarningKind, int] = {"material_weakness": 7, "restatement": 720}
# Laws, standards and loans are named by their years too, so only the last few date a sentence.
_DAYS_THAT_DATE = 5 * 365

# The place of its wording in the kind's list, and the sentence.
Statement = tuple[int, Sentence]


def find_statements(report: SearchableDocument, kind: WarningKind, rules: Terms) -> list[Statement]:
    found: list[Statement] = []
    for start, end in paragraphs_with(report, rules.data["needles"]):
        paragraph = fold(on_one_line(report.text[start:end]))
        if not rules["cue"].search(paragraph):
            continue
        if rules["heading"].fullmatch(paragraph.strip("0123456789.: ")):
            found += _under_heading(report, end, rules)
        for sentence in sentences_in(report, start, end):
            rank = _rank(fold(sentence.text), rules)
            if rank is not None and _stands(report, sentence, kind, rules):
                found.append((rank, sentence))
    # What is said of the period's last day outweighs an all-clear elsewhere.
    is_dated = any(names_period_end(fold(one.text), report.document) for _, one in found)
    return [] if found and not is_dated and _is_cleared(report, kind, rules) else found


def _under_heading(report: SearchableDocument, end: int, rules: Terms) -> Iterator[Statement]:
    under = sentences_in(report, end + 1, end + _SECTION_REACH)
    prose = dropwhile(lambda one: not one.is_closed, under)
    closed = list(islice(takewhile(lambda one: one.is_closed, prose), _SENTENCES_UNDER))
    section = fold(" ".join(sentence.text for sentence in closed))
    # A list of contents has the heading too, with other headings under it.
    if closed and closed[0].start - end < _NEAR and not rules["denial"].search(section):
        with_cause = (one for one in closed if rules["cause"].search(fold(one.text)))
        yield len(rules.data["stated"]) // 2, next(with_cause, closed[0])


def _rank(sentence: str, rules: Terms) -> int | None:
    if not rules["topic"].search(sentence):
        return None
    for rank, source in enumerate(rules.data["stated"]):
        if stated := rules.compile(source).search(sentence):
            is_unrelated = rules["unrelated"].search(rules["harmless"].sub("", sentence))
            return None if is_unrelated or _is_hedged(stated, rules) else rank
    return None


def _is_hedged(stated: re.Match[str], rules: Terms) -> bool:
    before = rules["harmless"].sub("", stated.string[: stated.start()])
    clause_start = max((match.end() for match in rules["clause"].finditer(before)), default=0)
    return rules["hedges"].search(before, clause_start) is not None


def _stands(
    report: SearchableDocument, sentence: Sentence, kind: WarningKind, rules: Terms
) -> bool:
    def says(key: str, before: int, after: int) -> bool:
        text = report.text[max(0, sentence.start - before) : sentence.end + after]
        return rules[key].search(fold(on_one_line(text))) is not None

    return not (
        sentence.text[0].islower()
        or _is_past(rules["harmless"].sub("", fold(sentence.text)), report.document, kind)
        or (rules.data["context"] and not says("context", _NEAR, _NEAR))
        or says("earlier", _EARLIER_REACH, 0)
        or says("resolved", 0, _SECTION_REACH)
        or outline_of(report.document).part_at(report.block_at(sentence.start)) in _OF_OTHERS
    )


def _is_past(sentence: str, document: Document, kind: WarningKind) -> bool:
    most = _MOST_DAYS_BACK.get(kind, _WITHIN_THE_YEAR)
    if not document.period_end:
        most = max(most, _WITHIN_THE_YEAR)
    return most < min(days_before_end(sentence, document), default=0) < _DAYS_THAT_DATE


def _is_cleared(report: SearchableDocument, kind: WarningKind, rules: Terms) -> bool:
    for start, end in paragraphs_with(report, rules.data["cleared_needles"]):
        for text in (fold(sentence.text) for sentence in sentences_in(report, start, end)):
            cleared = rules["cleared"].search(text)
            if cleared and not (
                _is_hedged(cleared, rules) or _is_past(text, report.document, kind)
            ):
                return True
    return False
