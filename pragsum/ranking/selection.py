"""Turns the network's verdicts into a few runs of whole lines."""

import math
from collections.abc import Sequence

import numpy as np

from pragsum.ranking.coverage import worth_by_coverage
from pragsum.ranking.essentials import choose_essentials, topic_scores
from pragsum.ranking.lexicon import Words
from pragsum.ranking.lines import Line, showable_lines, without_repeats
from pragsum.ranking.runs import Offer, choose_runs
from pragsum.ranking.units import Unit
from pragsum.retrieval.vectors import Vectors

# Lines are looked at closely only where they might be chosen: this many times the limit.
_POOL = 3.0
_SMALLEST_POOL = 1_500
_TOPIC_CANDIDATES = 8
_LOWEST_PRICE = 0.5
# In words of average worth, at a limit of 1,000 words.
_RUN_TOLL = 12.0
_MID_PARAGRAPH_TOLL = 3.0
_LEANING_TOLL = 10.0
# A run steps over debris, such as a page header or a small table, of up to so many words.
_LONGEST_STEP = 60
_THANKS = 0.8


_HEAD_WORTH = np.array([0.6, 0.36, 0.28], np.float32)
_COVERAGE = 1.0
_FIGURES = 0.0


def select_lines(
    units: Sequence[Unit], words: Words, chances: Vectors, limit: int, language: str | None
) -> list[list[Line]]:
    worth = chances @ _HEAD_WORTH
    topics = topic_scores(units, words, worth / max(worth.max(), 1e-9), chances[:, 0])
    pool = _pool(words, worth, topics, max(_SMALLEST_POOL, int(_POOL * limit)))
    lines = without_repeats(showable_lines(units, words, pool, language), worth)
    lines = [line for line in lines if line.words <= limit]
    if not lines:
        return []
    essentials = choose_essentials(lines, topics, limit)
    covered = worth_by_coverage(words, chances, [line.index for line in lines], limit)
    covered /= _average_of_best(lines, covered, limit)
    worth = worth / _average_of_best(lines, worth, limit)
    relative = (_COVERAGE * (covered + 1) / 2 + (1 - _COVERAGE) * worth).tolist()
    links = _links(lines, words)
    offers = [
        _offer(line, units, relative[line.index], link, line.index in essentials, limit)
        for line, link in zip(lines, links, strict=True)
    ]
    runs: list[list[Line]] = []
    last = -2
    for place in choose_runs(offers, limit, _LOWEST_PRICE):
        if place != last + 1 or not links[place]:
            runs.append([])
        runs[-1].append(lines[last := place])
    return runs


def _pool(words: Words, worth: Vectors, topics: Vectors, size: int) -> list[int]:
    order = np.argsort(-worth, kind="stable")
    wanted = np.zeros(len(worth), bool)
    wanted[order[: np.searchsorted(np.cumsum(words.counts[order]), size) + 1]] = True
    wanted[np.argsort(-topics, axis=0, kind="stable")[:_TOPIC_CANDIDATES]] = True
    wanted |= np.roll(wanted, 1) | np.roll(wanted, -1)
    return np.flatnonzero(wanted).tolist()


def _average_of_best(lines: Sequence[Line], worth: Vectors, limit: int) -> float:
    indexes = np.array([line.index for line in lines])
    by_word = np.sort(np.repeat(worth[indexes], [line.words for line in lines]))
    return max(float(by_word[-limit:].mean()), 1e-9)


def _links(lines: Sequence[Line], words: Words) -> list[bool]:
    """Whether each line can follow the one before in a run."""
    before = np.cumsum(words.counts).tolist()
    links = [False]
    for earlier, line in zip(lines, lines[1:], strict=False):
        skipped = before[line.index - 1] - before[earlier.index]
        if earlier.form == "lead_in":
            links.append(skipped == 0 and line.form != "heading")
        elif earlier.form == "heading":
            links.append(skipped == 0 and line.form != "heading")
        else:
            links.append(skipped <= _LONGEST_STEP)
    return links


def _offer(
    line: Line, units: Sequence[Unit], worth: float, is_linked: bool, is_essential: bool, limit: int
) -> Offer:
    scale = math.sqrt(limit / 1000)
    start = _RUN_TOLL + _MID_PARAGRAPH_TOLL * bool(line.unit.start) + _LEANING_TOLL * line.leans
    is_last = line.index + 1 == len(units) or not units[line.index + 1].start
    end = math.inf if line.form in ("heading", "lead_in") else _MID_PARAGRAPH_TOLL * (not is_last)
    link = 0.0 if is_linked else math.inf
    return Offer(line.words, worth, start * scale, end * scale, link, is_essential)
