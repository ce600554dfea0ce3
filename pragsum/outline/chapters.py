"""Divides a report into chapters, by the best sequence over all the evidence.

A change of chapter has a cost: little at a title and in the usual order, and much elsewhere. So a
stray title can't take the text after it, and a chapter without a title is still found.
"""

from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from pragsum.documents.model import Block, Document
from pragsum.outline.evidence import COLUMN, Scores, Stretches, cut_stretches, score_stretches
from pragsum.outline.model import CHAPTER_OF_KIND, CHAPTERS, STATEMENTS, ChapterName, Label
from pragsum.outline.titles import Titles, find_titles

# In characters. A shorter document changes its chapter more often for its length.
_USUAL_LENGTH = 60_000
_USUAL_CHANGE, _UNTITLED_CHANGE, _MID_TEXT_CHANGE, _NEVER = 8, 10, 4, 1_000
# What an untitled start costs beyond the usual. A statement often loses its title.
_UNTITLED_EXTRA: dict[str, int] = {
    **dict.fromkeys(map(str, STATEMENTS), -5),
    "audit_report": 5,
    "formalities": _NEVER,
}
_FRONT_CHAPTERS = ("narrative", "risks", "governance", "remuneration")
# From, to, and the cost. Later entries override earlier ones.
_CHANGE_COSTS: tuple[tuple[tuple[str, ...], tuple[str, ...], int], ...] = (
    ((*_FRONT_CHAPTERS, "formalities"), ("notes",), 80),
    ((*_FRONT_CHAPTERS, "formalities"), STATEMENTS, 12),
    (("narrative", "risks"), STATEMENTS, 25),
    (("audit_report",), ("notes",), 25),
    (("notes",), (*_FRONT_CHAPTERS, *STATEMENTS), 15),
    (("notes",), ("narrative", "risks", "remuneration"), 30),
    (STATEMENTS, _FRONT_CHAPTERS, 40),
    (STATEMENTS, ("formalities",), 20),
    (("audit_report", *STATEMENTS), STATEMENTS, 3),
    (STATEMENTS, ("notes",), 3),
)


class Chapter(NamedTuple):
    name: ChapterName
    start: int
    end: int


def find_chapters(document: Document, labels: dict[int, Label], starts: list[int]) -> list[Chapter]:
    titles = find_titles(document.blocks, labels, starts)
    stretches = cut_stretches(document.blocks, titles.kinds, starts)
    path = _best_path(
        score_stretches(document, titles, stretches, starts),
        _entry_costs(document.blocks, titles, stretches),
        min(1, starts[-1] / _USUAL_LENGTH) * _change_costs(),
    )
    firsts = [next(rows) for _, rows in groupby(range(len(path)), path.__getitem__)]
    return [
        Chapter(CHAPTERS[path[first]], stretches.edges[first], stretches.edges[last])
        for first, last in pairwise([*firsts, len(path)])
    ]


def _entry_costs(blocks: tuple[Block, ...], titles: Titles, stretches: Stretches) -> Scores:
    """What it costs to start each chapter at each stretch: nothing at a title of its own."""
    firsts = stretches.edges[:-1]
    is_break = [blocks[n].kind == "heading" or blocks[n].page != blocks[n - 1].page for n in firsts]
    by_stretch = _UNTITLED_CHANGE + _MID_TEXT_CHANGE * ~np.array(is_break)
    extra = np.array([_UNTITLED_EXTRA.get(name, 0) for name in CHAPTERS], np.float64)
    costs: Scores = by_stretch[:, None] + extra
    costs[stretches.at(titles.start_of_notes) :, COLUMN["narrative"]] += _NEVER
    for index, kind in titles.kinds.items():
        costs[stretches.at(index), COLUMN[CHAPTER_OF_KIND[kind]]] = 0
        if kind == "directors_report":
            costs[stretches.at(index), COLUMN["governance"]] = 0
    return costs


def _change_costs() -> Scores:
    """From the row's chapter to the column's."""
    costs = np.full((len(CHAPTERS), len(CHAPTERS)), float(_USUAL_CHANGE))
    for sources, targets, cost in _CHANGE_COSTS:
        costs[np.ix_([COLUMN[name] for name in sources], [COLUMN[n] for n in targets])] = cost
    return costs


def _best_path(scores: Scores, entry_costs: Scores, change_costs: Scores) -> list[int]:
    """Viterbi's algorithm. A report starts as if after its narrative."""
    costs = (change_costs + entry_costs[:, None, :]) * ~np.eye(len(CHAPTERS), dtype=bool)
    # By stretch, chapter and chapter before.
    gains = (scores[:, None, :] - costs).transpose(0, 2, 1).copy()
    best = np.where(np.arange(len(CHAPTERS)) == COLUMN["narrative"], 0.0, -np.inf)
    for gain in gains:
        gain += best
        best = np.maximum.reduce(gain, axis=1)
    path = [int(best.argmax())]
    for before in gains.argmax(axis=2)[:0:-1].tolist():
        path.append(before[path[-1]])
    return path[::-1]
