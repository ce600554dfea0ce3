"""The trained networks, run with NumPy alone."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from pragsum.retrieval.vectors import Vectors
from pragsum.topics.features import Features, describe
from pragsum.topics.model import ROLES_OF, Role
from pragsum.topics.reading import Reading
from pragsum.topics.vocabulary import Bags, Vocabulary

WEIGHTS_FILE = Path(__file__).with_name("weights.safetensors")
# The outputs: a sentence's role, whether it reaches each grade, whether it states a fact that a
# reader must know, and whether it leans on another.
GRADES = 3
OUTPUTS = len(Role) + GRADES + 2
# What each adds to a sentence's worth: on topic, good, the best on a must, and any on a must.
_WORTH = np.array([0.05, 0.25, 0.4, 0.3], np.float32)
# Only so many sentences, the best by the first network, are worth the others' time.
_SECOND_LOOK = 500

Weights = dict[str, Vectors]


class Scores(NamedTuple):
    """For each sentence, numbers from 0 to 1."""

    # What it is worth in each `Role`.
    worth: Vectors
    # The chance that it can't be understood without the sentence before.
    leaning: Vectors


class Network:
    """A few networks that were trained apart, whose scores are averaged.

    One alone is erratic on reports unlike those that it learned from.
    """

    def __init__(self, weights: Weights) -> None:
        rarities, prototypes = (weights[n].astype(np.float32) for n in ("rarities", "prototypes"))
        self.vocabulary = Vocabulary(weights["hashes"].astype(np.uint32), rarities, prototypes)
        self._members: dict[str, Weights] = defaultdict(dict)
        for name, values in weights.items():
            number, _, part = name.partition("/")
            if part:
                self._members[number][part] = values.astype(np.float32)

    def score(self, reading: Reading) -> Scores:
        return self.predict(describe(reading, self.vocabulary))

    def predict(self, features: Features) -> Scores:
        first, *others = (self._members[number] for number in sorted(self._members))
        scores = predict_by(first, features)
        best = np.sort(np.argsort(-scores.worth.sum(axis=1), kind="stable")[:_SECOND_LOOK])
        chosen = features.take(best)
        opinions = [predict_by(member, chosen) for member in others]
        for values, more in zip(scores, zip(*opinions, strict=True), strict=False):
            values[best] = (values[best] + sum(more)) / len(self._members)
        return scores


def predict_by(weights: Weights, features: Features) -> Scores:
    inputs = dict(features.groups)
    if features.bags:
        terms, title_terms, under = features.bags
        inputs["terms"] = _sum_bags(weights["term_vectors"], terms)
        inputs["title_terms"] = _sum_bags(weights["title_vectors"], title_terms)[under]
    state = sum(rows @ weights[f"entry.{name}"] for name, rows in inputs.items())
    towers, width, _ = weights["hidden"].shape
    state = np.maximum(state, 0).reshape(-1, towers, width).transpose(1, 0, 2)
    state = np.maximum(state @ weights["hidden"] + weights["hidden_bias"], 0)
    outputs = (state @ weights["output"] + weights["output_bias"]).mean(axis=0)
    odds = np.exp(outputs[:, : len(Role)].clip(-30, 30))
    chances = np.tanh(outputs[:, len(Role) :] / 2) / 2 + 0.5
    worth = odds / odds.sum(axis=1, keepdims=True) * (chances[:, :-1] @ _WORTH)[:, None]
    return Scores(worth, chances[:, -1])


def on_topic(worth: Vectors, topic: int) -> Vectors:
    """Each sentence's worth in all the roles of a topic."""
    total: Vectors = worth[:, ROLES_OF[topic]].sum(axis=1)
    return total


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
