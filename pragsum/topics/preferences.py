"""What a brief needs beyond a good sentence, and what the labels were too few to teach."""

import numpy as np
from numpy.typing import NDArray

from pragsum.figures.model import Statements
from pragsum.retrieval.prototype import PIVOT_LANGUAGE
from pragsum.retrieval.vectors import Vectors
from pragsum.text.folding import fold_words
from pragsum.topics.model import BUSINESS, LIQUIDITY, OUTLOOK, RESULTS, RISKS, TOPICS
from pragsum.topics.phrases import phrases_of
from pragsum.topics.reading import Reading
from pragsum.topics.results import (
    explains_result,
    is_other_result,
    states_cause,
    states_fund_return,
)
from pragsum.topics.scope import hides_segment, is_in, tells_cash_flow
from pragsum.topics.ties import states_large_one_off, states_only_prior

# Factors on a result's worth: of a bare figure, and what a cause and the whole company's cause add.
_BARE, _CAUSE, _MAIN_CAUSE = 0.8, 0.5, 0.5
# A sentence that explains the one before has at least this share of that one's worth.
_EXPLANATION = 0.65
# Factors for a sentence that may mislead, one that lacks its topic's signs, and for guidance.
_DOUBTFUL, _OFF_TOPIC, _GUIDANCE = 0.15, 0.4, 1.5
# The worth of the sentence that explains the result, a fund's return, and a company's definition.
_AFTER_RESULT, _FUND_RETURN, _SELF_DESCRIPTION = 0.45, 0.6, 0.35
# The least worth of a figure in a list of forecasts, and of a forecast for next year in the letter.
_LISTED_FORECAST, _LETTERS_FORECAST = 0.3, 0.15
_EVIDENT, _EVIDENT_GAIN = 0.11, 8
# The least worth of the largest one-off, and of what a company does where nothing defines it.
_ONE_OFF, _PLAIN_ACTIVITY = 1.0, 0.2
# A sentence with no word that describes a business needs this share of the best one's worth.
_NEAR_BEST = 0.8
_CAPITAL_GAIN = 3
# In sentences.
_LONGEST_STORY = 6
_MOST_DESCRIPTIONS = 200
_FEWEST_DESCRIBING_WORDS = 9
_WORTH_A_LOOK = 0.04


def prefer(reading: Reading, worth: Vectors) -> Vectors:
    given, worth = worth, _with_evident_topics(reading, worth)
    if reading.document.language != PIVOT_LANGUAGE:
        # Without its words' own weights, the network takes a forecast of sales for a result.
        is_forecast = reading.terms.has("expectation") > reading.terms.has("comparison", "cause")
        worth[is_forecast, OUTLOOK] += worth[is_forecast, RESULTS]
        worth[is_forecast, RESULTS] *= _DOUBTFUL
    raised = worth[:, BUSINESS] * (worth[:, BUSINESS] > given[:, BUSINESS])
    worth[:, BUSINESS] = np.maximum(raised, _business(reading, given[:, BUSINESS]))
    worth[:, RESULTS] = _results(reading, worth[:, RESULTS])
    worth[:, OUTLOOK] = _outlook(reading, worth[:, OUTLOOK])
    for item in _forecast_items(reading):
        worth[item] = np.eye(len(TOPICS))[OUTLOOK] * max(worth[item].max(), _LISTED_FORECAST)
    is_old = _tells_last_year(reading)
    for topic in (RESULTS, LIQUIDITY):
        worth[is_old, topic] *= _DOUBTFUL
    if reading.statements:
        _keep_to_topics(reading, worth)
        _raise_one_off(reading, reading.statements, worth, is_old)
    return worth


def _keep_to_topics(reading: Reading, worth: Vectors) -> None:
    """The network rates news highly on the wrong topic too."""
    has, amounts = reading.terms.has, reading.amounts
    worth[:, BUSINESS] = _only_descriptions(reading, worth[:, BUSINESS])
    worth[hides_segment(reading), RESULTS] = 0
    worth[tells_cash_flow(reading), RESULTS] *= _DOUBTFUL * _OFF_TOPIC
    is_aside = is_in(reading, "risks") & (has("rise", "fall", "bottom_line", "loss") == 0)
    worth[is_aside, RESULTS] *= _DOUBTFUL
    if reading.is_fund:
        # Elsewhere, the prospects are those of the companies that it holds.
        worth[~is_in(reading, "letter", "outlook"), OUTLOOK] *= _DOUBTFUL
    if reading.statements and reading.statements.industry == "bank":
        # A bank's loans and defaults are its customers'. Its own strength is its capital.
        is_ratio = has("capital_ratio") * amounts.count(amounts.of("percent")) > 0
        is_ratio &= has("expectation", "guidance", "plan") == 0
        worth[is_ratio, LIQUIDITY] *= _CAPITAL_GAIN
        worth[has("capital_ratio", "cash", "debt") == 0, LIQUIDITY] *= _DOUBTFUL
    signs = has("risk", "possibility", "harm", "dependence", "concentration", "dispute")
    has_figure = amounts.count(amounts.of("money") | amounts.of("percent")) > 0
    worth[(signs + has("regulation", "suppliers") == 0) & ~has_figure, RISKS] *= _OFF_TOPIC


def _only_descriptions(reading: Reading, worth: Vectors) -> Vectors:
    has, amounts = reading.terms.has, reading.amounts
    is_news = (amounts.count(amounts.of("money")) > 0) | _names_year(reading, -1)
    is_news |= has("rise", "fall", "disposal") > 0
    worth = worth * (~is_news | (has("kind_of_company", "activity") > 0))
    if worth.max() < _PLAIN_ACTIVITY:
        # A report says what the company does before it goes into how.
        does = has("activity") * has("speaker", "offering", "customers") > 0
        for rank, index in enumerate(np.flatnonzero(does & (worth >= _EVIDENT) & ~is_news)[:2]):
            worth[index] = 2 * _PLAIN_ACTIVITY / (1 + rank)
    describes = has("kind_of_company", "activity", "segment", "offering", "customers") > 0
    is_padding = ~describes & ~is_in(reading, "business") & (worth < worth.max() * _NEAR_BEST)
    return np.asarray(worth * ~is_padding, np.float32)


def _raise_one_off(
    reading: Reading, statements: Statements, worth: Vectors, is_old: NDArray[np.bool_]
) -> None:
    """A charge that has hit the result explains it, and is a risk no longer."""
    states = states_large_one_off(reading.amounts, statements, reading.document.language)
    is_apt = (states * reading.terms.has("impairment", "one_off") > 0) & ~is_old
    ratings = worth[:, [RESULTS, RISKS]].max(axis=1) * (is_apt & ~tells_cash_flow(reading))
    if ratings[best := ratings.argmax()] > 0:
        worth[best, RESULTS] = max(_ONE_OFF, worth[best, RESULTS])
        worth[is_apt, RISKS] = 0


def _with_evident_topics(reading: Reading, worth: Vectors) -> Vectors:
    """A topic must not be called missing where a title or the wording plainly shows it."""
    has, (titles, under) = reading.terms.has, reading.titles
    in_business = is_in(reading, "business") | (titles.has("activity")[under] > 0)
    is_evident = np.zeros(worth.shape, bool)
    is_timeless = has("rise", "fall", "possibility", "governance", "accounting", "risk") == 0
    opens = np.diff(under, prepend=-1) != 0
    is_first = np.roll(opens, 1) & (in_business | (has("whole_company") > 0))
    says_what = np.maximum(in_business, has("kind_of_company")) * has("activity") > 0
    is_evident[:, BUSINESS] = (says_what | is_first) & is_timeless
    is_evident[:, OUTLOOK] = has("expectation") * has("revenue", "profit", "rise", "margin")
    is_evident[:, LIQUIDITY] = has("net_debt") * reading.amounts.count(reading.amounts.of("money"))
    is_evident[:, RISKS] = titles.has("risk")[under] * has("dependence", "concentration", "harm")
    raised = np.minimum(_EVIDENT_GAIN * worth, _EVIDENT) * is_evident
    return np.asarray(np.maximum(worth, raised), np.float32)


def _tells_last_year(reading: Reading) -> NDArray[np.bool_]:
    """A report that compares three years tells last year's story too, not always with a date."""
    amounts, names_this_year = reading.amounts, _names_year(reading, 0)
    is_old = states_only_prior(amounts, reading.figures) & ~names_this_year
    is_old |= _dates_change_to_last_year(reading) & ~names_this_year
    if not reading.statements:
        return is_old
    compares_old = _names_year(reading, -1) & _names_year(reading, -2, last=-2) & ~names_this_year
    # "From £3m in 2020 to £2m", in a report on 2022.
    is_change = reading.terms.has("rise", "fall") * amounts.count(amounts.of("money")) > 0
    is_old |= is_change & _names_year(reading, -2, last=-2) & ~_names_year(reading, -1)
    is_heading = np.array([unit.kind == "heading" for unit in reading.units])
    places = np.arange(len(is_old))
    dated = np.maximum.accumulate(places * (compares_old | names_this_year | is_heading))
    follows_old = (compares_old & (reading.terms.has("comparison") > 0))[dated]
    is_in_story: NDArray[np.bool_] = follows_old & (places - dated <= _LONGEST_STORY)
    return is_old | is_in_story


def _dates_change_to_last_year(reading: Reading) -> NDArray[np.bool_]:
    """A year that is only compared with stands after the first amount, and this one before it."""
    amounts, has = reading.amounts, reading.terms.has
    is_year_over = (reading.document.period_end or "")[5:7] == "12"
    earliness = np.arange(len(amounts.owners), 0, -1)
    year = amounts.largest(earliness * amounts.of("year"))
    money = amounts.largest(earliness * amounts.of("money"))
    is_change = has("rise", "fall") > has("comparison") * ~_names_year(reading, -2, last=-2)
    is_dated: NDArray[np.bool_] = (year > money) & (money > 0) & _names_year(reading, -1, last=-1)
    return is_dated & is_change & is_year_over


def _business(reading: Reading, worth: Vectors) -> Vectors:
    """News is no description. The company's definition of itself is, if the network half agrees."""
    terms = reading.terms
    describes = terms.has("kind_of_company", "activity", "segment") > 0
    is_aside = terms.has("risk", "possibility", "governance", "reference") > 0
    is_apt = (describes | (terms.has("offering") > 0)) & ~_names_year(reading, 0)
    worth = np.where(is_apt, worth, np.maximum(_OFF_TOPIC * worth, np.minimum(worth, _EVIDENT)))
    name = fold_words(reading.document.company or "").removeprefix("the ").partition(" ")[0]
    pattern, found = phrases_of(reading.document.language).describes_company, 0
    may_define = (describes | reading.is_fund) & ~is_aside
    may_define &= terms.counts >= _FEWEST_DESCRIBING_WORDS
    candidates = np.flatnonzero(may_define)[:_MOST_DESCRIPTIONS]
    if reading.statements:
        # The first such sentence of a long report may describe a sideline.
        earliness = np.arange(1, len(candidates) + 1) ** -0.25
        candidates = candidates[np.argsort(-worth[candidates] * earliness, kind="stable")]
    for index in candidates:
        words = fold_words(reading.texts[index]).split()
        if pattern.search(" ".join("company" if word == name else word for word in words)):
            found += 1
            worth[index] += _SELF_DESCRIPTION / found * min(1, worth[index] / _WORTH_A_LOOK / 2)
    is_opening = is_in(reading, "business") & is_apt & ~is_aside
    opening = np.flatnonzero(is_opening & (terms.counts >= _FEWEST_DESCRIBING_WORDS))[:2]
    worth[opening] += np.minimum(_SELF_DESCRIPTION / 2, 5 * worth[opening])
    return worth


def _results(reading: Reading, worth: Vectors) -> Vectors:
    """The figures stand above the topics already, so why they moved counts for more."""
    terms = reading.terms
    worth = np.where(is_other_result(reading), _DOUBTFUL * worth, worth)
    explains = reading.goes_on * terms.has("cause") * np.maximum(terms.has("mainly"), 0.7)
    worth = np.maximum(worth, _EXPLANATION * explains * np.roll(worth, 1))
    worth = np.maximum(worth, _AFTER_RESULT * explains_result(reading))
    if reading.is_fund:
        worth = np.maximum(worth, _FUND_RETURN * states_fund_return(reading))
    is_total = terms.has("revenue", "bottom_line", "operating_result") * (1 - terms.has("segment"))
    is_main = is_total * terms.has("cause") * terms.has("rise", "fall")
    factors = _BARE + _CAUSE * states_cause(reading) + _MAIN_CAUSE * is_main
    return np.asarray(worth * factors, np.float32)


def _outlook(reading: Reading, worth: Vectors) -> Vectors:
    has, names_next = reading.terms.has, _names_year(reading, 1)
    cues = has("expectation", "guidance", "plan", "next_period", "orders", "confidence")
    factors = np.where((cues > 0) | names_next, 1, _OFF_TOPIC).astype(np.float32)
    factors[names_next * has("revenue", "profit", "margin") * has("expectation") > 0] = _GUIDANCE
    is_told = is_in(reading, "letter", "outlook")
    is_forecast = names_next * has("expectation") * has("revenue", "profit", "rise", "fall")
    worth = np.maximum(worth * factors, _LETTERS_FORECAST * is_told * is_forecast)
    phrases = phrases_of(reading.document.language)
    for index in np.flatnonzero(worth > _WORTH_A_LOOK).tolist():
        folded = fold_words(reading.texts[index])
        if not names_next[index] and phrases.old_forecast.search(folded):
            worth[index] = 0
        elif phrases.economy.search(folded):
            worth[index] *= _OFF_TOPIC
    return np.asarray(worth, np.float32)


def _forecast_items(reading: Reading) -> list[int]:
    """Figures listed under a sentence such as "For next year we expect:"."""
    has, amounts = reading.terms.has, reading.amounts
    opens = has("expectation", "guidance") * np.maximum(_names_year(reading, 1), has("next_period"))
    has_figure = amounts.count(amounts.of("money") | amounts.of("percent")) > 0
    is_apt = has_figure * has("revenue", "profit", "margin", "operating_result", "cash_flow")
    return [item for item, lead_in in reading.lead_ins.items() if opens[lead_in] and is_apt[item]]


def _names_year(reading: Reading, first: int, last: float = np.inf) -> NDArray[np.bool_]:
    """Whether it names a year from `first` to `last`, counted from the report's."""
    amounts, year = reading.amounts, reading.document.fiscal_year or np.inf
    ahead = amounts.values - year
    return amounts.count(amounts.of("year") & (first <= ahead) & (ahead <= last)) > 0
