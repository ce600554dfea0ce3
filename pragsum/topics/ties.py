"""How each sentence ties to the statements, which say what moved most."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from pragsum.figures.model import Line, Statements
from pragsum.figures.moves import LARGE_SHARE, largest_moves, moves_behind_result, size_of_result
from pragsum.summary import Figure
from pragsum.topics.amounts import Amounts, Values
from pragsum.topics.terms import Terms, read_terms

Figures = Mapping[str, Figure | None]
Columns = list[NDArray[np.generic]]

# A summary knows only the first four.
_FIGURES = (
    "revenue", "net_profit", "eps", "dividend_per_share",
    "pretax_profit", "operating_profit", "operating_cash_flow", "cash", "debt",
)  # fmt: skip
_KEY_FIGURES = 4
_MOST_MOVERS = 6
# A word of a line's label says nothing if more than this share of the sentences has it.
_COMMON_WORD = 0.08


def ties_to_key_figures(amounts: Amounts, figures: Figures) -> Columns:
    """Which figures a sentence states, how large its amounts are, and what kind of year it was."""
    revenue, profit = figures.get("revenue"), figures.get("net_profit")
    largest = amounts.largest(amounts.values * amounts.of("money"))
    swing = profit.value - profit.prior if profit and profit.prior is not None else None
    year = [
        revenue is not None,
        profit is not None,
        profit is not None and profit.value < 0,
        _growth(revenue),
        _growth(profit),
        abs(_growth(profit)),
    ]
    return [
        *(tie for name in _FIGURES[:_KEY_FIGURES] for tie in _ties(amounts, figures.get(name))),
        *_size(largest, revenue.value if revenue else None),
        *_size(largest, profit.value if profit else None),
        *_size(largest, swing),
        np.tile(np.array(year, float), (amounts.sentences, 1)),
    ]


def ties_to_statements(
    amounts: Amounts, terms: Terms, statements: Statements, language: str | None
) -> Columns:
    """The other figures, and the income statement's lines by how much they moved."""
    figures = (statements.figures.get(name) for name in _FIGURES[_KEY_FIGURES:])
    movers = largest_moves(statements)[:_MOST_MOVERS]
    states, names = np.zeros((2, amounts.sentences))
    labels = read_terms([move.line.label for move in movers] or [""], language)
    for number, (_, now, before, size) in enumerate(movers):
        weight = size / movers[0].size
        is_tied = (amounts.equal(now) | amounts.equal(now - before)) & amounts.of("money")
        states = np.maximum(states, weight * amounts.largest(is_tied))
        named = _share_named(terms, labels.words[labels.owners == number])
        names = np.maximum(names, weight * named)
    return [
        *(tie for figure in figures for tie in _ties(amounts, figure)),
        np.full(amounts.sentences, bool(movers)),
        states,
        names,
        states * names,
        names * terms.has("cause", "mainly"),
        states * terms.has("impairment", "one_off", "disposal"),
    ]


def states_figure(amounts: Amounts, figure: Figure | None) -> Values:
    return _states(amounts, figure.value if figure else None)


def states_large_one_off(amounts: Amounts, statements: Statements, language: str | None) -> Values:
    """Whether a sentence gives the amount of the income statement's largest one-off."""
    income, profit = statements.statements.get("income_statement"), statements.figures["net_profit"]
    if not income or not profit:
        return np.zeros(amounts.sentences)
    lines = [line for line in income.lines if line.measure == "money" and not line.is_total]
    labels = read_terms([line.label for line in lines] or [""], language)
    is_one_off = labels.has("impairment", "one_off") > labels.has("adjusted", "accounting")
    sizes = [
        abs(line.values[0] or 0)
        for line, counts in zip(lines, is_one_off, strict=False)
        if counts and not line.figure and _is_unusual(line)
    ]
    largest, least = max(sizes, default=0), LARGE_SHARE * size_of_result(statements)
    return _states(amounts, largest if largest >= least else None)


def states_largest_move(amounts: Amounts, statements: Statements) -> Values:
    """Whether a sentence gives the line that moved the result most, if it moved it far."""
    moves = moves_behind_result(statements)
    if not moves or moves[0].size < LARGE_SHARE * size_of_result(statements):
        return np.zeros(amounts.sentences)
    _, now, before, _ = moves[0]
    return np.maximum(_states(amounts, now), _states(amounts, now - before))


def _is_unusual(line: Line) -> bool:
    """A charge that was much the same last year, such as a bank's fees, is no one-off."""
    now, before = (*line.values, None, None)[:2]
    return now is not None and abs(now - (before or 0)) > abs(now) / 2


def states_only_prior(amounts: Amounts, figures: Figures) -> NDArray[np.bool_]:
    """Whether a sentence gives some figure of last year, and none of this year."""
    known = [figure for name in _FIGURES if (figure := figures.get(name))]
    now, before = np.zeros((2, amounts.sentences))
    for figure in known:
        now += _states(amounts, figure.value)
        # With another amount beside it, it is only compared with.
        before += _states(amounts, figure.prior) * (amounts.count(amounts.of("money")) == 1)
    is_old: NDArray[np.bool_] = (before > 0) & (now == 0)
    return is_old


def _states(amounts: Amounts, value: float | None) -> Values:
    if not value:
        return np.zeros(amounts.sentences)
    return amounts.largest(amounts.equal(value) & amounts.of("money"))


def _ties(amounts: Amounts, figure: Figure | None) -> Columns:
    """Whether a sentence states the figure, only last year's, or the change."""
    now = states_figure(amounts, figure)
    if not figure or not figure.prior:
        return [now, now * 0, now * 0]
    change = figure.value - figure.prior
    is_rate = amounts.equal(100 * change / figure.prior) & amounts.of("percent")
    changed = np.maximum(_states(amounts, change), amounts.largest(is_rate) / 2)
    return [now, _states(amounts, figure.prior) * (1 - now), changed]


def _growth(figure: Figure | None) -> float:
    if not figure or not figure.prior:
        return 0
    return float(np.tanh(2 * (figure.value - figure.prior) / abs(figure.prior)))


def _size(amounts: Values, yardstick: float | None) -> Columns:
    """How large each amount is beside the yardstick, and how near to it."""
    if not yardstick:
        return [amounts * 0, amounts * 0]
    orders = np.log10(amounts / abs(yardstick) + 1e-9)
    return [(orders / 3 + 1).clip(0, 1.5), np.exp(-2 * orders**2)]


def _share_named(terms: Terms, label: NDArray[np.uint32]) -> Values:
    """For each sentence, the share of a label's telling words that it has."""
    has = [terms.sum_by_text(terms.words == word) > 0 for word in set(label.tolist())]
    telling = [shown for shown in has if shown.mean() < _COMMON_WORD]
    return np.mean(telling, axis=0) ** 2 if telling else np.zeros(len(terms.counts))
