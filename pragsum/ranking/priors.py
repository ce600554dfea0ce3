"""What a report's own titles say about where its summary is, beside what the network says.

The network learned from British reports that have a letter. The less a report is like them, the
more its titles count, as in another language.
"""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from pragsum.documents.model import Document
from pragsum.outline import outline_of
from pragsum.ranking.lexicon import AMOUNTS, Words
from pragsum.ranking.model import HEADS
from pragsum.ranking.sections import LETTERS, NEVER_QUOTED, Role
from pragsum.ranking.units import Unit
from pragsum.retrieval.prototype import PIVOT_LANGUAGE
from pragsum.retrieval.vectors import Vectors

# For each role: the prior for each of the network's heads at the start of such text, and the
# number of characters over which it halves.
_PRIORS: dict[Role | None, tuple[tuple[float, float, float], int]] = {
    "highlights": ((0.6, 0, 0), 2_000),
    "letter": ((0, 0.8, 0), 12_000),
    "chief": ((0, 0.3, 0.7), 12_000),
    "results": ((0, 0.1, 0.3), 2_000),
    "outlook": ((0, 0.1, 0.3), 1_500),
}
# Titles are surer where the format marks its headings than in plain text.
_TRUST, _TRUST_IN_HEADINGS = 0.1, 0.35
_TRUST_WHERE_UNFAMILIAR = 0.8
_WITHOUT_NEWS = 0.5
# A letter so many characters after the first introduces a part of the report, not the year.
_LETTERS_APART = 50_000
_FEW_WORDS = 150
_ASIDE = 0.5
_PADDING = 0.4
# In plain text, a section may have ended unseen after so many characters.
_NEAR_TITLE = 800
_LAST_RESORT = 0.1


def weigh_titles(
    document: Document, units: Sequence[Unit], words: Words, chances: Vectors
) -> Vectors:
    has_letter = outline_of(document).has_letter
    if document.language != PIVOT_LANGUAGE:
        trust = _TRUST_WHERE_UNFAMILIAR
    else:
        trust = _TRUST_IN_HEADINGS if any(unit.section.level for unit in units) else _TRUST
    priors = _priors(units)
    # Within a titled part, the network and the figures tell the better lines from the worse.
    priors *= 0.8 + 0.2 * np.sqrt(chances.max(axis=1, keepdims=True))
    is_account = np.array([unit.section.role in ("review", "results") for unit in units])
    priors[is_account] *= _WITHOUT_NEWS + (1 - _WITHOUT_NEWS) * news(words)[is_account, None]
    is_remark = np.array([u.section.role == "highlights" and u.kind != "list_item" for u in units])
    priors[is_remark & (words.has(*AMOUNTS) == 0)] *= _WITHOUT_NEWS**2
    mixed: Vectors = (1 - trust) * chances + trust * priors
    # A text of a few lines is all to the point.
    mixed[:, 1] = np.maximum(mixed[:, 1], min(1, _FEW_WORDS / words.counts.sum()) ** 2)
    weights = np.array([[_section_weight(unit)] for unit in units], np.float32)
    if has_letter and any(unit.section.level for unit in units):
        weights[_is_padding(units)] *= _PADDING
    return mixed * weights


def news(words: Words) -> Vectors:
    """From 0 to 1, how far each unit reports a change in the company's results."""
    parts = words.has("change") + words.has(*AMOUNTS) + words.has("revenue", "profit", "dividend")
    return np.asarray(np.maximum(parts - 1, 0) / 2, np.float32)


def _section_weight(unit: Unit) -> float:
    """Accounts, governance and risks are quoted only where there is little else."""
    section = unit.section
    if section.role in NEVER_QUOTED:
        return 0
    if section.role == "formal" and section.level:
        return _LAST_RESORT
    is_sure = section.level > 0 or unit.depth < _NEAR_TITLE
    return _ASIDE if is_sure and section.role in ("formal", "other") else 1


def _is_padding(units: Sequence[Unit]) -> list[bool]:
    """Descriptions of the business after the last letter, which would only fill up a short one."""
    last = max((unit.block for unit in units if unit.section.role in LETTERS), default=math.inf)
    return [unit.block > last and unit.section.role in ("business", None) for unit in units]


def _priors(units: Sequence[Unit]) -> Vectors:
    priors = np.zeros((len(units), len(HEADS)), np.float32)
    read: Counter[Role | None] = Counter()
    first_letter = next((u.section.offset for u in units if u.section.role in LETTERS), 0)
    for index, unit in enumerate(units):
        role = unit.section.role
        if role in LETTERS and unit.section.offset > first_letter + _LETTERS_APART:
            continue
        if role in _PRIORS and unit.kind != "table_row":
            heads, half = _PRIORS[role]
            fading = 1 / (1 + (read[role] / half) ** 2)
            priors[index] = [head * fading for head in heads]
            read[role] += len(unit.text)
    return priors
