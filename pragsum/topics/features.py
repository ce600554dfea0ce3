"""The network's input: a row of numbers for each sentence, and its terms."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.outline import outline_of
from pragsum.outline.model import PARTS, Kind, Part
from pragsum.retrieval.vectors import Vectors, unit_rows
from pragsum.text.folding import fold_words
from pragsum.topics.amounts import KINDS
from pragsum.topics.cues import CUES
from pragsum.topics.reading import Reading
from pragsum.topics.terms import Indexes, read_terms
from pragsum.topics.ties import Columns, states_figure, ties_to_key_figures, ties_to_statements
from pragsum.topics.vocabulary import Bags, Vocabulary

# Characters into the report, and into a section, around which a position feature turns on.
_OFFSETS = np.array([1_500, 6_000, 25_000, 100_000], np.float32)
_DEPTHS = np.array([400, 3_000, 15_000], np.float32)
_LENGTHS = np.array([6, 12, 25, 50], np.float32)
_BLOCK_KINDS = ("heading", "list_item")
_TITLE_KINDS: dict[Kind | None, int] = {
    "chief": 1, "results": 2, "directors_report": 3, "business_detail": 4, "review_detail": 5,
}  # fmt: skip
# In sentences, to either side.
_SURROUNDINGS = 12
_OPENING = 80
_OF_SURROUNDINGS = (
    "risk", "possibility", "harm", "mitigation", "revenue", "rise", "comparison", "expectation",
    "facility", "offering", "accounting", "governance", "sustainability", "segment", "speaker",
    "whole_company", "dispute", "going_concern", "part_of_year",
)  # fmt: skip
_SUBJECTS = (
    "revenue", "profit", "loss", "bottom_line", "operating_result", "margin", "adjusted", "cost",
    "tax", "rise", "fall", "segment", "whole_company", "cash", "debt", "cash_flow", "speaker",
    "customers", "possibility", "dependence", "kind_of_company", "activity", "expectation",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Features:
    """In groups, by what each needs. Training hides groups, so the network can do without them."""

    groups: dict[str, Vectors]
    # For English alone: the terms of each sentence and of each title, and each sentence's title.
    bags: tuple[Bags, Bags, Indexes] | None

    def take(self, sentences: Indexes) -> "Features":
        """Those of some sentences, which are given in order."""
        groups = {name: rows[sentences] for name, rows in self.groups.items()}
        if not self.bags:
            return Features(groups, None)
        terms, title_terms, under = self.bags
        return Features(groups, (terms.take(sentences), title_terms, under[sentences]))


def describe(reading: Reading, vocabulary: Vocabulary) -> Features:
    key_ties = ties_to_key_figures(reading.amounts, reading.figures)
    own = _matrix([*_form(reading), *_numbers(reading), *key_ties, *_untied(reading)])
    titles, under = reading.titles
    groups: dict[str, Columns] = {
        "sentence": [own, reading.terms.cues, _subjects(reading), titles.cues[under]],
        "place": _place(reading),
    }
    bags = None
    if reading.statements:
        groups["meaning"] = _meaning(reading, vocabulary)
        groups["report"] = _in_report(reading, _matrix(key_ties))
    if reading.document.language == "en":
        terms, of_words, of_pairs = vocabulary.look_up(reading.terms)
        bags = terms, vocabulary.look_up(titles)[0], under
        groups["rarity"] = _rarity(reading, of_words, of_pairs)
        if reading.statements:
            groups["own_words"] = _own_words(reading, of_words, of_pairs)
    present = np.ones(len(reading.units))
    return Features({name: _matrix([present, *group]) for name, group in groups.items()}, bags)


def sentence_vectors(reading: Reading) -> Vectors:
    """Less the report's mean vector, which shows only its industry and its language."""
    meaning = unit_rows(reading.words.meaning)
    return unit_rows(meaning - meaning.mean(axis=0))


def _matrix(columns: Columns) -> Vectors:
    shaped = [column[:, None] if column.ndim == 1 else column for column in columns]
    return np.concatenate(shaped, axis=1, dtype=np.float32)


def _place(reading: Reading) -> Columns:
    """Where in the report it stands, which differs most from one kind of report to another."""
    outline = outline_of(reading.document)
    kinds = [_TITLE_KINDS.get(span.kind, 0) for span in outline.spans]
    depths = np.array([unit.depth for unit in reading.units])
    return [
        _OFFSETS / (_OFFSETS + reading.offsets[:, None]),
        _DEPTHS / (_DEPTHS + depths[:, None]),
        np.eye(len(PARTS))[reading.parts],
        np.eye(len(_TITLE_KINDS) + 1)[np.array(kinds)[reading.spans]],
        np.full(len(depths), outline.has_letter),
        reading.offsets / reading.document.block_starts[-1] if reading.statements else depths * 0,
    ]


def _form(reading: Reading) -> Columns:
    blocks, rows = reading.document.blocks, []
    for unit in reading.units:
        text, block, above = unit.text, blocks[unit.block], blocks[unit.block - 1]
        rows.append((
            *(unit.kind == kind for kind in _BLOCK_KINDS), unit.start == 0, text[-1] in '.!”"»',
            text[-1] == ":", text[0].islower(), text[0].isalpha(), "(" in text,
            text.istitle() or text.isupper(), block.kind == "heading" or block.is_bold,
            unit.start == 0 and (above.kind == "heading" or above.is_bold),
        ))  # fmt: skip
    lengths = 1 / (1 + (reading.terms.counts[:, None] / _LENGTHS) ** 3)
    return [np.array(rows), lengths, _names_company(reading)]


def _subjects(reading: Reading) -> Vectors:
    return reading.terms.opening_cues[:, [CUES.index(name) for name in _SUBJECTS]]


def _untied(reading: Reading) -> Columns:
    """It names revenue or the result, with amounts that are not the statement's."""
    amounts, terms = reading.amounts, reading.terms
    has_money = amounts.count(amounts.of("money")) > 0
    return [
        terms.has(cue) * has_money * (1 - states_figure(amounts, figure)) * bool(figure)
        for cue, figure in (
            ("revenue", reading.figures.get("revenue")),
            ("bottom_line", reading.figures.get("net_profit")),
        )
    ]


def _names_company(reading: Reading) -> Vectors:
    words = fold_words(reading.document.company or "").removeprefix("the ")
    name = read_terms([words], reading.document.language).words[:1]
    return np.minimum(reading.terms.sum_by_text(np.isin(reading.terms.words, name)), 1)


def _numbers(reading: Reading) -> Columns:
    """How many of each kind, and which years, counted from the report's."""
    amounts = reading.amounts
    counts = np.stack([amounts.count(amounts.of(kind)) for kind in KINDS], axis=1)
    ahead = amounts.values - (reading.document.fiscal_year or np.nan)
    spans = (ahead < -1, ahead == -1, ahead == 0, ahead == 1, ahead > 1)
    older, last, this, following, later = (
        amounts.count(span & amounts.of("year")) > 0 for span in spans
    )
    only_past = (older | last) & ~(this | following | later)
    percent = amounts.largest(amounts.values * amounts.of("percent"))
    return [
        counts > 0, np.log1p(counts) / 2, np.log1p(percent.clip(max=200)) / 4,
        older, last, this, following, later, only_past, older & last & only_past,
    ]  # fmt: skip


def _meaning(reading: Reading, vocabulary: Vocabulary) -> Columns:
    vectors = sentence_vectors(reading)
    likeness = vectors @ vocabulary.prototypes.T
    return [vectors * 2, likeness * 2, _around(likeness) * 3, _shifted(likeness, 1)]


def _in_report(reading: Reading, key_ties: Vectors) -> Columns:
    """The statements, the neighbors, and how the sentence's amounts stand among the report's."""
    assert reading.statements
    terms, amounts = reading.terms, reading.amounts
    ties = _matrix(
        ties_to_statements(amounts, terms, reading.statements, reading.document.language)
    )
    largest = amounts.largest(amounts.values * amounts.of("money"))
    follows = np.array([unit.start > 0 for unit in reading.units])[:, None]
    own = _matrix([terms.cues, _subjects(reading), key_ties[:, :6], ties, largest > 0])
    surroundings = np.stack([terms.has(name) for name in _OF_SURROUNDINGS], axis=1)
    return [
        ties,
        _shifted(own, 1) * (0.3 + 0.5 * follows),
        _shifted(terms.has("cause", "mainly", "mitigation")[:, None] * follows, -1),
        _around(_matrix([surroundings, largest > 0])) * 2,
        np.full(len(largest), np.log(max(len(largest), 400)) / 4 - 1.5),
        *_recurrence(reading),
        *_echoes(reading),
        _earliness(_in_part(reading, "business")),
        1 / (1 + _since_change(reading.titles[1])),
        *(_rank(largest * terms.has(*cues)) for cues in _RANKED_AMOUNTS),
        *(_earliness(terms.has(*cues) * (largest > 0)) for cues in _RANKED_AMOUNTS),
        _earliness(terms.has("kind_of_company") * terms.has("activity", "offering", "reach")),
    ]


_RANKED_AMOUNTS = (
    ("impairment",), ("impairment", "one_off", "disposal"), ("revenue",), ("bottom_line",),
    ("net_debt",), ("facility",), ("guidance", "expectation"), ("dispute",), ("fundraising",),
)  # fmt: skip


def _recurrence(reading: Reading) -> Columns:
    """A report repeats the amounts and the phrases that matter to it."""
    amounts, terms = reading.amounts, reading.terms
    is_telling = amounts.of("money") & (amounts.values >= 10 * amounts.steps)
    rounded = np.round(np.log(amounts.values + 1) * 300) * is_telling
    _, first, which, times = np.unique(
        rounded, return_index=True, return_inverse=True, return_counts=True
    )
    repeats = np.log(times[which].clip(max=20)) * is_telling / 2
    is_first = first[which] == np.arange(len(which))
    is_leading = np.diff(np.where(is_telling, amounts.owners, -1), prepend=-1) > 0
    return [
        amounts.largest(repeats),
        amounts.largest(repeats * is_first),
        amounts.largest(repeats * is_leading),
        terms.mean_by_text(_log_occurrences(terms.pairs)) / 2,
        terms.mean_by_text(_log_occurrences(terms.words)) / 3,
        reading.words.mean_by_text(_log_occurrences(reading.words.phrases(4))),
    ]


def _echoes(reading: Reading) -> Columns:
    """How far its telling words are those of the opening, the letter, the review and the risks."""
    terms = reading.terms
    _, which, times = np.unique(terms.words, return_inverse=True, return_counts=True)
    telling = np.log(len(which) / (150 * times)).clip(0, 4) / 4
    parts: tuple[Part, ...] = ("letter", "business", "review", "risks")
    opening = (np.arange(len(terms.counts)) < _OPENING).astype(float)
    stretches = [opening, *(_in_part(reading, part) for part in parts)]
    columns: Columns = []
    for is_in in stretches:
        own = is_in[terms.owners]
        others = np.bincount(which, own)[which] - own
        columns.append(terms.mean_by_text(np.log1p(others) * telling[which]) * 3)
    return columns


def _in_part(reading: Reading, part: Part) -> NDArray[np.float64]:
    return np.asarray(reading.parts == PARTS.index(part), float)


def _since_change(values: Indexes) -> Indexes:
    places = np.arange(len(values))
    since: Indexes = places - np.maximum.accumulate(places * (np.diff(values, prepend=-1) != 0))
    return since


def _log_occurrences(hashes: NDArray[np.unsignedinteger]) -> Vectors:
    _, which, times = np.unique(hashes, return_inverse=True, return_counts=True)
    return np.asarray(np.log(times.clip(max=40))[which], np.float32)


def _rank(values: NDArray[np.float64]) -> NDArray[np.float64]:
    """Near 1 for the largest, and 0 for a sentence that has none."""
    distinct, which = np.unique(-values, return_inverse=True)
    return np.where(values > 0, 1 - which / len(distinct), 0)


def _earliness(has: NDArray[np.floating]) -> NDArray[np.floating]:
    earliness: NDArray[np.floating] = has / np.sqrt(np.cumsum(has).clip(1))
    return earliness


def _shifted(rows: NDArray[np.floating], step: int) -> NDArray[np.floating]:
    shifted = np.roll(rows, step, axis=0)
    shifted[0 if step > 0 else -1] = 0
    return shifted


def _around(rows: Vectors) -> NDArray[np.floating]:
    sums = np.cumsum(np.pad(rows, ((_SURROUNDINGS + 1, _SURROUNDINGS), (0, 0))), axis=0)
    width = 2 * _SURROUNDINGS + 1
    means: NDArray[np.floating] = (sums[width:] - sums[:-width]) / width
    return means


def _rarity(reading: Reading, of_words: Vectors, of_pairs: Vectors) -> Columns:
    """Boilerplate has the words and the pairs of words that other companies' reports have."""
    terms = reading.terms
    return [
        terms.mean_by_text(of_words) * 4,
        terms.mean_by_text(of_pairs) * 2,
        terms.mean_by_text(of_pairs == 1) * 2,
        terms.mean_by_text(of_pairs < 0.2) * 2,
        np.log1p(terms.sum_by_text(of_words == 1)),
        np.log1p(terms.sum_by_text(of_words > 0.5)),
    ]


def _own_words(reading: Reading, of_words: Vectors, of_pairs: Vectors) -> Columns:
    """What this report says often and others seldom: its products, mines, partners and markets."""
    terms = reading.terms
    words, pairs = (
        of_words * _log_occurrences(terms.words),
        of_pairs * _log_occurrences(terms.pairs),
    )
    return [
        terms.max_by_text(words) / 3,
        terms.mean_by_text(words) * 2,
        np.log1p(terms.sum_by_text(words > 1.5)),
        terms.max_by_text(pairs) / 3,
        terms.mean_by_text(pairs),
    ]
