"""A brief as it grows: what each further quote would add, for its length."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pragsum.retrieval.vectors import Vectors
from pragsum.text.words import count_words
from pragsum.topics.model import BUSINESS, RISKS, TOPIC_OF, TOPICS, Role
from pragsum.topics.quotes import Quote
from pragsum.topics.reading import Reading
from pragsum.topics.repeats import same_fact_chances

# No sentence is quoted whose worth on its topic, less what was said already, is below this.
_FLOOR = 0.045
# Each quote on a topic raises that floor by this share, so that no topic trails off into padding.
_RISING_FLOOR, _USUAL_WORDS = 0.15, 500
_LOWEST_SHARE = 0.65
# The page's table has the bare figures and the cash flow already.
_APPETITE = {Role.PROFILE: 0.6, Role.BARE_FIGURE: 0.3, Role.FUNDING: 0.6, Role.CASH_FLOW: 0.3}
# The network is least sure of risks, so it rates even the best of them low.
_FOR_RISKS = 1.6
# What is left of the appetite for a role after a quote in it, and for any more on the business.
_ROLE_DECAY, _BUSINESS_DECAY = 0.6, 0.7
# A report has about one must in a role, so a role's sentences share the appetite for it.
_SHARING, _FEWEST_SHARED = 0.5, 0.5
# A quote's value falls with this power of its length.
_THRIFT = 0.6
_FEWEST_WORDS_PAID = 14
# What a sentence that is brought along adds of its own value.
_BROUGHT = 0.7
# From this chance on, a sentence counts as a repetition.
_REPEATED = 0.8
# A fact that other good sentences restate gains up to this much, as a report repeats what matters.
_RESTATED_GAIN = 2
# A topic's first quote may take this many times its even share of the words that are left.
_FIRST_SHARE = 1.6


def floor_for(limit: int) -> float:
    """A reader who asks for a long brief wants the lesser facts too."""
    return _FLOOR * max(_LOWEST_SHARE, min(1, _USUAL_WORDS / limit))


def topics_of_roles(count: int) -> Vectors:
    """A row for each role, with 1 for its topic. A user's own topic is one role after the rest."""
    own = range(len(TOPICS), len(TOPICS) + count - len(Role))
    return np.eye(len(TOPICS) + len(own), dtype=np.float32)[[*TOPIC_OF, *own]]


class Draft:
    """Its arrays have a row for each sentence that some quote has."""

    def __init__(
        self, reading: Reading, worth: Vectors, quotes: dict[int, Quote], limit: int
    ) -> None:
        # Each chosen sentence's topic, in the order of their choice.
        self.topics: dict[int, int] = {}
        self._left = limit
        self._floor_step = floor_for(limit) * _RISING_FLOOR * min(1, _USUAL_WORDS / limit) ** 2
        self._indexes = sorted({index for quote in quotes.values() for index in quote})
        self._quotes = [quotes.get(index, ()) for index in self._indexes]
        # For each quote, 1 for each of its sentences.
        self._holds = np.zeros((len(self._indexes),) * 2, np.float32)
        for row, quote in enumerate(self._quotes):
            self._holds[row, np.searchsorted(self._indexes, quote)] = 1
        self._brings = self._holds - np.diag(self._holds.diagonal())
        self._words = np.array([count_words(reading.texts[i]) for i in self._indexes], np.float32)
        self._novelty, self._is_new = np.ones((2, len(self._indexes)), np.float32)
        self._in_roles, self._role_topics = worth[self._indexes], topics_of_roles(worth.shape[1])
        self._worth = self._in_roles @ self._role_topics
        self._repeats = same_fact_chances(reading, self._indexes, self._in_roles)
        self._support = 1 + _RESTATED_GAIN * np.tanh(self._repeats @ self._worth)
        self._floors = np.full(self._worth.shape[1], floor_for(limit))
        self._appetite = (self._in_roles.sum(axis=0) + _FEWEST_SHARED) ** -_SHARING
        self._appetite[list(_APPETITE)] *= list(_APPETITE.values())
        self._appetite[self._role_topics[:, RISKS] > 0] *= _FOR_RISKS

    def add_best(self, values: NDArray[np.number], topic: int, most_words: int) -> bool:
        """By other values than worth, one for each of the reading's sentences."""
        return self._add_best(
            values[self._indexes].astype(np.float32) * self._novelty, topic, most_words
        )

    def open_topics(self, topics: Sequence[int]) -> None:
        """Gives each topic a first quote, a short one if a long one would crowd out the others."""
        waiting = [topic for topic in topics if topic not in self.topics.values()]
        for number, topic in enumerate(waiting):
            values = self._values()[:, topic]
            values *= values >= values.max() / 3
            share = int(_FIRST_SHARE * self._left / (len(waiting) - number))
            self._add_best(values, topic, share)

    def fill(self) -> None:
        while (gains := self._by_length(self._values(), self._left)).max() > 0:
            row, topic = np.unravel_index(gains.argmax(), gains.shape)
            self._add(int(row), int(topic))

    def topics_left(self) -> set[int]:
        """Those on which something new could still be quoted."""
        return set(np.flatnonzero(self._by_length(self._values(), np.inf).any(axis=0)).tolist())

    def _values(self) -> Vectors:
        """What each sentence would add on each topic."""
        wanted = (self._in_roles * self._appetite) @ self._role_topics
        novelty = self._novelty[:, None]
        values: Vectors = wanted * self._support * novelty * (self._worth * novelty >= self._floors)
        return values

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
        total = (values + _BROUGHT * self._brings @ values) * (values > 0)
        thrift = is_open / words.clip(_FEWEST_WORDS_PAID) ** _THRIFT
        return np.asarray(total * thrift[:, None], np.float32)

    def _add(self, row: int, topic: int) -> None:
        # A sentence stands with the one that it leans on, under that one's topic.
        topic = next((self.topics[i] for i in self._quotes[row] if i in self.topics), topic)
        is_on_topic = self._role_topics[:, topic]
        for new in np.flatnonzero(self._holds[row] * self._is_new):
            self.topics[self._indexes[new]] = topic
            self._left -= int(self._words[new])
            repeats = self._repeats[:, new]
            self._novelty *= (1 - repeats) * (repeats < _REPEATED)
            self._novelty[new] = self._is_new[new] = 0
            roles = self._in_roles[new] * is_on_topic
            self._appetite *= _ROLE_DECAY ** (roles / max(roles.sum(), 1e-9))
        self._floors[topic] += self._floor_step
        if topic == BUSINESS:
            self._appetite *= _BUSINESS_DECAY**is_on_topic
