"""Chooses the sentences of a brief: the best on each topic, and no fact twice."""

from dataclasses import dataclass

import numpy as np

from pragsum.ranking.judgments import holding_of
from pragsum.retrieval.vectors import Vectors
from pragsum.topics.draft import Draft, floor_for, topics_of_roles
from pragsum.topics.model import BUSINESS, RESULTS, TOPICS, Role
from pragsum.topics.quotes import find_quotes
from pragsum.topics.reading import Reading
from pragsum.topics.results import states_main_cause, states_result

_CANDIDATES = 50
# In words.
_USUAL_SENTENCE, _LONG_SENTENCE = 30, 60
_CLEAR_CAUSE = 0.2
_CAUSES = [Role.PROFIT_CAUSE, Role.ONE_OFF]


@dataclass(frozen=True, slots=True)
class Choice:
    # Each chosen unit's topic, in the order of their choice.
    topics: dict[int, int]
    # The topics that the report has something on, but that found no room.
    crowded_out: frozenset[int]
    # The units that lean on one before.
    leaning: frozenset[int] = frozenset()


def choose(reading: Reading, worth: Vectors, leaning: Vectors, limit: int) -> Choice:
    """`worth` has a column for each `Role`, and then one for each of a user's own topics."""
    on_topics = worth @ topics_of_roles(worth.shape[1])
    result = states_result(reading) * np.sqrt(on_topics[:, RESULTS])
    holding = _holding(reading)
    most = max(_CANDIDATES, limit // 12)
    best = [_best(column, most, floor_for(limit)) for column in on_topics.T]
    wanted = {*holding, *_best(result, _CANDIDATES, 0), *(i for some in best for i in some)}
    quotes = find_quotes(reading, leaning, sorted(wanted))
    if not quotes:
        return Choice({}, frozenset())
    draft = Draft(reading, worth, quotes, limit)
    draft.add_best(
        np.bincount(np.array(holding, np.intp), minlength=len(worth)), BUSINESS, limit // 2
    )
    for most_words in (_LONG_SENTENCE, limit):
        if draft.add_best(result, RESULTS, most_words):
            break
    cause = states_main_cause(reading) * worth[:, _CAUSES].sum(axis=1)
    draft.add_best(cause * (cause >= _CLEAR_CAUSE), RESULTS, max(_USUAL_SENTENCE, limit // 4))
    # A user's own topics choose first, so that the five don't take their sentences.
    draft.open_topics(sorted(draft.topics_left(), key=lambda topic: (topic < len(TOPICS), topic)))
    draft.fill()
    leaners = frozenset(index for quote in quotes.values() for index in quote[1:])
    return Choice(
        draft.topics, frozenset(draft.topics_left() - set(draft.topics.values())), leaners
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
