"""The company and the period as XBRL facts give them."""

from collections import Counter
from contextlib import suppress
from datetime import date

from pragsum.documents.metadata.periods import DAYS_OF_A_YEAR
from pragsum.documents.model import Fact

# In the taxonomies of the SEC, of IFRS and of the UK.
_NAME_CONCEPTS = (
    "EntityRegistrantName",
    "NameOfReportingEntityOrOtherMeansOfIdentification",
    "EntityCurrentLegalOrRegisteredName",
)
_LONGEST_NAME = 100
_ANNUAL_FORMS = ("10-K", "20-F", "40-F")


def tagged_company(facts: tuple[Fact, ...]) -> str | None:
    for fact in facts:
        if isinstance(fact.value, str) and fact.concept.endswith(_NAME_CONCEPTS):
            # Filers tag the name where it stands in a sentence, with what follows it.
            name = fact.value.partition(" (")[0].strip(' ,;"“”«»')
            if 1 < len(name) <= _LONGEST_NAME:
                return name
    return None


def tagged_period(facts: tuple[Fact, ...]) -> tuple[date, bool] | None:
    """The end of the latest well-filled period, and whether it is a year.

    A few facts are about times after the period. A form of the SEC says which period is its own.
    """
    forms = [fact for fact in facts if fact.concept == "dei:DocumentType"]
    periods = _periods(forms) or _periods(
        [fact for fact in facts if not isinstance(fact.value, str)]
    )
    if not periods:
        return None
    most = max(periods.values())
    end = max(end for (_, end), count in periods.items() if count > most / 3)
    lengths = [(end - start).days for start, other_end in periods if other_end == end]
    is_year = any(length in DAYS_OF_A_YEAR for length in lengths)
    return end, _is_annual_form(forms[0], facts, is_year) if forms else is_year


def _is_annual_form(form: Fact, facts: tuple[Fact, ...], is_year: bool) -> bool:
    is_transition = any(
        fact.concept == "dei:DocumentTransitionReport" and fact.value in ("true", "☒", "☑", "x")
        for fact in facts
    )
    # A company's first year is often shorter, and its report is an annual one all the same.
    name = str(form.value).upper().removesuffix("/A")
    return name in _ANNUAL_FORMS and (is_year or not is_transition)


def _periods(facts: list[Fact]) -> Counter[tuple[date, date]]:
    periods: Counter[tuple[date, date]] = Counter()
    for (start, end), count in Counter((f.period_start, f.period_end) for f in facts).items():
        with suppress(ValueError):
            periods[date.fromisoformat(start or ""), date.fromisoformat(end or "")] += count
    return periods
