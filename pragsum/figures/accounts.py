"""A report's statements, each read when first asked for, and the figures that they give."""

from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from math import isclose
from typing import NamedTuple

from pragsum.documents.model import Document
from pragsum.figures import cash_flow, debt, earnings
from pragsum.figures.candidates import outlined_rows
from pragsum.figures.currency import Unit
from pragsum.figures.definitions import FIGURES, lines_of
from pragsum.figures.dividends import (
    may_be_quarterly,
    pays_no_dividend,
    stated_dividend,
    yearly_dividend,
)
from pragsum.figures.locating import locate
from pragsum.figures.model import Missing, StatementKind, in_whole_units
from pragsum.figures.results import is_owners_share
from pragsum.figures.tables.report import Report
from pragsum.figures.tables.table import Entry, Table
from pragsum.figures.tagged import Tags
from pragsum.figures.units import Measured, measure
from pragsum.summary import Figure

# Each statement may take its unit from those before it.
_READING_ORDER: tuple[StatementKind, ...] = ("income_statement", "cash_flow", "balance_sheet")
_MOST_GROWTH_IN_SHARES = 100


class Found(NamedTuple):
    """A figure and the lines that give it, or why there is none."""

    figure: Figure | None
    entries: tuple[Entry, ...] = ()
    missing: Missing = "not_printed"


class Accounts:
    def __init__(self, document: Document) -> None:
        self.report = Report(document)
        self.labels = self.report.words.labels
        self._statements: dict[StatementKind, Measured | None] = {}
        self._unreadable: set[StatementKind] = set()
        self._found: dict[str, Found] = {}

    @cached_property
    def tags(self) -> Tags:
        return Tags(self.report.document.facts)

    def statement(self, kind: StatementKind) -> Measured | None:
        if kind not in self._statements:
            self._statements[kind] = self._read(kind) if self.report.document.is_annual else None
        return self._statements[kind]

    def _read(self, kind: StatementKind) -> Measured | None:
        read = map(self.statement, _READING_ORDER[: _READING_ORDER.index(kind)])
        earlier = list(filter(None, read))
        if not (table := locate(self.report, kind, [one.table for one in earlier])):
            if any(outlined_rows(self.report, kind, None)) or self.report.document.skipped_pages:
                self._unreadable.add(kind)
            return None
        measured = measure(self.report, self.tags, kind, table, earlier)
        return measured._replace(power=None) if self._has_too_few_shares(measured) else measured

    def _has_too_few_shares(self, statement: Measured) -> bool:
        """Amounts that were taken for whole units, and that earnings a share show not to be."""
        table = statement.table
        if statement.power != 0 or not (eps := lines_of("eps", table, self.labels)):
            return False
        profit = next((one.amounts[0] for one in lines_of("net_profit", table, self.labels)), None)
        if not (profit and eps[0].amounts[0] and statement.currency):
            return False
        unit = earnings.unit_of_share(self.report, table, eps[0], statement.currency, None)
        power = unit.power if unit else -2
        return abs(profit / eps[0].amounts[0].scaleb(power)) < earnings.FEWEST_SHARES

    def figure(self, name: str) -> Found:
        if name not in self._found:
            is_annual = self.report.document.is_annual
            self._found[name] = self._find(name) if is_annual else Found(None)
        return self._found[name]

    def _find(self, name: str) -> Found:
        """A tag names its line more surely than a label does, unless it may tag only a part."""
        definition = FIGURES[name]
        found = self._tagged(name, definition.concepts) or self._printed(name)
        if not (found.figure or found.entries):
            found = self._tagged(name, definition.partial_concepts) or found
        if name == "dividend_per_share":
            return self._dividend(found)
        if name == "debt" and not (found.figure and found.figure.value):
            return self._no_debt(found)
        if name == "capex" and not (found.figure or found.entries):
            flows = self.statement("cash_flow")
            if flows and cash_flow.has_no_capex(flows.table, self.labels):
                return Found(None, (), "none")
        return found

    def _tagged(self, name: str, concepts: tuple[str, ...]) -> Found | None:
        definition = FIGURES[name]
        statement = self.statement(definition.statement)
        # A bank tags its fees alone as revenue from contracts with customers.
        is_banks_fees = (
            name == "revenue"
            and concepts == definition.partial_concepts
            and (self.tags.has("InterestIncomeExpenseNet", "NoninterestIncome"))
        )
        for figure in [] if is_banks_fees else self.tags.figures(concepts):
            entries = self._printing(name, statement, figure) if statement else []
            if entries:
                label = self._label(entries) or figure.label
                page = self.report.search.page_at(entries[0].row.offset)
                return Found(replace(figure, page=page, label=label), tuple(entries))
            # An amount that the statement lacks comes from a note, and may be a segment's.
            if definition.is_per_share or not statement or statement.power is None:
                return Found(figure)
        return None

    def _printing(self, name: str, statement: Measured, figure: Figure) -> list[Entry]:
        """The line that prints a tagged amount."""
        table, is_per_share = statement.table, FIGURES[name].is_per_share
        powers = (0, -2) if is_per_share else (statement.power or 0,)
        named = lines_of(name, table, self.labels)
        return [
            entry
            for entry in (*named, *table.entries)
            if entry.amounts
            and entry.amounts[0] is not None
            and is_per_share == (entry.measure == "per_share")
            and any(_rounds_to(figure.value, entry.amounts[0], power) for power in powers)
        ][:1]

    def _printed(self, name: str) -> Found:
        definition = FIGURES[name]
        if not (statement := self.statement(definition.statement)):
            is_unreadable = definition.statement in self._unreadable
            return Found(None, (), "unreadable" if is_unreadable else "not_printed")
        table = statement.table
        if not (entries := tuple(lines_of(name, table, self.labels))):
            return Found(None, (), "not_printed" if table.proved_share > 0.5 else "unreadable")
        unit = self.unit_of(statement, entries[0])
        value, prior = (self._amount(name, table, entries, period) for period in (0, 1))
        if value is None or unit is None:
            return Found(None, entries, "unreadable")
        figure = Figure(
            in_whole_units(value, unit.power),
            None if prior is None else in_whole_units(prior, unit.power),
            unit.currency,
            self.report.search.page_at(entries[0].row.offset),
            self._label(entries),
        )
        if name == "eps" and not self._fits_profit(figure, statement):
            return Found(None, entries, "unreadable")
        return Found(figure, entries)

    def unit_of(self, statement: Measured, entry: Entry) -> Unit | None:
        if statement.power is None or statement.currency is None:
            return None
        if entry.measure != "per_share":
            return Unit(statement.power, statement.currency)
        profit = self.figure("net_profit").figure
        return earnings.unit_of_share(
            self.report,
            statement.table,
            entry,
            statement.currency,
            profit.value if profit else None,
        )

    def _amount(
        self, name: str, table: Table, entries: tuple[Entry, ...], period: int
    ) -> Decimal | None:
        if period >= len(table.periods):
            return None
        total = Decimal(0)
        for entry in entries:
            amount = FIGURES[name].sign(table, entry, period, self.labels)
            if amount is None or not self._is_confirmed(entry, period):
                return None
            total += amount
        return total

    def _is_confirmed(self, entry: Entry, period: int) -> bool:
        """An amount must take part in a sum, or be printed a second time."""
        if entry.proved[period] or set(entry.amounts) == {0}:
            return True
        # No sum checks an amount a share, so it stands unless OCR read it.
        page = self.report.search.page_at(entry.row.offset)
        if entry.measure == "per_share" and page not in self.report.document.ocr_pages:
            return True
        digits = earnings.printed_digits(entry, period)
        # A year, or a number of three digits, stands twice in any report.
        return (len(digits) > 4 or not digits.isdigit()) and len(
            self.report.find_number(digits)
        ) > 1

    def _label(self, entries: tuple[Entry, ...] | list[Entry]) -> str:
        labels = (
            earnings.full_label(entry, self.labels) if entry.captions else entry.label
            for entry in entries
        )
        return " + ".join(label.strip(" :–—-•") or "Total" for label in labels)

    def _fits_profit(self, eps: Figure, statement: Measured) -> bool:
        """Profit over earnings a share must be a likely count of shares, and a steady one."""
        profit = self.figure("net_profit").figure
        if not profit or not eps.value:
            return False
        owners = [
            in_whole_units(entry.amounts[0], statement.power or 0)
            for entry in statement.table.money
            if entry.amounts[0] and is_owners_share(entry, self.labels)
        ]
        counts = [amount / eps.value for amount in (profit.value, *owners)]
        earlier = abs(profit.prior / eps.prior) if profit.prior and eps.prior else counts[0]
        most = min(earnings.MOST_SHARES, _MOST_GROWTH_IN_SHARES * abs(earlier))
        return any(earnings.FEWEST_SHARES <= count <= most for count in counts)

    def _dividend(self, found: Found) -> Found:
        if found.figure and found.figure.value:
            yearly = yearly_dividend(found.figure, self.tags, self._shares())
            return Found(self._unless_quarterly(yearly), found.entries, "unreadable")
        statement = self.statement("income_statement")
        currency = statement.currency if statement else self.tags.currency
        if not found.figure and (stated := stated_dividend(self.report, currency)):
            return Found(self._unless_quarterly(stated), (), "unreadable")
        return Found(None, (), "none" if found.figure else found.missing)

    def _shares(self) -> float | None:
        profit, eps = (self.figure(name).figure for name in ("net_profit", "eps"))
        return profit.value / eps.value if profit and eps and eps.value else None

    def _unless_quarterly(self, dividend: Figure | None) -> Figure | None:
        flows = self.statement("cash_flow") if dividend and dividend.currency == "USD" else None
        if not dividend or not flows or flows.power is None:
            return dividend
        paid = in_whole_units(cash_flow.dividends_paid(flows.table, self.labels), flows.power)
        return None if may_be_quarterly(dividend, paid, self._shares()) else dividend

    def why_missing(self, name: str) -> Missing:
        """Apart from `figure`, as a summary needs no reason and the search for one takes time."""
        missing = self.figure(name).missing
        if name != "dividend_per_share" or not self.report.document.is_annual:
            return missing
        flows = self.statement("cash_flow")
        has_paid = flows and cash_flow.dividends_paid(flows.table, self.labels)
        return "none" if not has_paid and pays_no_dividend(self.report) else missing

    def _no_debt(self, found: Found) -> Found:
        statement = self.statement("balance_sheet")
        if found.figure:
            return Found(None, found.entries, "none")
        if found.entries or not statement:
            return found
        if debt.has_no_debt(statement.table, self.labels):
            return Found(None, (), "none")
        is_partial = debt.shows_debt(statement.table, self.labels)
        return Found(None, (), "unreadable") if is_partial else found


def _rounds_to(value: float, printed: Decimal, power: int) -> bool:
    last_digit = 10.0 ** (power + int(printed.as_tuple().exponent))
    return isclose(abs(value), abs(in_whole_units(printed, power)), abs_tol=last_digit / 2)
