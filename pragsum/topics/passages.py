"""A report's passages, topic by topic."""

from collections.abc import Mapping, Sequence

import numpy as np

from pragsum.documents.model import Document
from pragsum.outline import outline_of
from pragsum.ranking.units import Unit
from pragsum.text.lists import split_list_mark
from pragsum.topics.likeness import Likeness
from pragsum.topics.model import TOPICS, TopicPassage
from pragsum.topics.network import load_network
from pragsum.topics.preferences import prefer
from pragsum.topics.reading import Reading
from pragsum.topics.selection import Choice, choose

# In words. A longer title is a sentence in bold type.
_LONGEST_TITLE = 12


def find_passages(
    reading: Reading, limit: int, own: Mapping[str, Sequence[str]] | None = None
) -> tuple[tuple[TopicPassage, ...], tuple[str, ...]]:
    """The passages, and the topics that found no room. `own` has a user's topics' examples."""
    if not reading.units:
        return (), ()
    own = own or {}
    scores = load_network().score(reading)
    columns = list(map(Likeness(reading).worth, own.values())) if own else []
    worth = np.column_stack([prefer(reading, scores.worth), *columns])
    choice = choose(reading, worth, scores.leaning, limit)
    names, left_out = (*TOPICS, *own), choice.crowded_out
    return assemble(reading, choice, names), tuple(names[topic] for topic in sorted(left_out))


def assemble(reading: Reading, choice: Choice, names: Sequence[str]) -> tuple[TopicPassage, ...]:
    """Within a topic, the passage that was chosen first stands first."""
    ranks = {index: rank for rank, index in enumerate(choice.topics)}
    runs: list[list[int]] = []
    for index in sorted(choice.topics):
        if runs and _continues(reading, choice, runs[-1], index):
            runs[-1].append(index)
        else:
            runs.append([index])
    runs.sort(key=lambda run: (choice.topics[run[0]], min(ranks[index] for index in run)))
    return tuple(
        _passage(reading.document, names[choice.topics[run[0]]], [reading.units[i] for i in run])
        for run in runs
    )


def _continues(reading: Reading, choice: Choice, run: list[int], index: int) -> bool:
    """Neighbors are one passage, and so are the items under a sentence that opens a list."""
    units, last = reading.units, run[-1]
    if choice.topics[last] != choice.topics[index]:
        return False
    if index == last + 1 and units[index].block - units[last].block <= 1:
        return units[index].block == units[last].block or index in choice.leaning
    has_lead_in = any(units[each].text.endswith(":") for each in run)
    return has_lead_in and all(unit.kind == "list_item" for unit in units[last + 1 : index + 1])


def _passage(document: Document, topic: str, units: Sequence[Unit]) -> TopicPassage:
    spans: list[tuple[int, int, int]] = []
    for unit in units:
        marked = unit.kind == "list_item" and not unit.start and split_list_mark(unit.text)
        # A list's mark stays only between items.
        start = unit.end - len(marked[1]) if marked and not spans else unit.start
        if spans and spans[-1][0] == unit.block and unit.start - spans[-1][2] <= 1:
            start = spans.pop()[1]
        spans.append((unit.block, start, unit.end))
    text = " ".join(document.blocks[block].text[start:end] for block, start, end in spans)
    block, start, _ = spans[0]
    page = document.blocks[block].page_at(start)
    return TopicPassage(topic, text.replace("\t", " "), page, _title(document, block), tuple(spans))


def _title(document: Document, block: int) -> str | None:
    outline = outline_of(document)
    titles = (outline.span_at(block).title, outline.title_at(block))
    return next((title for title in titles if title and title.count(" ") < _LONGEST_TITLE), None)
