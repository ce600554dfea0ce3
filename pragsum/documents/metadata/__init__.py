"""Whose report it is and for when, from its content alone."""

from datetime import date
from typing import NamedTuple

from pragsum.documents.metadata.annual import is_annual_report
from pragsum.documents.metadata.company import find_company
from pragsum.documents.metadata.cues import Cues, cues_of
from pragsum.documents.metadata.excerpts import Excerpts, take_excerpts
from pragsum.documents.metadata.periods import fiscal_year_of, most_mentioned_end, vote_on_periods
from pragsum.documents.metadata.tagged import tagged_company, tagged_period
from pragsum.documents.metadata.year import find_year, title_year
from pragsum.documents.model import Content


class Identity(NamedTuple):
    """A part is None where the report is unclear."""

    company: str | None = None
    fiscal_year: int | None = None
    period_end: str | None = None
    is_annual: bool = True


def identify(content: Content, language: str | None) -> Identity:
    excerpts, cues = take_excerpts(content, language), cues_of(language)
    company = find_company(excerpts, cues, tagged_company(content.facts))
    end, is_annual = tagged_period(content.facts) or _printed_period(excerpts, cues)
    year = fiscal_year_of(end) if end else find_year(excerpts, cues)
    if year and not end and is_annual:
        end = most_mentioned_end(excerpts, year, cues)
    return Identity(company, year, end.isoformat() if end else None, is_annual)


def _printed_period(excerpts: Excerpts, cues: Cues) -> tuple[date | None, bool]:
    votes = vote_on_periods(excerpts, cues)
    is_annual = is_annual_report(excerpts, votes, cues)
    return votes.end(title_year(excerpts, cues), is_annual=is_annual), is_annual
