"""The network's input: a row of numbers for each unit."""

from collections.abc import Sequence
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.model import BlockKind
from pragsum.ranking.lexicon import MEANING_DIMENSIONS, SIGNS, Words
from pragsum.ranking.sections import ROLES, Role
from pragsum.ranking.units import Unit
from pragsum.retrieval.vectors import Vectors, unit_rows

_KINDS = {kind: code for code, kind in enumerate(get_args(BlockKind))}
_ROLES = {role: code for code, role in enumerate((*ROLES, None))}
# Characters into the report, and into a section, around which a position feature turns on.
_OFFSETS = np.array([1_000, 3_000, 8_000, 20_000, 50_000, 120_000], np.float32)
_DEPTHS = np.array([300, 2_000, 6_000, 15_000], np.float32)
_LAYOUT_FEATURES = 9
_LANDMARKS: tuple[Role, ...] = ("highlights", "letter", "chief", "review")
_LANDMARK_REACH = 4_000

# Training hides each of these groups of columns at times, so that the network can do without it.
WORDING = slice(0, MEANING_DIMENSIONS + 2)
POSITION = slice(WORDING.stop, WORDING.stop + len(_OFFSETS) + 1)
FEATURES = (
    POSITION.stop + len(_DEPTHS) + len(_KINDS) + 2 * len(_ROLES) + _LAYOUT_FEATURES
    + 2 * len(SIGNS) + 2 * len(_LANDMARKS) + 3
)  # fmt: skip


def describe_units(units: Sequence[Unit], words: Words) -> Vectors:
    table = np.array(
        [
            (
                unit.section.offset + unit.depth,
                unit.depth,
                _KINDS[unit.kind],
                _ROLES[unit.section.role],
                _ROLES[unit.title_role],
                unit.start == 0,
                unit.text[-1] in ".!?”»",
                unit.text[-1] == ":",
                unit.text[0].islower(),
                unit.text.isupper(),
                unit.text.istitle(),
                unit.label.is_salutation,
                unit.label.is_sign_off,
                unit.label.is_signature,
            )
            for unit in units
        ],
        np.int64,
    )
    offsets, depths, kinds, sections, titles = table[:, :5].T
    counts = words.counts[:, None]
    meaning = unit_rows(words.meaning)
    present = np.ones(len(units))
    columns = [
        # The report's mean vector shows only its industry and its language, so it is subtracted.
        (meaning - meaning.mean(axis=0)) * 4,
        _standardized(words.similarity / (np.linalg.norm(words.meaning, axis=1) + 1e-6)),
        present,
        _OFFSETS / (_OFFSETS + offsets[:, None]) * 2 - 1,
        present,
        _DEPTHS / (_DEPTHS + depths[:, None]),
        np.eye(len(_KINDS))[kinds],
        np.eye(len(_ROLES))[sections],
        np.eye(len(_ROLES))[titles] * 2,
        *(_nearness(offsets, offsets[titles == _ROLES[role]]) for role in _LANDMARKS),
        table[:, 5:],
        np.minimum(words.signs, 1),
        np.sqrt(words.signs / counts),
        np.log(counts) / 2 - 1,
        _repetition(words, 2),
        _repetition(words, 5),
    ]
    return np.concatenate(
        [column.reshape(len(units), -1) for column in columns], axis=1, dtype=np.float32
    )


def _standardized(values: Vectors) -> Vectors:
    scaled: Vectors = (values - values.mean()) / (values.std() + 1e-6)
    return scaled.clip(-4, 4)


def _nearness(offsets: NDArray[np.int64], titles: NDArray[np.int64]) -> NDArray[np.float64]:
    """How near each unit is to the last title of one role, and to the next."""
    places = np.searchsorted(titles, offsets, "right")
    bounds = np.concatenate([[-np.inf], titles, [np.inf]])
    distances = np.stack([offsets - bounds[places], bounds[places + 1] - offsets], axis=1)
    nearness: NDArray[np.float64] = _LANDMARK_REACH / (_LANDMARK_REACH + distances)
    return nearness


def _repetition(words: Words, length: int) -> Vectors:
    """How much of each unit's phrasing is repeated: a report repeats what matters to it."""
    _, phrase, occurrences = np.unique(
        words.phrases(length), return_inverse=True, return_counts=True
    )
    return words.mean_by_text(np.log(occurrences.clip(max=8))[phrase])
