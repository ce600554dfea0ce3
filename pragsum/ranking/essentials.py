"""The lines that even the shortest summary must have: result, dividend and outlook."""

from collections.abc import Sequence

import numpy as np

from pragsum.documents.model import Document
from pragsum.outline import outline_of
from pragsum.ranking.cues import ESSENTIALS, cues_of
from pragsum.ranking.judgments import holding_of
from pragsum.ranking.lexicon import AMOUNTS, Words
from pragsum.ranking.lines import Line
from pragsum.ranking.units import Unit
from pragsum.retrieval.vectors import Vectors

_IDEAL_WORDS = 30
# A report gives totals before segments, so a line loses this much for each earlier one like it.
_EACH_EARLIER = 0.08
_TELLING_PHRASE = 3.0
_NEXT_YEAR, _UNDATED = 1.0, 0.5
_PARTIAL = 0.5
_LEANING = 0.6
# Lines that score this many times less than the best are not considered.
_SPREAD = 10
_WEAKEST = 0.3
# A chosen line covers another topic too, if it scores this share of that topic's best.
_COVERED = 0.6


def topic_scores(units: Sequence[Unit], words: Words, worth: Vectors) -> Vectors:
    """How well each unit states each of `ESSENTIALS`. `worth` is from 0 to 1."""
    has = words.has
    is_eligible = np.array([u.kind != "table_row" and u.section.role != "other" for u in units])
    figures = np.minimum(words.sign("number") - words.sign("year"), 1) * has(*AMOUNTS)
    stated = figures * (0.6 + 0.4 * has("money", "amount")) * (1 + has("change", "year") / 2)
    past = (stated + 0.3 * has("change")) * (1 - has("outlook") / 2)
    ahead = np.minimum(words.sign("outlook"), 2) / 4 + has("outlook") / 4
    ahead = (ahead + 0.1) * (1 + _under_outlook_title(units))
    scores = np.stack(
        [
            has("profit") * past * (1 + has("revenue") / 4) * (1 - has("dividend") / 2),
            has("revenue") * past,
            has("dividend") * (0.4 + stated),
            ahead * (1 + has("revenue", "profit", "change") / 2) * (1 - has("thanks", "dividend")),
        ],
        axis=1,
    )
    scores *= (np.sqrt(worth) * is_eligible)[:, None]
    results = scores[:, :2]
    earlier = np.cumsum(results > 0.5 * results.max(axis=0), axis=0)
    results /= 1 + _EACH_EARLIER * earlier.clip(1, 8)
    brevity = np.minimum(_IDEAL_WORDS / words.counts, 1) ** 0.6
    return (scores * brevity[:, None]).astype(np.float32)


def _under_outlook_title(units: Sequence[Unit]) -> Vectors:
    under = []
    is_under = False
    for unit in units:
        if unit.kind == "heading":
            is_under = unit.title_role == "outlook"
        under.append(is_under)
    return np.array(under, np.float32)


def choose_essentials(
    lines: Sequence[Line], scores: Vectors, limit: int, document: Document
) -> set[int]:
    """Unit indexes: for each topic its best line that fits, unless one already chosen covers it."""
    candidates = {
        line.index: line
        for line in lines
        if line.form in ("sentence", "point") and not line.needs_date
    }
    chosen = {index for index, line in candidates.items() if _states_holding(line, document)}
    limit -= sum(candidates[index].words for index in chosen)
    for topic, column in enumerate(scores.T.tolist()):
        lowest = max((column[index] for index in candidates), default=0) / _SPREAD
        rated = {
            index: column[index] * _wording_factor(line, topic, document)
            for index, line in candidates.items()
            if column[index] > lowest and (line.words <= limit or index in chosen)
        }
        best = max(rated, key=rated.__getitem__, default=None)
        if best is None or rated[best] < _WEAKEST:
            continue
        if not any(rated.get(index, 0) > _COVERED * rated[best] for index in chosen):
            chosen.add(best)
            limit -= candidates[best].words
    # Where no letter introduces the company, the business overview's first sentence does.
    overview = (line for line in candidates.values() if line.unit.section.role == "business")
    first = next((line for line in overview if line.form == "sentence"), None)
    if first and first.words <= limit and not outline_of(document).has_letter:
        chosen.add(first.index)
    return chosen


def _states_holding(line: Line, document: Document) -> bool:
    """A reader must know that the report is about an investee."""
    holding = holding_of(document)
    return bool(holding and (holding.block, holding.start) == (line.unit.block, line.unit.start))


def _wording_factor(line: Line, topic: int, document: Document) -> float:
    cues, name = cues_of(document.language), ESSENTIALS[topic]
    factor = _LEANING if line.leans else 1
    if line.qualifier is not None:
        factor *= _PARTIAL
    if cues.essentials[topic].search(line.folded):
        factor *= _TELLING_PHRASE
    if name != "dividend" and cues.partial.search(line.folded):
        factor *= _PARTIAL
    if name == "outlook":
        names_next_year = document.fiscal_year and str(document.fiscal_year + 1) in line.folded
        factor *= _NEXT_YEAR if names_next_year else _UNDATED
    return factor
