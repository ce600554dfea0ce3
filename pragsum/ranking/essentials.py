"""The lines that even the shortest summary must have, the statutory result and its cause first."""

from collections.abc import Sequence, Set
from typing import NamedTuple

import numpy as np

from pragsum.documents.model import Document
from pragsum.ranking.cues import cues_of
from pragsum.ranking.judgments import holding_of
from pragsum.ranking.lexicon import AMOUNTS, Words
from pragsum.ranking.lines import Line
from pragsum.retrieval.vectors import Vectors


class Facts(NamedTuple):
    """For each unit, how well it states each of these, and what it is worth on any topic."""

    result: Vectors
    cause: Vectors
    revenue: Vectors
    outlook: Vectors
    business: Vectors
    liquidity: Vectors
    one_off: Vectors
    worth: Vectors


# For each essential, in the order of `essential_scores`: the least that a line must score.
_WEAKEST = (0.01, 0.06, 0.08, 0.5, 0.03, 0.15, 0.2, 0.2)
# What a line keeps of its score where it is outside the report's own narrative. In plain text,
# where lines are judged without their report and less surely, only the result is sought there.
_OUTSIDE = np.array([0.5, 0.5, 0.3, 0, 0.3, 0.5, 0.35, 0.4], np.float32)
_OUTSIDE_IN_PLAIN_TEXT = np.array([0.1, 0.1, 0, 0, 0, 0, 0, 0], np.float32)
_RESULT, _CAUSE, _DIVIDEND = 0, 1, 3
# In words, from outside a typeset report's narrative.
_MOST_BORROWED = 80
# A cause in the sentence right after the result is the cause of that result.
_AFTER_RESULT = 5.0
_IDEAL_WORDS = 30
_TELLING_PHRASE = 3.0
_WITH_QUALIFIER = 0.5
# A chosen line covers another essential too, if it scores this share of that one's best.
_COVERED = 0.6


def essential_scores(facts: Facts, words: Words, worth: Vectors, is_typeset: bool) -> Vectors:
    """A column for each essential, the first to be chosen first. `worth` is from 0 to 1."""
    dividend = words.has("dividend") * (0.4 + words.has(*AMOUNTS))
    columns = [facts.result, facts.cause, facts.revenue, dividend, facts.outlook]
    scores = np.stack([*columns, facts.business, facts.liquidity, facts.one_off], axis=1)
    outside = _OUTSIDE if is_typeset else _OUTSIDE_IN_PLAIN_TEXT
    brevity = np.minimum(_IDEAL_WORDS / words.counts, 1) ** 0.5
    weights = (outside + (1 - outside) * worth[:, None]) * brevity[:, None]
    return np.asarray(scores * weights, np.float32)


def choose_essentials(
    lines: Sequence[Line], scores: Vectors, limit: int, document: Document, outside: Set[int]
) -> set[int]:
    """Unit indexes: for each essential its best line that fits, unless a chosen one covers it.

    The units `outside` the narrative share a few words, though the result always finds room.
    """
    candidates = {
        line.index: line
        for line in lines
        if line.form in ("sentence", "point") and not line.needs_date
    }
    chosen = {index for index, line in candidates.items() if _states_holding(line, document)}
    for essential, column in enumerate(scores.T):
        left = limit - sum(_size(candidates[index], document) for index in chosen)
        borrowed = sum(candidates[index].words for index in chosen & outside)
        to_borrow = limit if essential == _RESULT else _MOST_BORROWED - borrowed
        rated = {}
        for index in candidates.keys() & set(np.flatnonzero(column).tolist()):
            needed = _with_context(candidates, index)
            size = sum(_size(candidates[each], document) for each in needed - chosen)
            borrows = sum(candidates[each].words for each in (needed - chosen) & outside)
            if needed and size <= left and borrows <= max(0, to_borrow):
                factor = _wording_factor(candidates[index], essential, document)
                if essential == _CAUSE and index - 1 in chosen and candidates[index].unit.start:
                    factor *= _AFTER_RESULT
                rated[index] = column[index] * factor / len(needed - chosen or {index}) ** 0.5
        best = max(sorted(rated), key=rated.__getitem__, default=None)
        if best is None or rated[best] < _WEAKEST[essential]:
            continue
        if not any(rated.get(index, 0) > _COVERED * rated[best] for index in chosen):
            chosen |= _with_context(candidates, best)
    return chosen


def _size(line: Line, document: Document) -> int:
    qualifier = "" if line.qualifier is None else document.blocks[line.qualifier].text
    return line.words + len(qualifier.split())


def _with_context(candidates: dict[int, Line], index: int) -> set[int]:
    """Empty where the line leans on one that can't be quoted with it."""
    if not candidates[index].leans or candidates[index].form == "point":
        return {index}
    before = candidates.get(index - 1)
    return {index - 1, index} if before and not before.leans else set()


def _states_holding(line: Line, document: Document) -> bool:
    """A reader must know that the report is about an investee."""
    holding = holding_of(document)
    return bool(holding and (holding.block, holding.start) == (line.unit.block, line.unit.start))


def _wording_factor(line: Line, essential: int, document: Document) -> float:
    factor = 1 if line.qualifier is None else _WITH_QUALIFIER
    is_telling = essential == _DIVIDEND and cues_of(document.language).dividend.search(line.folded)
    return factor * _TELLING_PHRASE if is_telling else factor
