"""Chooses the sentences of a brief: the best on each topic, and no fact twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.ranking.judgments import holding_of
from pragsum.retrieval.vectors import Vectors
from pragsum.text.words import count_words
from pragsum.topics.model import BUSINESS, RESULTS, RISKS, TOPICS
from pragsum.topics.network import Scores
from pragsum.topics.preferences import prefer
from pragsum.topics.quotes import Quote, find_quotes
from pragsum.topics.reading import Reading
from pragsum.topics.repeats import repeated_shares
from pragsum.topics.results import states_main_cause, states_result

_CANDIDATES = 40
# In words.
_USUAL_SENTENCE, _LONG_SENTENCE = 30, 60
_CLEAR_CAUSE = 0.2
# In worth: a topic with no better sentence is missing, and no worse sentence is quoted.
_FLOOR = 0.09
# How much a topic's appetite shrinks with each quote, for `TOPICS` and for a user's own.
_DECAY, _OWN_DECAY = (0.45, 0.88, 0.7, 0.75, 0.85), 0.6
# The network is least sure of risks, so it rates even the best of them low.
_FOR_RISKS = 2.2
# A quote's worth falls with this power of its length.
_THRIFT = 0.4
_FEWEST_WORDS_PAID = 14
# What a sentence that is brought along adds of its own worth.
_BROUGHT = 0.7
# Between these shares said before, a sentence goes from new to a repetition.
_NEW, _REPEATED = 0.25, 0.7
# A fact that other good sentences restate gains up to this much, as a report repeats what matters.
_RESTATED, _RESTATED_GAIN = 0.4, 1.5
# A topic's first quote may take this many times its even share of the words that are left.
_FIRST_SHARE = 1.6


@dataclass(frozen=True, slots=True)
class Choice:
    # Each chosen unit's topic, in the order of their choice.
    topics: dict[int, int]
    # The topics that the report has something on, but that found no room.
    crowded_out: frozenset[int]
    # The units that lean on one before.
    leaning: frozenset[int] = frozenset()


def choose(reading: Reading, scores: Scores, limit: int) -> Choice:
    """`scores` may have columns for a user's own topics, after those of `TOPICS`."""
    worth = prefer(reading, scores.worth)
    result = states_result(reading) * np.sqrt(worth[:, RESULTS])
    holding = _holding(reading)
    most = max(_CANDIDATES, limit // 12)
    best = [_best(column, most, _FLOOR) for column in worth.T]
    wanted = {*holding, *_best(result, _CANDIDATES, 0), *(i for some in best for i in some)}
    quotes = find_quotes(reading, scores.leaning, sorted(wanted))
    if not quotes:
        return Choice({}, frozenset())
    draft = _Draft(reading, worth, quotes, limit)
    is_found = worth[list(quotes)].max(axis=0) >= _FLOOR
    found = np.flatnonzero(is_found).tolist()
    draft.add_best(
        np.bincount(np.array(holding, np.intp), minlength=len(worth)), BUSINESS, limit // 2
    )
    for most_words in (_LONG_SENTENCE, limit):
        if draft.add_best(result, RESULTS, most_words):
            break
    cause = states_main_cause(reading) * worth[:, RESULTS]
    draft.add_best(cause * (cause >= _CLEAR_CAUSE), RESULTS, max(_USUAL_SENTENCE, limit // 4))
    # A user's own topics choose first, so that the five don't take their sentences.
    draft.open_topics(sorted(found, key=lambda topic: topic < len(TOPICS)))
    draft.fill(is_found)
    leaning = frozenset(index for quote in quotes.values() for index in quote[1:])
    return Choice(
        draft.topics, frozenset(draft.topics_left() - set(draft.topics.values())), leaning
    )


def _best(values: Vectors, count: int, floor: float) -> list[int]:
    order = np.argsort(-values, kind="stable")[:count]
    indexes: list[int] = order[values[order] > floor].tolist()
    return indexes


def _holding(reading: Reading) -> list[int]:
    """A reader must know that the report is about an investee."""
    holding = holding_of(reading.document)
    place = holding and (holding.block, holding.start)
    return [
        i for i, unit in enumerate(reading.units) if place and (unit.block, unit.start) == place
    ]


class _Draft:
    """A brief as it grows. Its arrays have a row for each sentence that some quote has."""

    def __init__(
        self, reading: Reading, worth: Vectors, quotes: dict[int, Quote], limit: int
    ) -> None:
        self.topics: dict[int, int] = {}
        self._indexes = sorted({index for quote in quotes.values() for index in quote})
        self._quotes = [quotes.get(index, ()) for index in self._indexes]
        # For each quote, 1 for each of its sentences.
        self._holds = np.array([_among(self._indexes, quote) for quote in self._quotes], np.float32)
        self._words = np.array([count_words(reading.texts[i]) for i in self._indexes], np.float32)
        self._repeats = repeated_shares(reading, self._indexes)
        self._worth = _with_restatements(worth[self._indexes], self._repeats)
        self._novelty = np.ones(len(self._indexes), np.float32)
        self._is_new = np.ones(len(self._indexes), np.float32)
        self._left = limit
        own = [_OWN_DECAY] * (worth.shape[1] - len(TOPICS))
        self._decay = np.array([*_DECAY, *own], np.float32)
        self._appetite = np.ones(worth.shape[1], np.float32)
        self._appetite[RISKS] = _FOR_RISKS

    def add_best(self, values: NDArray[np.number], topic: int, most_words: int) -> bool:
        """By other values than worth, one for each of the reading's sentences."""
        return self._add_best(
            values[self._indexes].astype(np.float32) * self._novelty, topic, most_words
        )

    def open_topics(self, topics: Sequence[int]) -> None:
        """Gives each topic a first quote, a short one if a long one would crowd out the others."""
        waiting = [topic for topic in dict.fromkeys(topics) if topic not in self.topics.values()]
        for number, topic in enumerate(waiting):
            values = self._worth[:, topic] * self._novelty
            values *= values >= values.max() / 3
            share = int(_FIRST_SHARE * self._left / (len(waiting) - number))
            self._add_best(values, topic, share)

    def fill(self, is_open: Vectors) -> None:
        while True:
            values = self._worth * self._novelty[:, None] * is_open
            gains = self._by_length(values * (values >= _FLOOR), self._left) * self._appetite
            row, topic = np.unravel_index(gains.argmax(), gains.shape)
            if gains[row, topic] <= 0:
                return
            self._add(int(row), int(topic))

    def topics_left(self) -> set[int]:
        """Those on which something new could still be quoted."""
        is_left = self._by_length(self._worth * self._novelty[:, None], np.inf).any(axis=0)
        return set(np.flatnonzero(is_left).tolist())

    def _add_best(self, values: Vectors, topic: int, most_words: int) -> bool:
        gains = self._by_length(values[:, None], min(most_words, self._left))[:, 0]
        if gains.max() > 0:
            self._add(int(gains.argmax()), topic)
        return bool(gains.max() > 0)

    def _by_length(self, values: Vectors, most_words: float) -> Vectors:
        """Each quote's value for the words that it adds, or 0 if it doesn't fit or repeats."""
        words = self._holds @ (self._words * self._is_new)
        repeats = self._holds @ (self._is_new * (self._novelty == 0)) > 0
        is_open = (words > 0) & (words <= most_words) & ~repeats
        brought = (self._holds - np.diag(self._holds.diagonal())) @ values
        total = (values + _BROUGHT * brought) * (values > 0)
        thrift = is_open / words.clip(_FEWEST_WORDS_PAID) ** _THRIFT
        return np.asarray(total * thrift[:, None], np.float32)

    def _add(self, row: int, topic: int) -> None:
        quote = self._quotes[row]
        # A sentence stands with the one that it leans on, under that one's topic.
        topic = next((self.topics[index] for index in quote if index in self.topics), topic)
        for new in np.flatnonzero(self._holds[row] * self._is_new):
            self.topics[self._indexes[new]] = topic
            self._left -= int(self._words[new])
            self._is_new[new] = 0
            novelty = (_REPEATED - self._repeats[:, new]) / (_REPEATED - _NEW)
            self._novelty *= novelty.clip(0, 1)
            self._novelty[new] = 0
        self._appetite[topic] *= self._decay[topic]


def _with_restatements(worth: Vectors, repeats: Vectors) -> Vectors:
    restating = repeats.T * (repeats.T > _RESTATED) * (1 - np.eye(len(worth)))
    gain = 1 + _RESTATED_GAIN * np.tanh(restating @ worth)
    return np.asarray(worth * gain * (worth >= _FLOOR), np.float32)


def _among(indexes: Iterable[int], quote: Quote) -> list[bool]:
    return [index in quote for index in indexes]
