"""The trained network, run with NumPy alone."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from pragsum.retrieval.vectors import Vectors
from pragsum.topics.features import Features, describe
from pragsum.topics.model import TOPICS
from pragsum.topics.reading import Reading
from pragsum.topics.vocabulary import Bags, Vocabulary

WEIGHTS_FILE = Path(__file__).with_name("weights.safetensors")
# The outputs: a sentence's topic, whether it reaches each grade, and whether it leans on another.
GRADES = 3
OUTPUTS = len(TOPICS) + GRADES + 1
# What reaching each grade adds to a sentence's worth: on topic, good, and a must.
_WORTH = np.array([0.05, 0.35, 0.6], np.float32)


@dataclass(frozen=True, slots=True)
class Scores:
    """For each sentence, numbers from 0 to 1."""

    # What it is worth on each of `TOPICS`.
    worth: Vectors
    # The chance that it can't be understood without the sentence before.
    leaning: Vectors


class Network:
    """A few small networks side by side, whose outputs are averaged."""

    def __init__(self, weights: dict[str, Vectors]) -> None:
        hashes = weights["hashes"].astype(np.uint32)
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}
        self.vocabulary = Vocabulary(hashes, self._weights["rarities"], self._weights["prototypes"])

    def score(self, reading: Reading) -> Scores:
        return self.predict(describe(reading, self.vocabulary))

    def predict(self, features: Features) -> Scores:
        weights, inputs = self._weights, dict(features.groups)
        if features.bags:
            terms, title_terms, under = features.bags
            inputs["terms"] = _sum_bags(weights["term_vectors"], terms)
            inputs["title_terms"] = _sum_bags(weights["title_vectors"], title_terms)[under]
        state = sum(rows @ weights[f"entry.{name}"] for name, rows in inputs.items())
        members, width, _ = weights["hidden"].shape
        state = np.maximum(state, 0).reshape(-1, members, width).transpose(1, 0, 2)
        state = np.maximum(state @ weights["hidden"] + weights["hidden_bias"], 0)
        outputs = (state @ weights["output"] + weights["output_bias"]).mean(axis=0)
        topics = np.exp(outputs[:, : len(TOPICS)].clip(-30, 30))
        chances = np.tanh(outputs[:, len(TOPICS) :] / 2) / 2 + 0.5
        worth = topics / topics.sum(axis=1, keepdims=True) * (chances[:, :GRADES] @ _WORTH)[:, None]
        return Scores(worth, chances[:, GRADES])


def _sum_bags(vectors: Vectors, bags: Bags) -> Vectors:
    """Divided by the root of the bag's size, so that a long sentence doesn't shout."""
    running = np.zeros((len(bags.rows) + 1, vectors.shape[1]), np.float32)
    np.cumsum(vectors.take(bags.rows, axis=0), axis=0, out=running[1:])
    ends = np.cumsum(bags.counts)
    sums = running[ends] - running[ends - bags.counts]
    return np.asarray(sums / np.sqrt(bags.counts.clip(1))[:, None], np.float32)


@cache
def load_network() -> Network:
    return Network(load_file(WEIGHTS_FILE))
