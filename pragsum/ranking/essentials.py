"""The lines that even the shortest summary must have: result, dividend and outlook."""

from collections.abc import Sequence

import numpy as np

from pragsum.documents.model import Document
from pragsum.ranking.cues import ESSENTIALS, cues_of
from pragsum.ranking.lexicon import AMOUNTS, Words
from pragsum.ranking.lines import Line
from pragsum.ranking.units import Unit
from pragsum.retrieval.vectors import Vectors

_COMFORTABLE_WORDS = 30
# A report states the whole before the parts, so each earlier statement on a topic counts against.
_EACH_EARLIER = 0.12
_TELLING_PHRASE = 2.0
_NEXT_YEAR = 1.6
_PARTIAL = 0.55
_LEANING = 0.6
_WEAKEST = 0.3
# A chosen line covers another topic too, if it scores this share of that topic's best.
_COVERED = 0.6


def topic_scores(units: Sequence[Unit], words: Words, worth: Vectors) -> Vectors:
    """How well each unit states each of `ESSENTIALS`. `worth` is from 0 to 1."""
    has = words.has
    is_prose = np.array([unit.kind != "table_row" for unit in units])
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
    scores *= (np.sqrt(worth) * is_prose)[:, None]
    results = scores[:, :2]
    earlier = np.cumsum(results > 0.5 * results.max(axis=0), axis=0)
    results /= 1 + _EACH_EARLIER * earlier.clip(1, 8)
    brevity = np.minimum(_COMFORTABLE_WORDS / words.counts, 1) ** 0.6
    return (scores * brevity[:, None]).astype(np.float32)


def _under_outlook_title(units: Sequence[Unit]) -> Vectors:
    under = []
    is_under = False
    for unit in units:
        if unit.kind == "heading":
            is_under = unit.label.role == "outlook"
        under.append(is_under)
    return np.array(under, np.float32)


def choose_essentials(
    lines: Sequence[Line], scores: Vectors, limit: int, document: Document
) -> set[int]:
    """Unit indexes: for each topic its best line that fits, unless one already chosen covers it."""
    candidates = [line for line in lines if line.form in ("sentence", "point")]
    next_year = str(document.fiscal_year + 1) if document.fiscal_year else None
    cues = cues_of(document.language)
    chosen: set[int] = set()
    for name, phrase, topic in zip(ESSENTIALS, cues.essentials, scores.T.tolist(), strict=True):
        rated = {}
        lowest = max((topic[line.index] for line in candidates), default=0) / 5
        for line in candidates:
            if (score := topic[line.index]) > lowest and (
                line.words <= limit or line.index in chosen
            ):
                score *= _TELLING_PHRASE if phrase.search(line.folded) else 1
                if name != "dividend" and cues.partial.search(line.folded):
                    score *= _PARTIAL
                if name == "outlook" and next_year and next_year in line.folded:
                    score *= _NEXT_YEAR
                rated[line.index] = score * (_LEANING if line.leans else 1), line.words
        if not rated:
            continue
        best = max(rated, key=lambda index: rated[index][0])
        score, size = rated[best]
        is_covered = any(rated[index][0] > _COVERED * score for index in chosen & rated.keys())
        if score > _WEAKEST and not is_covered:
            chosen.add(best)
            limit -= size
    return chosen
