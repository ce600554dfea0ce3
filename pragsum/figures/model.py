"""The three statements and the twelve figures, as every interface gives them."""

from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any, Literal

from pragsum.summary import Figure
from pragsum.summary import Missing as Missing

StatementKind = Literal["income_statement", "balance_sheet", "cash_flow"]
Measure = Literal["money", "per_share", "shares"]
# There is no dividend or no debt; the report doesn't print the figure; or it fails a check.
Industry = Literal["bank", "insurer", "fund"]

STATEMENT_TITLES: dict[StatementKind, str] = {
    "income_statement": "Income statement",
    "balance_sheet": "Balance sheet",
    "cash_flow": "Cash flow statement",
}


@dataclass(frozen=True, slots=True)
class Period:
    # As the column's heading names it.
    year: int
    # An ISO date.
    end: str | None = None
    # The length, where the report tells it: 53 for a long year, 65 for fifteen months.
    weeks: int | None = None


@dataclass(frozen=True, slots=True)
class Line:
    """A printed line. A caption has no amounts; another line has one for each period."""

    label: str
    page: int | None
    # As printed, in the line's unit. None where a cell can't be read, or placed under a period.
    amounts: tuple[float | None, ...] = ()
    # Whether each amount takes part in a sum that holds.
    proved: tuple[bool, ...] = ()
    # The unit as a power of ten: 3 for thousands, -2 for pence. None where it is not known.
    power: int | None = None
    currency: str | None = None
    measure: Measure = "money"
    is_total: bool = False
    # The figure that this line gives, alone or with others.
    figure: str | None = None

    @property
    def values(self) -> tuple[float | None, ...]:
        """In whole units: 39.1p is 0.391."""
        return tuple(
            None if amount is None or self.power is None else in_whole_units(amount, self.power)
            for amount in self.amounts
        )


@dataclass(frozen=True, slots=True)
class Statement:
    kind: StatementKind
    # The latest first.
    periods: tuple[Period, ...]
    # The unit of its amounts of money.
    currency: str | None
    power: int | None
    lines: tuple[Line, ...]

    @property
    def page(self) -> int | None:
        return self.lines[0].page

    def to_dict(self) -> dict[str, Any]:
        return {
            "page": self.page,
            "currency": self.currency,
            "scale": None if self.power is None else 10**self.power,
            "periods": [asdict(period) for period in self.periods],
            "lines": [
                {
                    "label": line.label,
                    "values": list(line.values),
                    "is_proved": list(line.proved),
                    "currency": line.currency,
                    "measure": line.measure if line.amounts else None,
                    "is_total": line.is_total,
                    "figure": line.figure,
                    "page": line.page,
                }
                for line in self.lines
            ],
        }


@dataclass(frozen=True, slots=True)
class StatementValue:
    """A printed line in one period: a row of the CSV file, and of the table `statement_lines`."""

    statement: StatementKind
    # The line's place in its statement, from 1. Captions count, and have no row.
    position: int
    label: str
    year: int
    period_end: str | None
    value: float | None
    currency: str | None
    measure: Measure
    figure: str | None
    is_total: bool
    is_proved: bool
    page: int | None


@dataclass(frozen=True, slots=True)
class Statements:
    """A report's statements, and the figures that they give."""

    company: str | None
    fiscal_year: int | None
    period_end: str | None
    # A half-year's report or an invoice has no statements and no figures.
    is_annual: bool
    statements: dict[StatementKind, Statement | None]
    figures: dict[str, Figure | None]
    # Why each null figure is null.
    missing: dict[str, Missing]
    # None where the income statement shows no minority interests.
    net_profit_includes_minorities: bool | None = None
    # Where the statements show one of those for which margins, debt and cash flow mislead.
    industry: Industry | None = None
    # This year's length and last year's, where the report tells them.
    weeks: int | None = None
    prior_weeks: int | None = None

    def rows(self) -> list[StatementValue]:
        return [
            StatementValue(
                kind,
                position,
                line.label,
                period.year,
                period.end,
                value,
                line.currency,
                line.measure,
                line.figure,
                line.is_total,
                is_proved,
                line.page,
            )
            for kind, statement in self.statements.items()
            if statement
            for position, line in enumerate(statement.lines, start=1)
            for period, value, is_proved in zip(
                statement.periods, line.values, line.proved, strict=False
            )
        ]

    def to_dict(self) -> dict[str, Any]:
        """The object that `pragsum statements --json` prints."""
        return {
            "company": self.company,
            "fiscal_year": self.fiscal_year,
            "period_end": self.period_end,
            "is_annual": self.is_annual,
            "industry": self.industry,
            "weeks": self.weeks,
            "prior_weeks": self.prior_weeks,
            "net_profit_includes_minorities": self.net_profit_includes_minorities,
            "figures": {name: one and asdict(one) for name, one in self.figures.items()},
            "missing": self.missing,
            "statements": {kind: one and one.to_dict() for kind, one in self.statements.items()},
        }


def in_whole_units(amount: float | Decimal, power: int) -> float:
    """Scaled in decimal, since 1.1 * 1000 is not 1100 in floating point."""
    return float(Decimal(str(amount)).scaleb(power) + 0)
