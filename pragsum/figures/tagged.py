"""Inline XBRL facts, for the latest year and the one before."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date

from pragsum.documents.model import Fact
from pragsum.figures.currency import Unit
from pragsum.figures.definitions import FIGURES
from pragsum.figures.model import Period, in_whole_units
from pragsum.figures.tables.table import Table
from pragsum.summary import Figure

_DAYS_IN_A_YEAR = range(340, 390)
_DAYS_BETWEEN_YEARS = range(8)
_POWERS = (0, 3, 5, 6, 7, 9)


class Tags:
    def __init__(self, facts: Sequence[Fact]) -> None:
        amounts = [fact for fact in facts if fact.currency and not isinstance(fact.value, str)]
        # A translation for the reader's convenience covers one year, so has the fewer facts.
        currencies = Counter(fact.currency for fact in amounts).most_common(1)
        self.currency = currencies[0][0] if currencies else None
        self._by_concept: dict[str, list[Fact]] = {}
        for fact in amounts:
            if (
                not fact.period_start
                or _days(fact.period_start, fact.period_end) in _DAYS_IN_A_YEAR
            ):
                self._by_concept.setdefault(fact.concept.rpartition(":")[2], []).append(fact)
        # Other concepts are also tagged for years to come.
        results = self._facts(FIGURES["net_profit"].concepts)
        spans = {(fact.period_end or "", fact.period_start) for fact in results}
        self._years = sorted((span for span in spans if span[1]), reverse=True)

    @property
    def latest(self) -> list[Fact]:
        """This year's amounts in the main currency, in the order of the text."""
        end = self._years[0][0] if self._years else None
        firsts = (
            next(
                (one for one in facts if (one.period_end, one.currency) == (end, self.currency)),
                None,
            )
            for facts in self._by_concept.values()
        )
        return list(filter(None, firsts))

    def _facts(self, concepts: Iterable[str]) -> list[Fact]:
        return [fact for concept in concepts for fact in self._by_concept.get(concept, [])]

    def has(self, *concepts: str) -> bool:
        return all(concept in self._by_concept for concept in concepts)

    @property
    def periods(self) -> list[Period]:
        """The latest first. A calendar year's length is left unsaid, as print leaves it."""
        lengths = ((end, _days(start, end) + 1) for end, start in self._years)
        return [
            Period(int(end[:4]) - (end[5:] <= "01-07"), end, None if days % 7 else days // 7)
            for end, days in lengths
        ]

    def figures(self, concepts: Iterable[str]) -> list[Figure]:
        """One for each concept that is tagged for this year."""
        return [figure for concept in concepts if (figure := self._figure(concept))]

    def _figure(self, concept: str) -> Figure | None:
        end, start = self._years[0] if self._years else (None, None)
        facts = sorted(self._facts([concept]), key=lambda fact: fact.currency != self.currency)
        this = next((fact for fact in facts if fact.period_end == end), None)
        if this is None or this.currency is None:
            return None
        priors = (
            float(fact.value)
            for fact in facts
            if fact.currency == this.currency
            and _days(fact.period_end, start) in _DAYS_BETWEEN_YEARS
        )
        label = this.label or concept
        return Figure(float(this.value), next(priors, None), this.currency, None, label)

    def unit_of(self, table: Table) -> Unit | None:
        """The scale at which a printed table's amounts are the tagged ones."""
        if not self.currency:
            return None
        tagged = {abs(float(fact.value)) for facts in self._by_concept.values() for fact in facts}
        printed = {abs(entry.amounts[0]) for entry in table.money if entry.amounts[0]}
        count, power = max(
            (sum(in_whole_units(amount, power) in tagged for amount in printed), power)
            for power in _POWERS
        )
        return Unit(power, self.currency) if count >= max(2, len(printed) / 4) else None


def _days(start: str | None, end: str | None) -> int:
    """-1 where there is no such period."""
    try:
        return (date.fromisoformat(end or "") - date.fromisoformat(start or "")).days
    except ValueError:
        return -1
