"""Which year a sentence tells of."""

import numpy as np
from numpy.typing import NDArray

from pragsum.topics.reading import Reading
from pragsum.topics.ties import states_only_prior

# In sentences.
_LONGEST_STORY = 6


def names_year(reading: Reading, first: float, last: float = np.inf) -> NDArray[np.bool_]:
    """Whether it names a year from `first` to `last`, counted from the report's."""
    amounts, year = reading.amounts, reading.document.fiscal_year or np.nan
    ahead = amounts.values - year
    return amounts.count(amounts.of("year") & (first <= ahead) & (ahead <= last)) > 0


def tells_last_year(reading: Reading) -> NDArray[np.bool_]:
    """A report that compares three years tells last year's story too, not always with a date."""
    amounts, names_this_year = reading.amounts, names_year(reading, 0)
    is_old = states_only_prior(amounts, reading.figures) & ~names_this_year
    if _ends_in_december(reading):
        is_old |= _dates_amount_to_last_year(reading) & ~names_this_year
    if not reading.statements:
        return is_old
    compares_old = names_year(reading, -1) & names_year(reading, -2, last=-2) & ~names_this_year
    # "From £3m in 2020 to £2m", in a report on 2022.
    is_change = reading.terms.has("rise", "fall") * amounts.count(amounts.of("money")) > 0
    is_old |= is_change & names_year(reading, -2, last=-2) & ~names_year(reading, -1)
    is_heading = np.array([unit.kind == "heading" for unit in reading.units])
    places = np.arange(len(is_old))
    dated = np.maximum.accumulate(places * (compares_old | names_this_year | is_heading))
    follows_old = (compares_old & (reading.terms.has("comparison") > 0))[dated]
    is_in_story: NDArray[np.bool_] = follows_old & (places - dated <= _LONGEST_STORY)
    return is_old | is_in_story | _goes_on_with_past(reading, is_old | compares_old)


def _goes_on_with_past(reading: Reading, is_old: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A paragraph stays with an earlier year until a sentence's first date is this one."""
    amounts = reading.amounts
    is_past = names_year(reading, -np.inf, last=-1) & ~names_year(reading, 0)
    is_old = is_old | (is_past & _has_lone_amount(reading) & _ends_in_december(reading))
    earliness = np.arange(len(amounts.owners), 0, -1) * amounts.of("year")
    is_recent = amounts.values >= (reading.document.fiscal_year or 0)
    turns = amounts.largest(earliness * is_recent) > amounts.largest(earliness * ~is_recent)
    places = np.arange(len(is_old))
    last = np.maximum.accumulate(places * (is_old | turns | ~reading.goes_on))
    goes_on: NDArray[np.bool_] = is_old[last] & (last < places)
    return goes_on


def _has_lone_amount(reading: Reading) -> NDArray[np.bool_]:
    amounts, compares = reading.amounts, reading.terms.has("rise", "fall", "comparison")
    is_lone: NDArray[np.bool_] = (amounts.count(amounts.of("money")) == 1) & (compares == 0)
    return is_lone


def _ends_in_december(reading: Reading) -> bool:
    """Only then is last year's number no part of this year."""
    return (reading.document.period_end or "")[5:7] == "12"


def _dates_amount_to_last_year(reading: Reading) -> NDArray[np.bool_]:
    """A year that is only compared with stands after the first amount, and this one before it."""
    amounts, has = reading.amounts, reading.terms.has
    earliness = np.arange(len(amounts.owners), 0, -1)
    year = amounts.largest(earliness * amounts.of("year"))
    money = amounts.largest(earliness * amounts.of("money"))
    is_change = has("rise", "fall") > has("comparison") * ~names_year(reading, -2, last=-2)
    is_dated: NDArray[np.bool_] = (year > money) & (money > 0) & names_year(reading, -1, last=-1)
    # "A charge of £3m was recorded in 2030", with nothing to compare it with.
    is_recalled = _has_lone_amount(reading) & names_year(reading, -1, last=-1)
    is_recalled &= has("one_off", "impairment", "loss") > 0
    is_old: NDArray[np.bool_] = (is_dated & is_change) | is_recalled
    return is_old
