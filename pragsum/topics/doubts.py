"""Lowers the worth of sentences that would mislead apart from their report."""

import numpy as np
from numpy.typing import NDArray

from pragsum.figures.model import Statements
from pragsum.figures.moves import size_of_result
from pragsum.retrieval.vectors import Vectors
from pragsum.text.folding import fold_words
from pragsum.topics.model import BUSINESS, LIQUIDITY, OUTLOOK, RESULTS, RISKS, ROLES_OF, Role
from pragsum.topics.network import on_topic
from pragsum.topics.phrases import phrases_of
from pragsum.topics.reading import Reading
from pragsum.topics.results import is_other_result
from pragsum.topics.scope import hides_segment, is_in, tells_cash_flow
from pragsum.topics.years import names_year, tells_last_year

# What is left of the worth of a sentence that may mislead.
_DOUBTFUL = 0.1
_WORTH_A_LOOK = 0.03
# An amount is trivial below this share of the year's result.
_TRIVIAL = 0.03
_WEIGHED_BY_AMOUNT = [
    Role.PROFIT_CAUSE, Role.ONE_OFF, Role.EVENT, Role.FUNDING, Role.DISPUTE, Role.OTHER_RISK,
]  # fmt: skip


def doubt(reading: Reading, worth: Vectors) -> Vectors:
    worth = worth.copy()
    for topic, is_doubtful in _doubtful(reading):
        worth[is_doubtful, ROLES_OF[topic]] *= _DOUBTFUL
    if reading.statements:
        worth[hides_segment(reading), ROLES_OF[RESULTS]] = 0
        worth *= np.where(_is_beside_the_point(reading, reading.statements), _DOUBTFUL, 1)
    _doubt_forecasts(reading, worth)
    return worth


def _doubtful(reading: Reading) -> list[tuple[int, NDArray[np.bool_]]]:
    """Topics, each with the sentences that would mislead there."""
    has, is_old = reading.terms.has, tells_last_year(reading)
    found = [(RESULTS, is_old | is_other_result(reading)), (LIQUIDITY, is_old)]
    if not reading.statements:
        return found
    is_aside = is_in(reading, "risks") & (has("rise", "fall", "bottom_line", "loss") == 0)
    found.append((OUTLOOK, has("sustainability") > has("revenue", "profit", "margin")))
    found += [(BUSINESS, _is_news(reading)), (RESULTS, tells_cash_flow(reading) | is_aside)]
    if reading.is_fund:
        # Elsewhere, the prospects are those of the companies that it holds.
        found.append((OUTLOOK, ~is_in(reading, "letter", "outlook")))
    if reading.statements.industry == "bank":
        # A bank's loans and defaults are its customers'.
        found.append((LIQUIDITY, has("capital_ratio", "cash", "debt") == 0))
    return found


def _is_beside_the_point(reading: Reading, statements: Statements) -> NDArray[np.bool_]:
    """For each sentence and role, whether it is trivial, long past, or a risk that names none."""
    has, amounts = reading.terms.has, reading.amounts
    largest = amounts.largest(amounts.values * amounts.of("money"))
    is_trivial = (largest > 0) & (largest < _TRIVIAL * size_of_result(statements))
    is_stale = names_year(reading, -np.inf, last=-2) & ~names_year(reading, -1)
    threatens = has("harm", "possibility", "dependence", "concentration", "dispute")
    threatens += has("risk") * (1 - has("mitigation"))
    is_share = has("customers", "suppliers", "revenue") * amounts.count(amounts.of("percent"))
    is_share += has("customers") * has("revenue") * (largest > 0)
    is_beside = np.zeros((len(largest), len(Role)), bool)
    is_beside[:, _WEIGHED_BY_AMOUNT] = (is_trivial & (has("per_share") == 0))[:, None]
    is_beside[is_stale, Role.REVENUE_CAUSE :] = True
    is_beside[threatens + is_share == 0, ROLES_OF[RISKS]] = True
    return is_beside


def _is_news(reading: Reading) -> NDArray[np.bool_]:
    """It tells of the year, and so doesn't say what the company does."""
    has, amounts = reading.terms.has, reading.amounts
    is_dated = (amounts.count(amounts.of("money")) > 0) | names_year(reading, -1)
    is_dated |= has("rise", "fall", "disposal") > 0
    news: NDArray[np.bool_] = is_dated & (has("kind_of_company", "activity") == 0)
    return news


def _doubt_forecasts(reading: Reading, worth: Vectors) -> None:
    """Last year's forecast is no outlook, and one for the economy is not the company's."""
    phrases, names_next = phrases_of(reading.document.language), names_year(reading, 1)
    for index in np.flatnonzero(on_topic(worth, OUTLOOK) > _WORTH_A_LOOK).tolist():
        folded = fold_words(reading.texts[index])
        if not names_next[index] and phrases.old_forecast.search(folded):
            worth[index, ROLES_OF[OUTLOOK]] = 0
        elif phrases.economy.search(folded):
            worth[index, ROLES_OF[OUTLOOK]] *= _DOUBTFUL
