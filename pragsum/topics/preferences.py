"""Raises what the statements or the wording show plainly, and the labels were too few to teach."""

import numpy as np

from pragsum.figures.model import Statements
from pragsum.retrieval.prototype import PIVOT_LANGUAGE
from pragsum.retrieval.vectors import Vectors
from pragsum.text.folding import fold_words
from pragsum.topics.doubts import doubt
from pragsum.topics.model import BUSINESS, LIQUIDITY, OUTLOOK, RESULTS, RISKS, ROLES_OF, Role
from pragsum.topics.network import load_network, on_topic
from pragsum.topics.phrases import phrases_of
from pragsum.topics.reading import Reading
from pragsum.topics.results import explains_result, states_fund_return
from pragsum.topics.scope import is_in
from pragsum.topics.terms import read_terms
from pragsum.topics.ties import states_large_one_off, states_largest_move
from pragsum.topics.years import names_year

# The least worth of the sentence after the result that explains it, of a fund's return, of a
# figure in a list of forecasts, of the largest one-off and move, and of a large customer's share.
_AFTER_RESULT, _FUND_RETURN, _LISTED_FORECAST, _ONE_OFF = 0.35, 0.6, 0.3, 1.0
_LARGEST_MOVE, _CONCENTRATION = 0.5, 0.3
# In percent. A report must disclose a customer from this share of its revenue on.
_LARGE_CUSTOMER = 10
# What a company's definition of itself gains, if the network gives it at least this much.
_SELF_DESCRIPTION, _HALF_AGREED = 0.35, 0.08
# Factors for a forecast of next year's sales or profit, and for a bank's capital ratio.
_GUIDANCE, _CAPITAL_GAIN = 1.6, 3
_EVIDENT, _EVIDENT_GAIN = 0.08, 8
# What a description keeps of its worth with none of the report's key words.
_SIDELINE, _KEY_WORDS = 0.5, 30
_MOST_DESCRIPTIONS = 200
_FEWEST_DESCRIBING_WORDS = 7


def prefer(reading: Reading, worth: Vectors) -> Vectors:
    """From the network's worth in each role, the one that a brief goes by."""
    worth = worth.copy()
    # Among the risks, what the company depends on is one, and no description.
    is_risk = is_in(reading, "risks") & (reading.terms.has("dependence", "concentration") > 0)
    worth[is_risk, Role.DEPENDENCE] += on_topic(worth, BUSINESS)[is_risk]
    worth[is_risk, ROLES_OF[BUSINESS]] = 0
    _raise_definitions(reading, worth)
    _raise_forecasts(reading, worth)
    _raise(worth, Role.PROFIT_CAUSE, _AFTER_RESULT * explains_result(reading))
    if reading.is_fund:
        _raise(worth, Role.EVENT, _FUND_RETURN * states_fund_return(reading))
    if reading.statements and reading.statements.industry == "bank":
        _raise_capital_ratios(reading, worth)
    _raise_evident_topics(reading, worth)
    if reading.statements and reading.document.language == PIVOT_LANGUAGE:
        worth[:, ROLES_OF[BUSINESS]] *= (_SIDELINE + _names_key_words(reading)).clip(max=1)[:, None]
    worth = doubt(reading, worth)
    if reading.statements:
        _raise_one_off(reading, reading.statements, worth)
        _raise_largest_move(reading, reading.statements, worth)
        _raise_concentration(reading, worth)
    return worth


def _raise(worth: Vectors, role: Role, least: Vectors) -> None:
    worth[:, role] = np.maximum(worth[:, role], least)


def _raise_definitions(reading: Reading, worth: Vectors) -> None:
    """The company's definition of itself, as in "We are a…", says what it does."""
    terms, business = reading.terms, on_topic(worth, BUSINESS)
    may_define = (terms.has("kind_of_company", "activity", "segment") > 0) | reading.is_fund
    may_define &= terms.has("risk", "possibility", "governance", "reference") == 0
    may_define &= terms.counts >= _FEWEST_DESCRIBING_WORDS
    candidates = np.flatnonzero(may_define)[:_MOST_DESCRIPTIONS]
    if reading.statements:
        # The first such sentence of a long report may describe a sideline.
        earliness = np.arange(1, len(candidates) + 1) ** -0.25
        candidates = candidates[np.argsort(-business[candidates] * earliness, kind="stable")]
    name = fold_words(reading.document.company or "").removeprefix("the ").partition(" ")[0]
    pattern, found = phrases_of(reading.document.language).describes_company, 0
    for index in candidates:
        words = fold_words(reading.texts[index]).split()
        if pattern.search(" ".join("company" if word == name else word for word in words)):
            found += 1
            gain = _SELF_DESCRIPTION / found * min(1, business[index] / _HALF_AGREED)
            worth[index, Role.DEFINITION] += gain


def _names_key_words(reading: Reading) -> Vectors:
    """How far it has the words that this report uses often and others seldom.

    They name its main business, which tells a definition from that of a sideline.
    """
    terms = reading.terms
    words, which, times = np.unique(terms.words, return_inverse=True, return_counts=True)
    name = read_terms([reading.document.company or ""], PIVOT_LANGUAGE).words
    weights = np.log(times) * load_network().vocabulary.rarities_of(words) * ~np.isin(words, name)
    weights *= weights >= np.sort(weights)[-_KEY_WORDS:].min(initial=np.inf)
    return terms.sum_by_text(weights[which] / weights.max(initial=1e-9))


def _raise_forecasts(reading: Reading, worth: Vectors) -> None:
    has, amounts, names_next = reading.terms.has, reading.amounts, names_year(reading, 1)
    if reading.document.language != PIVOT_LANGUAGE:
        # Without its words' own weights, the network takes a forecast of sales for a result.
        is_forecast = has("expectation") > has("comparison", "cause")
        worth[is_forecast, Role.GUIDANCE] += on_topic(worth, RESULTS)[is_forecast]
        worth[is_forecast, ROLES_OF[RESULTS]] = 0
    of_trading = has("revenue", "profit", "margin", "operating_result")
    worth[names_next * of_trading * has("expectation") > 0, ROLES_OF[OUTLOOK]] *= _GUIDANCE
    # Figures listed under a sentence such as "For next year we expect:".
    opens = has("expectation", "guidance") * np.maximum(names_next, has("next_period"))
    has_figure = amounts.count(amounts.of("money") | amounts.of("percent")) > 0
    is_apt = has_figure * np.maximum(of_trading, has("cash_flow"))
    weights = 1 + has("whole_company") - has("segment") / 2
    for item, lead_in in reading.lead_ins.items():
        if opens[lead_in] and is_apt[item]:
            total, worth[item] = worth[item].sum(), 0
            worth[item, Role.GUIDANCE] = max(total, _LISTED_FORECAST) * weights[item]


def _raise_capital_ratios(reading: Reading, worth: Vectors) -> None:
    """A bank's strength is its capital: the ratio that it has, not one that it plans or needs."""
    has, amounts = reading.terms.has, reading.amounts
    is_ratio = has("capital_ratio") * amounts.count(amounts.of("percent")) > 0
    is_ratio &= has("expectation", "guidance", "plan") == 0
    worth[is_ratio, ROLES_OF[LIQUIDITY]] *= _CAPITAL_GAIN


def _raise_evident_topics(reading: Reading, worth: Vectors) -> None:
    """A topic must not be called missing where a title or the wording plainly shows it."""
    has, amounts, (titles, under) = reading.terms.has, reading.amounts, reading.titles
    in_business = np.maximum(is_in(reading, "business"), titles.has("activity")[under])
    is_first = np.roll(np.diff(under, prepend=-1) != 0, 1)
    describes = np.maximum(in_business, has("kind_of_company")) * has("activity")
    describes += is_first * np.maximum(in_business, has("whole_company"))
    is_timeless = has("rise", "fall", "possibility", "governance", "accounting", "risk") == 0
    forecasts = has("expectation") * has("revenue", "profit", "loss", "rise", "margin")
    threatens = has("dependence", "concentration", "harm")
    for topic, role, is_evident in (
        (BUSINESS, Role.DEFINITION, describes * is_timeless),
        (OUTLOOK, Role.EXPECTATION, forecasts),
        (LIQUIDITY, Role.POSITION, has("net_debt") * amounts.count(amounts.of("money"))),
        (RISKS, Role.OTHER_RISK, titles.has("risk")[under] * threatens),
    ):
        given = on_topic(worth, topic)
        if given.max() < _EVIDENT and (best := (given * (is_evident > 0))).max() > 0:
            worth[best.argmax(), role] = min(_EVIDENT_GAIN * best.max(), _EVIDENT)


def _raise_one_off(reading: Reading, statements: Statements, worth: Vectors) -> None:
    """A charge that has hit the result explains it, and is a risk no longer."""
    states = states_large_one_off(reading.amounts, statements, reading.document.language)
    is_apt = states * reading.terms.has("impairment", "one_off") > 0
    ratings = (on_topic(worth, RESULTS) + on_topic(worth, RISKS)) * is_apt
    if ratings.max() > 0:
        worth[ratings.argmax(), Role.ONE_OFF] = _ONE_OFF
        worth[is_apt, ROLES_OF[RISKS]] = 0


def _raise_largest_move(reading: Reading, statements: Statements, worth: Vectors) -> None:
    ratings = on_topic(worth, RESULTS) * states_largest_move(reading.amounts, statements)
    if ratings.max() > _HALF_AGREED / 4:
        best = ratings.argmax()
        worth[best, Role.PROFIT_CAUSE] += max(0, _LARGEST_MOVE - ratings[best])


def _raise_concentration(reading: Reading, worth: Vectors) -> None:
    """A customer's share is a risk wherever it stands, though seldom among the risks."""
    has, amounts = reading.terms.has, reading.amounts
    share = amounts.largest(amounts.values * amounts.of("percent"))
    is_apt = has("customers") * has("concentration") * has("revenue") * (share > _LARGE_CUSTOMER)
    is_past = names_year(reading, -np.inf, last=-1) & ~names_year(reading, 0)
    worth[(is_apt > 0) & is_past, ROLES_OF[RISKS]] = 0
    ratings = on_topic(worth, RISKS) * is_apt
    if ratings.max() > _HALF_AGREED / 4:
        best = ratings.argmax()
        worth[best, Role.CONCENTRATION] += max(0, _CONCENTRATION - ratings[best])
