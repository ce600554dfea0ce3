"""Divides a report into chapters, by the best sequence over all the evidence.

The report is cut into short stretches. Each scores for each chapter by its title and its words,
and a change of chapter has a cost: little at a title and in the usual order, much elsewhere.
So a stray title can't take the text after it, and a chapter without a title is still found.
Scores and costs are in one unit, about what one typical word tells.
"""

import sys
from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.model import Block, Document
from pragsum.outline.labels import ITEM
from pragsum.outline.model import STATEMENT_KINDS, STATEMENTS, Kind, Label
from pragsum.outline.vocabulary import count_typical_words

# The narrative has the highlights, letters and reviews. Formalities are notices and directories.
Name = Literal[
    "narrative", "risks", "governance", "remuneration", "audit_report", "income_statement",
    "balance_sheet", "cash_flow", "other_statement", "notes", "formalities",
]  # fmt: skip
Scores = NDArray[np.float64]
_NAMES: tuple[Name, ...] = get_args(Name)
_COLUMN: dict[str, int] = {name: column for column, name in enumerate(_NAMES)}
_STATEMENT_COLUMNS = [_COLUMN[name] for name in STATEMENTS]
_CHAPTER_OF_KIND: dict[Kind | None, Name] = {
    "auditor": "audit_report", "supervisory": "governance", "board": "governance",
    "comprehensive_income": "income_statement", "notice": "formalities", "reference": "formalities",
}  # fmt: skip

# In characters: a heading starts a new stretch after the first length, any block after the second.
_SHORTEST_STRETCH, _LONGEST_STRETCH = 600, 2_500
_SHORTEST_PROSE = 150
# So many titles with less text than this under each are a list or a navigation bar.
_LISTED_TITLES, _LISTED_TEXT = 3, 60
# A shorter document changes its chapter more often for its length.
_USUAL_LENGTH = 60_000

_TITLE_SCORE, _LARGE_TITLE_SCORE, _LETTER_SCORE, _ITEM_SCORE = 6, 9, 12, 20
# For 1,000 characters: the most that words can tell against a chapter, the narrative's lead as
# the chapter of the most varied words, a title's say in its scope, and a statement's loss by prose.
_MOST_BY_WORDS, _NARRATIVE_LEAD, _IN_SCOPE, _PROSE_IN_STATEMENT = 5.0, 1.5, 5.0, 9.0
# Any chapter may have a table on any subject.
_TABLE_WEIGHT = 0.25
_TABLE_IN_STATEMENT = 4.0
_USUAL_CHANGE, _UNTITLED_CHANGE, _MID_TEXT_CHANGE = 8, 10, 4
_WORDS_OF_A_TITLE = 2
_NEVER = 1_000
# What an untitled start costs beyond the usual. A statement often loses its title.
_UNTITLED_EXTRA = {"audit_report": 5, "formalities": _NEVER} | dict.fromkeys(STATEMENTS, -5)
_FRONT_CHAPTERS = ("narrative", "risks", "governance", "remuneration")
# Later entries override earlier ones.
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
# The items of a Form 10-K or 20-F from this one on may have the accounts bound in after them.
_FIRST_ITEM_WITH_ACCOUNTS = 8


class Chapter(NamedTuple):
    name: Name
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class _Stretches:
    # Each one's first block, and then the number of blocks.
    edges: list[int]
    # In thousands of characters.
    sizes: Scores
    prose: Scores
    rows: Scores


def chapter_of(kind: Kind | None) -> Name:
    """The chapter that a kind of title belongs in."""
    return kind if kind in _NAMES else _CHAPTER_OF_KIND.get(kind, "narrative")  # type: ignore[return-value]


def find_chapters(document: Document, labels: dict[int, Label], starts: list[int]) -> list[Chapter]:
    blocks = document.blocks
    titles = {
        index: label.kind or "letter"
        for index, label in labels.items()
        if label.kind not in (None, "contents", "disclaimer") or label.is_salutation
    }
    listed = _listed_titles(titles, blocks, starts)
    introductions = _introductions(blocks, titles, listed, starts)
    titles |= introductions
    stretches = _cut(blocks, titles, starts)
    edges = stretches.edges
    counts = count_typical_words(document, _NAMES, [starts[edge] for edge in edges[:-1]])
    first_of_notes = bisect_left(edges, _start_of_notes(titles, listed))
    scores = _word_scores(counts, stretches, first_of_notes)
    for first, last in _title_scopes(blocks, titles, introductions):
        rows = slice(bisect_left(edges, first), bisect_left(edges, last))
        scores[rows, _COLUMN[chapter_of(titles[first])]] += _IN_SCOPE * stretches.sizes[rows]
    entry_costs = _untitled_entry_costs(blocks, edges, first_of_notes)
    for index, kind in titles.items():
        row, column = bisect_left(edges, index), _COLUMN[chapter_of(kind)]
        entry_costs[row, column] = 0
        if kind == "directors_report":
            entry_costs[row, _COLUMN["governance"]] = 0
        elif index not in listed and _is_borne_out(kind, counts[row : row + 3, column]):
            scores[row, column] += _title_score(blocks[index], kind)
    scale = min(1, starts[-1] / _USUAL_LENGTH)
    path = _best_path(scores, entry_costs, scale * _change_costs())
    firsts = [next(rows) for _, rows in groupby(range(len(path)), path.__getitem__)]
    return [
        Chapter(_NAMES[path[first]], edges[first], edges[last])
        for first, last in pairwise([*firsts, len(path)])
    ]


def _introductions(
    blocks: tuple[Block, ...], titles: dict[int, Kind], listed: set[int], starts: list[int]
) -> dict[int, Kind]:
    """Letters right under the title of a committee's report, each with that report's kind."""
    found: dict[int, Kind] = {}
    for above, index in pairwise(titles):
        kind, level = found.get(above, titles[above]), blocks[index].level
        is_under = starts[index] - starts[above + 1] < _SHORTEST_PROSE and above not in listed
        is_subordinate = level > blocks[above].level > 0 or blocks[index].text[-1] in ",:!"
        is_of_committee = kind in ("remuneration", "governance", "supervisory")
        if titles[index] == "letter" and is_of_committee and is_under and is_subordinate:
            found[index] = kind
    return found


def _start_of_notes(titles: dict[int, Kind], listed: set[int]) -> int:
    """The first title of notes that follows a statement's, or else a block beyond any report."""
    kinds = [(index, kind) for index, kind in titles.items() if index not in listed]
    return next(
        (
            n
            for (_, above), (n, kind) in pairwise(kinds)
            if kind == "notes" and above in STATEMENT_KINDS
        ),
        sys.maxsize,
    )


def _cut(blocks: tuple[Block, ...], titles: dict[int, Kind], starts: list[int]) -> _Stretches:
    edges, last_start, page = [0], 0, blocks[0].page
    for index, block in enumerate(blocks):
        length = _SHORTEST_STRETCH if block.kind == "heading" else _LONGEST_STRETCH
        if index and (starts[index] - last_start > length or index in titles or block.page != page):
            edges.append(index)
            last_start, page = starts[index], block.page
    edges.append(len(blocks))
    sizes = np.diff(starts)
    is_text = np.array([block.kind != "table_row" for block in blocks])
    prose = sizes * (is_text & (sizes > _SHORTEST_PROSE))
    by_stretch = (
        np.add.reduceat(np.stack([sizes, prose, sizes * ~is_text]), edges[:-1], axis=1) / 1000
    )
    return _Stretches(edges, *by_stretch)


def _word_scores(counts: Scores, stretches: _Stretches, first_of_notes: int) -> Scores:
    sizes, prose, rows = stretches.sizes[:, None], stretches.prose[:, None], stretches.rows[:, None]
    scores = counts.copy()
    scores[:first_of_notes, [_COLUMN["narrative"]]] += _NARRATIVE_LEAD * prose[:first_of_notes]
    # A statement's words tell which statement a table is, but the notes and reviews use them too.
    statement_words = counts[:, _STATEMENT_COLUMNS]
    among_statements = _against_best(statement_words, 2 * sizes)
    scores[:, _STATEMENT_COLUMNS] = 0
    scores = _against_best(scores, prose + _TABLE_WEIGHT * (sizes - prose))
    scores[:, _STATEMENT_COLUMNS] = among_statements - _PROSE_IN_STATEMENT * prose
    in_tables = np.minimum(_TABLE_IN_STATEMENT * rows, statement_words.max(axis=1)[:, None] / 2)
    scores[:first_of_notes, _STATEMENT_COLUMNS] += in_tables[:first_of_notes]
    return scores


def _against_best(scores: Scores, sizes: Scores) -> Scores:
    """Each row less its best, within a bound: a word that is repeated is no new evidence."""
    bound = _MOST_BY_WORDS * sizes
    bounded: Scores = bound * np.tanh((scores - scores.max(axis=1, keepdims=True)) / (2 * bound))
    return bounded


def _title_scopes(
    blocks: tuple[Block, ...], titles: dict[int, Kind], introductions: dict[int, Kind]
) -> list[tuple[int, int]]:
    """An item's title holds up to the next item. Some others hold up to the next title."""
    items = [(index, item) for index in titles if (item := ITEM.match(blocks[index].text))]
    accounts = [index for index, kind in titles.items() if kind in ("auditor", "notes")]
    scopes = [
        (index, min([following, *(start for start in accounts if start > index)]))
        for (index, item), (following, _) in pairwise(items)
        if int(item[1]) < _FIRST_ITEM_WITH_ACCOUNTS and titles[index] != "other"
    ]
    # The exhibits after a form's accounts are contracts and plans on any subject.
    return scopes + [
        (index, following)
        for index, following in pairwise([*titles, len(blocks)])
        if index in introductions or (items and titles[index] == "notice" and index > items[-1][0])
    ]


def _untitled_entry_costs(
    blocks: tuple[Block, ...], edges: list[int], first_of_notes: int
) -> Scores:
    is_break = np.array(
        [blocks[n].kind == "heading" or blocks[n].page != blocks[n - 1].page for n in edges[:-1]]
    )
    costs = np.tile(_UNTITLED_CHANGE + _MID_TEXT_CHANGE * ~is_break[:, None], len(_NAMES))
    for name, cost in _UNTITLED_EXTRA.items():
        costs[:, _COLUMN[name]] += cost
    costs[first_of_notes:, _COLUMN["narrative"]] += _NEVER
    return costs.astype(np.float64)


def _listed_titles(
    titles: dict[int, Kind], blocks: tuple[Block, ...], starts: list[int]
) -> set[int]:
    indexes = list(titles)
    is_apart = (starts[b] - starts[a + 1] > _LISTED_TEXT for a, b in pairwise(indexes))
    numbered = zip(accumulate(is_apart, initial=0), indexes, strict=False)
    listed: set[int] = set()
    for _, members in groupby(numbered, lambda member: member[0]):
        run = [index for _, index in members if not ITEM.match(blocks[index].text)]
        if len({chapter_of(titles[index]) for index in run}) >= _LISTED_TITLES:
            # A heading at the end of the list may head the text below it.
            listed.update(run[:-1] if blocks[run[-1]].kind == "heading" else run)
    return listed


def _is_borne_out(kind: Kind, counts_below: Scores) -> bool:
    """The text of an overseer's report is never quoted, so more than its title must show it."""
    return kind not in ("auditor", "supervisory") or counts_below.sum() > _WORDS_OF_A_TITLE


def _title_score(block: Block, kind: Kind) -> float:
    if ITEM.match(block.text):
        return _ITEM_SCORE
    if kind in ("letter", "chief"):
        return _LETTER_SCORE
    is_large = 0 < block.level <= 2 or kind in STATEMENT_KINDS
    return _LARGE_TITLE_SCORE if is_large else _TITLE_SCORE


def _change_costs() -> Scores:
    """From the row's chapter to the column's."""
    costs = np.full((len(_NAMES), len(_NAMES)), float(_USUAL_CHANGE))
    for sources, targets, cost in _CHANGE_COSTS:
        costs[np.ix_([_COLUMN[name] for name in sources], [_COLUMN[n] for n in targets])] = cost
    return costs


def _best_path(scores: Scores, entry_costs: Scores, change_costs: Scores) -> list[int]:
    """Viterbi's algorithm. A report starts as if after its narrative."""
    costs = (change_costs + entry_costs[:, None, :]) * ~np.eye(len(_NAMES), dtype=bool)
    # By stretch, chapter and chapter before.
    gains = (scores[:, None, :] - costs).transpose(0, 2, 1).copy()
    best = np.where(np.arange(len(_NAMES)) == _COLUMN["narrative"], 0.0, -np.inf)
    for gain in gains:
        gain += best
        best = np.maximum.reduce(gain, axis=1)
    path = [int(best.argmax())]
    for before in gains.argmax(axis=2)[:0:-1].tolist():
        path.append(before[path[-1]])
    return path[::-1]
