"""The trained ranker, run with NumPy alone."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from pragsum.errors import UsageError
from pragsum.models.layout import EMBEDDER_FOLDER, PROTOTYPES_FILE, RANKER_FILE
from pragsum.ranking.features import FEATURES
from pragsum.ranking.lexicon import Lexicon, Words
from pragsum.retrieval.prototype import Prototypes
from pragsum.retrieval.static import StaticEmbedder
from pragsum.retrieval.vectors import Vectors

DILATIONS = (1, 2, 4, 8, 16, 32, 64, 1)
# The network gives each unit's chance of being quoted by a reference of each kind. In annual
# reports these are the highlights, the chair's letter and the chief executive's review.
HEADS = ("shortest", "middle", "longest")


class Reader:
    """The frozen part of a ranker: its embedder and prototypes."""

    def __init__(self, folder: Path) -> None:
        self.embedder = StaticEmbedder(folder / EMBEDDER_FOLDER)
        self._prototypes = Prototypes.load(folder / PROTOTYPES_FILE)
        self._lexicons: dict[str | None, Lexicon] = {}

    def look_up(self, texts: Sequence[str], language: str | None) -> Words:
        if language not in self._lexicons:
            prototype = self._prototypes.for_language(language)
            self._lexicons[language] = Lexicon(self.embedder, prototype, language)
        return self._lexicons[language].look_up(texts)


class Ranker:
    def __init__(self, reader: Reader, weights: dict[str, Vectors]) -> None:
        self.reader = reader
        self._weights = weights

    def predict(self, features: Vectors) -> Vectors:
        """A row for each unit, with a number from 0 to 1 for each of `HEADS`."""
        state = np.maximum(self._linear("entry", features), 0)
        length, width = state.shape
        for layer, dilation in enumerate(DILATIONS):
            window = np.zeros((length, 3, width), np.float32)
            window[dilation:, 0] = state[:-dilation]
            window[:, 1] = state
            window[:-dilation, 2] = state[dilation:]
            mixed = self._linear(f"layers.{layer}", window.reshape(length, -1))
            state += mixed[:, :width] * _sigmoid(mixed[:, width:])
        return _sigmoid(self._linear("heads", state))

    def _linear(self, name: str, rows: Vectors) -> Vectors:
        result: Vectors = rows @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        return result


def _sigmoid(values: Vectors) -> Vectors:
    result: Vectors = np.tanh(values * 0.5) * 0.5 + 0.5
    return result


def load_weights(folder: Path) -> dict[str, Vectors]:
    path = folder / RANKER_FILE
    weights = load_file(path) if path.is_file() else {}
    if "entry.weight" not in weights or weights["entry.weight"].shape[1] != FEATURES:
        raise UsageError(
            f"{path} is missing, or was made by another version of pragsum. Train the ranker again."
        )
    return weights


@lru_cache(maxsize=2)
def load_reader(folder: Path) -> Reader:
    return Reader(folder)


def load_ranker(folder: Path) -> Ranker:
    weights = load_weights(folder)
    return Ranker(load_reader(folder), weights)
