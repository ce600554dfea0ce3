"""A warning's sentence, with those beside it that give its cause."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from pragsum.documents.paragraphs import Sentence, paragraph_at, sentences_in
from pragsum.documents.search import SearchableDocument
from pragsum.text.folding import fold
from pragsum.text.patterns import Terms

# In characters.
_LONGEST_QUOTE = 850
_MOST_NEIGHBORS = 4
_ENOUGH_CAUSES = 3
_AMOUNT = re.compile(r"[$£€] ?\d|\d ?(?:m\b|mi[lo]|€|εκ)")


class Quote(NamedTuple):
    start: int
    text: str
    # How well it says why.
    causes: float


def quote(report: SearchableDocument, statement: Sentence, rules: Terms) -> Quote:
    quoted = [statement]
    room = _LONGEST_QUOTE - len(statement.text)
    leans = _leans(statement, rules)
    if leans or not _causes(quoted, rules):
        start = paragraph_at(report, max(0, statement.start - room))[0]
        before = sentences_in(report, start, statement.start)
        earlier = [one for one in before if one.end <= statement.start]
        quoted = [*reversed(_explaining(reversed(earlier), room, rules)), statement]
        if not leans or len(quoted) == 1:
            after = sentences_in(report, statement.end + 1, statement.end + room)
            forward = [statement, *_explaining(after, room, rules)]
            quoted = max(forward, quoted, key=lambda each: _causes(each, rules))
    text = " ".join(sentence.text for sentence in quoted)
    is_cut_off = _leans(quoted[0], rules) or not quoted[-1].is_closed
    flaws = 2 * is_cut_off + bool(rules["reassurance"].search(fold(text)))
    causes = _causes(quoted, rules) - flaws - len(text) / _LONGEST_QUOTE
    return Quote(quoted[0].start, text, causes)


def _explaining(neighbors: Iterable[Sentence], room: int, rules: Terms) -> list[Sentence]:
    """The nearest sentences that give a cause, with any that those lean on."""
    taken: list[Sentence] = []
    needed = 0
    for sentence in islice(neighbors, _MOST_NEIGHBORS):
        room -= len(sentence.text) + 1
        is_leaned_on = needed and sentence.start < taken[-1].start and _leans(taken[-1], rules)
        is_enough = not is_leaned_on and _causes(taken, rules) >= _ENOUGH_CAUSES
        if is_enough or room < 0 or not _is_prose(sentence, rules):
            break
        taken.append(sentence)
        if is_leaned_on or _causes([sentence], rules):
            needed = len(taken)
        elif needed:
            break
    return taken[:needed]


def _is_prose(sentence: Sentence, rules: Terms) -> bool:
    """A heading, a table's row and a pointer to another page are not."""
    is_whole = sentence.is_closed and not sentence.text[0].islower()
    return is_whole and not rules["pointer"].match(fold(sentence.text))


def _causes(sentences: list[Sentence], rules: Terms) -> int:
    """How many different signs of a cause they have. An amount beside them is one more."""
    text = fold(" ".join(sentence.text for sentence in sentences))
    signs = len({match[0][:4] for match in rules["cause"].finditer(text)})
    return signs and min(signs, _ENOUGH_CAUSES) + bool(_AMOUNT.search(text))


def _leans(sentence: Sentence, rules: Terms) -> bool:
    return rules["leans"].search(fold(sentence.text)) is not None
