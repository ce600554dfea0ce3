"""The company and the fiscal year, from a report's content alone."""

from typing import NamedTuple

from pragsum.documents.metadata.company import as_written, find_company
from pragsum.documents.metadata.cues import cues_of
from pragsum.documents.metadata.excerpts import take_excerpts
from pragsum.documents.metadata.tagged import tagged_company, tagged_year
from pragsum.documents.metadata.year import find_year
from pragsum.documents.model import Content


class Identity(NamedTuple):
    """A part is None where the report is unclear."""

    company: str | None = None
    fiscal_year: int | None = None
    period_end: str | None = None
    is_annual: bool = True


def identify(content: Content, language: str | None) -> Identity:
    excerpts, cues = take_excerpts(content), cues_of(language)
    tagged = tagged_company(content.facts)
    company = as_written(tagged, excerpts.whole) if tagged else find_company(excerpts, cues)
    return Identity(company, tagged_year(content.facts) or find_year(excerpts, cues))
