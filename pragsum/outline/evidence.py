"""Cuts a report into short stretches, and scores each for each chapter by its title and words.

A score of 1 is about what one typical word tells.
"""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.model import Block, Document
from pragsum.outline.labels import ITEM
from pragsum.outline.model import CHAPTER_OF_KIND, CHAPTERS, STATEMENT_KINDS, STATEMENTS, Kind
from pragsum.outline.titles import Titles
from pragsum.outline.vocabulary import count_typical_words

# A row for each stretch, and a column for each chapter.
Scores = NDArray[np.float64]
COLUMN: dict[str, int] = {name: column for column, name in enumerate(CHAPTERS)}
_STATEMENT_COLUMNS = [COLUMN[name] for name in STATEMENTS]

# In characters: a heading starts a new stretch after the first length, any block after the second.
_SHORTEST_STRETCH, _LONGEST_STRETCH = 600, 2_500
_SHORTEST_PROSE = 150
_TITLE_SCORE, _LARGE_TITLE_SCORE, _LETTER_SCORE, _ITEM_SCORE = 6, 9, 12, 20
_WORDS_OF_A_TITLE = 2
# Any chapter may have a table on any subject, so a table's words count for less.
_TABLE_WEIGHT = 0.25

# These are for 1,000 characters.
_MOST_BY_WORDS = 5.0
# The narrative's words are too varied to list, so it starts ahead.
_NARRATIVE_LEAD = 1.5
_IN_SCOPE = 5.0
_TABLE_IN_STATEMENT = 4.0
_PROSE_IN_STATEMENT = 9.0


@dataclass(frozen=True, slots=True)
class Stretches:
    # Each one's first block, and then the number of blocks.
    edges: list[int]
    # In thousands of characters: all its text, its prose and its table rows.
    sizes: NDArray[np.float64]
    prose: NDArray[np.float64]
    rows: NDArray[np.float64]

    def at(self, block: int) -> int:
        """The first stretch that starts at or after the block."""
        return bisect_left(self.edges, block)


def cut_stretches(
    blocks: tuple[Block, ...], titles: dict[int, Kind], starts: list[int]
) -> Stretches:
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
    return Stretches(edges, *by_stretch)


def score_stretches(
    document: Document, titles: Titles, stretches: Stretches, starts: list[int]
) -> Scores:
    offsets = [starts[edge] for edge in stretches.edges[:-1]]
    counts = count_typical_words(document, CHAPTERS, offsets)
    scores = _word_scores(counts, stretches, stretches.at(titles.start_of_notes))
    for first, last in titles.scopes:
        rows = slice(stretches.at(first), stretches.at(last))
        column = COLUMN[CHAPTER_OF_KIND[titles.kinds[first]]]
        scores[rows, column] += _IN_SCOPE * stretches.sizes[rows]
    for index, kind in titles.kinds.items():
        row, column = stretches.at(index), COLUMN[CHAPTER_OF_KIND[kind]]
        is_telling = kind != "directors_report" and index not in titles.listed
        if is_telling and _is_borne_out(kind, counts[row : row + 3, column]):
            scores[row, column] += _title_score(document.blocks[index], kind)
    return scores


def _word_scores(counts: Scores, stretches: Stretches, first_of_notes: int) -> Scores:
    sizes, prose, rows = stretches.sizes[:, None], stretches.prose[:, None], stretches.rows[:, None]
    scores = counts.copy()
    scores[:first_of_notes, [COLUMN["narrative"]]] += _NARRATIVE_LEAD * prose[:first_of_notes]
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
