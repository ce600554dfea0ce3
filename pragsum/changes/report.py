"""One of the two reports of a comparison, with all that was read of it."""

from dataclasses import dataclass
from datetime import date

from pragsum.briefs.model import Brief
from pragsum.changes.forecasts import Forecast, find_forecasts
from pragsum.changes.risks.reading import Risks, read_risks
from pragsum.documents.model import Document
from pragsum.figures.model import Statements

# Two dates for one year's end may differ by as many days, as in a year of 52 weeks.
_SAME_END = 10


@dataclass(frozen=True, slots=True)
class Report:
    document: Document
    statements: Statements
    brief: Brief
    risks: Risks
    forecasts: list[Forecast]

    @classmethod
    def of(cls, document: Document, statements: Statements, brief: Brief) -> "Report":
        return cls(
            document, statements, brief, read_risks(document), find_forecasts(document, brief)
        )

    @property
    def year(self) -> int | None:
        return self.document.fiscal_year


def years_between(old: Report, new: Report) -> int:
    """0 for one period, and 1 for one that follows on. Reports without a year are taken to."""
    ends = old.document.period_end, new.document.period_end
    if ends[0] and ends[1]:
        days = (date.fromisoformat(ends[1]) - date.fromisoformat(ends[0])).days
        if abs(days) <= _SAME_END:
            return 0
        return max(1, round(abs(days) / 365)) * (1 if days > 0 else -1)
    if old.year and new.year:
        return new.year - old.year
    return int(old.risks.text.text != new.risks.text.text)
