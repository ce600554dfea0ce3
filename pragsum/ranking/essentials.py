"""The lines that even the shortest summary must have: result, dividend and outlook."""

from collections.abc import Sequence

import numpy as np

from pragsum.ranking.lexicon import Words
from pragsum.ranking.lines import Line
from pragsum.ranking.units import Unit
from pragsum.retrieval.vectors import Vectors

_COMFORTABLE_WORDS = 30
_WEAKEST = 0.12
_LEANING = 0.4


def topic_scores(units: Sequence[Unit], words: Words, worth: Vectors, gist: Vectors) -> Vectors:
    """How well each unit states the profit, the revenue, the dividend and the outlook."""

    def has(*signs: str) -> Vectors:
        return np.minimum(sum(words.sign(sign) for sign in signs), 1, dtype=np.float32)

    money, amount = has("money", "amount"), has("money", "amount", "percent")
    stated = (money + amount) / 2 * (1 + has("change", "year") / 2) * (1 + gist)
    past = 1 - has("outlook") / 2
    profit = has("profit") * stated * past * (1 + has("revenue") / 4) * (1 - has("dividend") / 2)
    revenue = has("revenue") * stated * past
    dividend = has("dividend") * (0.3 + stated)
    looks_ahead = np.minimum(words.sign("outlook"), 2) / 2
    outlook = looks_ahead * (1 + _under_outlook_title(units)) * (1 + has("revenue", "profit") / 3)
    outlook *= (1 - has("thanks")) * (1 - has("dividend"))
    brevity = np.minimum(_COMFORTABLE_WORDS / words.counts, 1) ** 0.7
    scores = np.stack([profit, revenue, dividend, outlook], axis=1)
    return (scores * (np.sqrt(worth) * brevity)[:, None]).astype(np.float32)


def _under_outlook_title(units: Sequence[Unit]) -> Vectors:
    under = np.zeros(len(units), np.float32)
    is_under = False
    for index, unit in enumerate(units):
        if unit.kind == "heading":
            is_under = unit.label.role == "outlook"
        under[index] = 2 * is_under
    return under


def choose_essentials(lines: Sequence[Line], scores: Vectors, limit: int) -> set[int]:
    """Unit indexes: for each topic its best line that fits, unless one chosen covers it."""
    candidates = [line for line in lines if line.form in ("sentence", "item", "figure")]
    chosen: set[int] = set()
    for topic in scores.T:
        rated = [
            (float(topic[line.index]) * (_LEANING if line.leans else 1), line)
            for line in candidates
            if topic[line.index] > 0 and (line.words <= limit or line.index in chosen)
        ]
        best, line = max(rated, key=lambda pair: pair[0], default=(0.0, None))
        if line and best > _WEAKEST and not any(topic[index] > best / 2 for index in chosen):
            chosen.add(line.index)
            limit -= line.words
    return chosen
