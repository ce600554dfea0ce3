"""Whether two files that a user names are one company's reports, in the right order."""

import re
from collections import Counter
from dataclasses import replace

from pragsum.changes.report import Report, years_between
from pragsum.companies.evidence import link_between
from pragsum.companies.identifying import identity_of
from pragsum.errors import UsageError

# Two years' reports may share nearly all their words, but never nearly all their numbers.
_SAME_NUMBERS, _FEWEST_NUMBERS = 0.9, 50
_NUMBER = re.compile(r"[0-9][0-9,.]{2,}[0-9]")


def as_a_pair(old: Report, new: Report, old_name: str, new_name: str) -> tuple[Report, Report]:
    """Raises where they can't be compared. One text in two formats is one report."""
    try:
        _check(old, new, old_name, new_name)
    except UsageError:
        if not _is_one_text(old, new):
            raise
    else:
        if years_between(old, new) == 0 or not _is_one_text(old, new):
            return old, new
    first = old.document
    same = replace(
        new.document,
        company=first.company,
        fiscal_year=first.fiscal_year,
        period_end=first.period_end,
    )
    return old, replace(new, document=same)


def _is_one_text(old: Report, new: Report) -> bool:
    first, second = (Counter(_NUMBER.findall(one.risks.text.text)) for one in (old, new))
    most = max(first.total(), second.total(), _FEWEST_NUMBERS)
    return (first & second).total() >= _SAME_NUMBERS * most


def _check(old: Report, new: Report, old_name: str, new_name: str) -> None:
    for report, name in ((old, old_name), (new, new_name)):
        if not report.document.is_annual:
            raise UsageError(
                f"{name} is not an annual report on twelve months. Compare two that are."
            )
    first, second = (identity_of(one.document, one.statements.figures) for one in (old, new))
    if first.name and second.name and not link_between(first, second):
        same = " Their registration numbers or their figures differ." * (first.name == second.name)
        raise UsageError(
            f"These are reports of two different companies: {old_name} is of {first.name}, and "
            f"{new_name} is of {second.name}".rstrip(".")
            + f".{same} If they are one company, join them in a home with reports.csv."
        )
    if years_between(old, new) < 0:
        raise UsageError(
            f"The years are in the wrong order: {old_name} is for {_period(old)}, and {new_name} "
            f"is for {_period(new)}. Name the earlier report first."
        )


def _period(report: Report) -> str:
    end = report.document.period_end
    return f"the year to {end}" if end else str(report.year)
