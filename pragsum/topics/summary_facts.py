"""What a summary must say.

A typeset report takes far longer to read than to judge, so all of its story is judged. Plain
text is read in a moment, and only its likeliest sentences are.
"""

from collections.abc import Sequence

import numpy as np

from pragsum.documents.model import Document
from pragsum.documents.search import searchable
from pragsum.figures import key_figures, read_statements
from pragsum.languages import language_data
from pragsum.outline import Part, outline_of
from pragsum.ranking.essentials import Facts
from pragsum.ranking.judgments import speaks_of_result
from pragsum.ranking.lexicon import AMOUNTS, Words
from pragsum.ranking.model import Reader
from pragsum.ranking.units import Unit, read_units
from pragsum.retrieval.vectors import Vectors
from pragsum.text.folding import fold_words
from pragsum.topics.model import BUSINESS, LIQUIDITY, OUTLOOK, RESULTS, Role
from pragsum.topics.network import load_network, on_topic
from pragsum.topics.phrases import phrases_of
from pragsum.topics.preferences import prefer
from pragsum.topics.reading import Reading
from pragsum.topics.results import explains_result, states_main_cause, states_result
from pragsum.topics.sentences import groups_blocks, read_sentences
from pragsum.topics.terms import Indexes

_BEYOND_THE_STORY: tuple[Part, ...] = ("risks", "governance", "remuneration", "notes")
_BEST_OF_A_KIND = 3
_ADRIFT = 0.3
# What a figure without its cause keeps of its worth.
_BARE = 0.4
_MOST_PLACES, _MOST_BLOCKS = 30, 2
_SHORTEST_PROSE = 40
_FEWEST_WORDS, _FEWEST_DESCRIBING_WORDS = 5, 12


def read_with_facts(
    document: Document, reader: Reader, limit: int
) -> tuple[list[Unit], Words, Facts]:
    """The ranker's units, with any paragraph that a summary may need, and what each states."""
    units = read_units(document, limit)
    if any(span.level for span in outline_of(document).spans):
        reading = _read_story(document)
        facts = _facts(reading)
        best = _best_of_each_kind(facts)
        units = _with_blocks(document, units, {reading.units[index].block for index in best})
        words = reader.look_up([unit.text for unit in units], document.language)
    else:
        read = {unit.block for unit in units}
        units = _with_blocks(document, units, _blocks_with_result(document, read))
        words = reader.look_up([unit.text for unit in units], document.language)
        reading = Reading(document, [units[index] for index in _likeliest(units, words)])
        facts = _facts(reading)
    places = {(unit.block, unit.start): place for place, unit in enumerate(reading.units)}
    columns = [places.get((unit.block, unit.start), -1) for unit in units]
    # The last column, of zeros, is for the units that were not judged.
    return units, words, Facts(*np.pad(facts, ((0, 0), (0, 1)))[:, columns])


def _read_story(document: Document) -> Reading:
    """Of the parts that are most of a report and no summary's matter, only the result is read."""
    outline = outline_of(document)
    story = {i for i in groups_blocks(document) if outline.part_at(i) not in _BEYOND_THE_STORY}
    blocks = story | _blocks_with_result(document, story)
    return Reading(document, read_sentences(document, blocks), read_statements(document))


def _facts(reading: Reading) -> Vectors:
    """A row for each of `Facts`."""
    if not reading.units:
        return np.zeros((len(Facts._fields), 0), np.float32)
    terms, worth = reading.terms, prefer(reading, load_network().score(reading).worth)
    results = on_topic(worth, RESULTS)
    explains = explains_result(reading)
    facts = Facts(
        result=states_result(reading) * np.sqrt(results),
        cause=states_main_cause(reading) * results,
        revenue=2 * worth[:, Role.REVENUE_CAUSE] + _BARE * terms.has("revenue") * results,
        outlook=on_topic(worth, OUTLOOK),
        business=on_topic(worth, BUSINESS),
        liquidity=on_topic(worth, LIQUIDITY),
        one_off=terms.has("impairment", "one_off", "disposal") * results,
        worth=worth.sum(axis=1) - (1 - _BARE) * worth[:, Role.BARE_FIGURE],
    )
    table = np.array(facts, np.float32)
    phrases = phrases_of(reading.document.language)
    for index in np.unique(_best_of_each_kind(table)):
        folded = fold_words(reading.texts[index])
        is_adrift = phrases.refers_back.search(folded) and not explains[index]
        if is_adrift or phrases.empty.search(folded):
            table[:, index] *= _ADRIFT
    return table


def _best_of_each_kind(facts: Vectors) -> Indexes:
    return np.argsort(-facts[:-1], axis=1, kind="stable")[:, :_BEST_OF_A_KIND].ravel()


def _with_blocks(document: Document, units: list[Unit], blocks: set[int]) -> list[Unit]:
    if not (new := blocks - {unit.block for unit in units}):
        return units
    return sorted([*units, *read_sentences(document, new)], key=lambda unit: unit.block)


def _blocks_with_result(document: Document, read: set[int]) -> set[int]:
    """Unread paragraphs that give the statements' net profit, which a letter may never mention."""
    profit = key_figures(document)["net_profit"]
    if not profit or not profit.value:
        return set()
    report, blocks = searchable(document), set[int]()
    for offset in report.find(_as_written(abs(profit.value), document.language))[:_MOST_PLACES]:
        index = report.block_at(offset)
        block = document.blocks[index]
        is_prose = block.kind != "table_row" and len(block.text) > _SHORTEST_PROSE
        if index in read or not is_prose or len(blocks) == _MOST_BLOCKS:
            continue
        nearby = report.text[max(report.starts[index], offset - 150) : offset + 50]
        if speaks_of_result(fold_words(nearby), document.language):
            blocks.add(index)
    return blocks


def _as_written(value: float, language: str | None) -> list[str]:
    scaled = value / (1e9 if value >= 1e9 else 1e6)
    forms = [f"{scaled:.2f}", f"{value / 1000:,.0f},000", f"{value:,.0f}"]
    forms += [f"{scaled:.1f}"] * (scaled >= 1) + [f"{value / 1e6:,.1f}"[:-2]] * (value >= 1e8)
    has_comma = language_data(language, "figures")["decimal_mark"] == ","
    swapped = str.maketrans(".,", ",." if has_comma else ".,")
    return list(dict.fromkeys(form.translate(swapped) for form in forms))


def _likeliest(units: Sequence[Unit], words: Words) -> list[int]:
    """The first few sentences of each sort, as a report gives totals before details."""
    has = words.has
    is_prose = np.array([unit.kind != "table_row" for unit in units], bool)
    is_prose &= words.counts >= _FEWEST_WORDS
    has_money = has("money", "amount")
    follows_figure = np.roll(has("profit", "revenue") * has(*AMOUNTS), 1)
    sorts = (
        (has("profit") * has_money, 20),
        (has("revenue") * has("change"), 5),
        (follows_figure * [unit.start > 0 for unit in units], 8),
        (has("outlook") * has("year", "revenue", "profit", "number"), 6),
        (has("outlook"), 5),
        ((1 - has("number")) * (words.counts >= _FEWEST_DESCRIBING_WORDS), 2),
    )
    firsts = [np.flatnonzero(sort * is_prose)[:count] for sort, count in sorts]
    taken: list[int] = np.unique(np.concatenate(firsts)).tolist()
    return taken
