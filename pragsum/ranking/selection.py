"""Turns the network's predictions into a few runs of whole lines."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.model import Document
from pragsum.ranking.coverage import worth_by_coverage
from pragsum.ranking.essentials import Facts, choose_essentials, essential_scores
from pragsum.ranking.forms import starts_in_lower_case
from pragsum.ranking.judgments import holding_of
from pragsum.ranking.lexicon import Words
from pragsum.ranking.lines import Line, quotable_lines, without_repeats
from pragsum.ranking.priors import news, weigh_titles
from pragsum.ranking.qualifying import with_qualifiers
from pragsum.ranking.units import Unit
from pragsum.ranking.viterbi import Candidate, choose_runs
from pragsum.retrieval.vectors import Vectors

# Only the best units are examined, up to this many times the word limit.
_POOL = 2.2
_SMALLEST_POOL = 1_500
# And the best few for each essential.
_FOR_AN_ESSENTIAL = 5
_LOWEST_PRICE = 0.42
# In words of average worth, at a limit of 1,000 words.
_RUN_PENALTY = 8.0
_MID_PARAGRAPH_PENALTY = 3.0
_LEANING_PENALTY = 10.0
# A run steps over debris, such as a page header or a small table, of up to so many words.
_LONGEST_STEP = 60
# What a quoted word is worth for each head: the shorter the reference, the more.
_HEAD_WORTH = np.array([0.6, 0.36, 0.28], np.float32)
_SUMMARY_PARTS = ("highlights", "letter", "chief")
_HIGHLIGHT_CHANCE = 0.15
# Beyond those parts, a line is of the narrative if it has this share of the best line's worth.
_NARRATIVE = 0.7
# What any other line loses as an essential in a long summary, which has room for the letter's own.
_LETTER_FIRST = 0.2
# The weight of a line's worth on the brief's topics, beside its worth as narrative.
_FACT_WORTH = 3.0
_COVERAGE = 0.7
_USUAL_GAIN = 0.4
_THANKS = 0.8
# The further the limit is below this, the more a reported change counts.
_SHORT_SUMMARY = 600


def select_lines(
    document: Document,
    units: Sequence[Unit],
    words: Words,
    chances: Vectors,
    facts: Facts,
    limit: int,
) -> list[list[Line]]:
    chances = weigh_titles(document, units, words, chances)
    worth = chances @ _HEAD_WORTH
    is_prose = np.array([unit.kind != "table_row" for unit in units])
    is_typeset = any(unit.section.level for unit in units)
    in_narrative = np.minimum(worth / np.clip(worth.max(), 1e-9, _HEAD_WORTH[1]), 1)
    is_summary_part = np.array([unit.section.role in _SUMMARY_PARTS for unit in units])
    is_outside = is_typeset & ~is_summary_part & (in_narrative < _NARRATIVE)
    # A short summary is little more than its essentials, wherever they stand.
    is_outside &= limit >= _SHORT_SUMMARY
    topics = essential_scores(facts, words, in_narrative, is_typeset)
    topics[is_outside] *= 1 - _LETTER_FIRST
    pool = _pool(words.counts * is_prose, worth, topics, max(_SMALLEST_POOL, int(_POOL * limit)))
    if holding := holding_of(document):
        stating = (index for index, unit in enumerate(units) if unit.block == holding.block)
        pool = sorted({*pool, *stating})
    wanted = dict(zip(pool, (chances[pool, 0] > _HIGHLIGHT_CHANCE).tolist(), strict=True))
    lines = without_repeats(quotable_lines(document, units, words, wanted), worth)
    lines = [line for line in lines if line.words <= limit]
    if not lines:
        return []
    outside = set(np.flatnonzero(is_outside).tolist())
    essentials = choose_essentials(lines, topics, limit, document, outside)
    as_facts = _FACT_WORTH * facts.worth * (is_typeset & ~is_outside)
    relative = (_relative_worth(lines, words, chances, limit) + as_facts).tolist()
    links = _link_penalties(lines, words)
    candidates = [
        _candidate(line, units, relative[line.index], link, line.index in essentials, limit)
        for line, link in zip(lines, links, strict=True)
    ]
    # The qualifiers that the chosen lines bring along are known only after the choice.
    budget, essential_words = limit, sum(line.words for line in lines if line.index in essentials)
    while True:
        runs = _as_runs(lines, links, choose_runs(candidates, budget, _LOWEST_PRICE))
        runs = with_qualifiers(document, units, runs)
        excess = sum(line.words for run in runs for line in run) - limit
        if excess <= 0:
            return runs
        budget = max(essential_words, budget - excess)


def _as_runs(lines: Sequence[Line], links: list[float], places: list[int]) -> list[list[Line]]:
    runs: list[list[Line]] = []
    last = -2
    for place in places:
        if place != last + 1 or links[place] == math.inf:
            runs.append([])
        runs[-1].append(lines[last := place])
    return runs


def _pool(counts: NDArray[np.intp], worth: Vectors, topics: Vectors, size: int) -> list[int]:
    order = np.argsort(-worth, kind="stable")
    wanted = np.zeros(len(worth), bool)
    wanted[order[: np.searchsorted(np.cumsum(counts[order]), size) + 1]] = True
    wanted |= np.roll(wanted, 1) | np.roll(wanted, -1)
    for scores in topics.T:
        best = np.argsort(-scores, kind="stable")[:_FOR_AN_ESSENTIAL]
        best = best[scores[best] > scores.max() / 4]
        wanted[best] = wanted[(best - 1).clip(0)] = True
    indexes: list[int] = np.flatnonzero(wanted & (worth > 0)).tolist()
    return indexes


def _relative_worth(lines: Sequence[Line], words: Words, chances: Vectors, limit: int) -> Vectors:
    """What a word of each unit is worth, where 1 is the average of the best `limit` words."""
    own = chances @ _HEAD_WORTH
    own /= _average_of_best(lines, own, limit)
    added = worth_by_coverage(words, chances, [line.index for line in lines], max(limit, 1000))
    # Kept near the line's own worth, so that a stray figure is not chosen, nor a letter torn up.
    added = np.float32(0.5) + added / np.float32(2 * _USUAL_GAIN)
    added = added.clip(_LOWEST_PRICE * own.clip(max=1), 3 * own)
    shortness = max(0, 1 - limit / _SHORT_SUMMARY)
    preference = 1 + shortness * (news(words) - 0.5)
    # A short summary has its one line on the dividend among the essentials.
    preference[words.has("thanks", "dividend") > 0] *= 1 - shortness
    preference[words.has("thanks") > 0] *= _THANKS
    worth: Vectors = (_COVERAGE * added + (1 - _COVERAGE) * own) * preference
    worth /= _average_of_best(lines, worth, limit)
    return worth


def _average_of_best(lines: Sequence[Line], worth: Vectors, limit: int) -> float:
    indexes = np.array([line.index for line in lines])
    by_word = np.sort(np.repeat(worth[indexes], [line.words for line in lines]))
    return max(float(by_word[-limit:].mean()), 1e-9)


def _link_penalties(lines: Sequence[Line], words: Words) -> list[float]:
    """What it costs each line to follow the one before in a run."""
    before = np.cumsum(words.counts).tolist()
    penalties = [math.inf]
    for earlier, line in pairwise(lines):
        skipped = before[line.index - 1] - before[earlier.index]
        if earlier.form in ("lead_in", "heading"):
            can_follow = skipped == 0 and line.form != "heading"
        else:
            can_follow = skipped <= (0 if line.needs_date else _LONGEST_STEP)
        has_lost_context = line.leans and line.unit.start > 0 and skipped > 0
        penalties.append(_LEANING_PENALTY * has_lost_context if can_follow else math.inf)
    return penalties


def _candidate(
    line: Line, units: Sequence[Unit], worth: float, link: float, is_essential: bool, limit: int
) -> Candidate:
    scale = math.sqrt(limit / 1000)
    start = (
        _RUN_PENALTY
        + _MID_PARAGRAPH_PENALTY * bool(line.unit.start)
        + _LEANING_PENALTY * line.leans
    )
    if line.unit.title_role in _SUMMARY_PARTS:
        start = 0
    is_last = line.index + 1 == len(units) or not units[line.index + 1].start
    end = (
        math.inf if line.form in ("heading", "lead_in") else _MID_PARAGRAPH_PENALTY * (not is_last)
    )
    if line.unit.text.endswith((";", ",")):
        end += _LEANING_PENALTY
    # An item marked "b)" belongs after the one before.
    if line.needs_date or (starts_in_lower_case(line.unit.text) and not is_essential):
        start = math.inf
    return Candidate(line.words, worth, start * scale, end * scale, link, is_essential)
