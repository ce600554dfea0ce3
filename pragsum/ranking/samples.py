"""Reports made ready for training, kept on disk so that a corpus of any size fits in memory."""

import os
from collections.abc import Sequence
from typing import IO, NamedTuple

import numpy as np

from pragsum.documents.model import Document
from pragsum.ranking.features import FEATURES, POSITION, WORDING, describe_units
from pragsum.ranking.lexicon import MEANING_DIMENSIONS
from pragsum.ranking.model import HEADS, Reader
from pragsum.ranking.targets import unit_targets
from pragsum.ranking.units import read_units
from pragsum.retrieval.vectors import Vectors

_COLUMNS = FEATURES + len(HEADS) + 1
# A unit weighs as its words do, up to a limit; a report of common length weighs about 1.
_HEAVIEST_UNIT = 50
_REPORT_WORDS = 10_000
_HIDE_WORDING = 0.15
_HIDE_POSITION = 0.15
_DROPOUT = 0.25


class Sample(NamedTuple):
    features: Vectors
    targets: Vectors
    weights: Vectors


def make_sample(reader: Reader, document: Document, references: Sequence[str]) -> Sample | None:
    """None where the report or its references have no text."""
    units = read_units(document)
    references = [reference for reference in references if reference.strip()]
    if not units or not references:
        return None
    words = reader.look_up([unit.text for unit in units], document.language)
    targets = unit_targets(words, reader.look_up(references, document.language))
    weights = (words.counts.clip(max=_HEAVIEST_UNIT) / _REPORT_WORDS).astype(np.float32)
    return Sample(describe_units(units, words), targets, weights)


class SampleFile:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._places: list[tuple[int, int]] = []

    def __len__(self) -> int:
        return len(self._places)

    def append(self, sample: Sample) -> None:
        data = np.column_stack(sample).astype(np.float16).tobytes()
        self._places.append((self._file.seek(0, os.SEEK_END), len(data)))
        self._file.write(data)

    def __getitem__(self, index: int) -> Sample:
        start, size = self._places[index]
        self._file.seek(start)
        rows = np.frombuffer(self._file.read(size), np.float16).reshape(-1, _COLUMNS)
        table = rows.astype(np.float32)
        return Sample(table[:, :FEATURES], table[:, FEATURES:-1], table[:, -1])


def augment(sample: Sample, random: np.random.Generator) -> Sample:
    """Hides wording or position at times, for reports in other languages and other orders."""
    if random.random() < _HIDE_POSITION:
        turn = random.integers(len(sample.weights))
        sample = Sample(*(np.roll(part, turn, axis=0) for part in sample))
        sample.features[:, POSITION] = 0
    if random.random() < _HIDE_WORDING:
        sample.features[:, WORDING] = 0
    else:
        # So that the network can't learn the training reports by heart.
        meaning = sample.features[:, :MEANING_DIMENSIONS]
        meaning *= (random.random(MEANING_DIMENSIONS) > _DROPOUT) / np.float32(1 - _DROPOUT)
        sample.features[random.random(len(meaning)) < _DROPOUT, WORDING] = 0
    return sample
