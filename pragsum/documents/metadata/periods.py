"""The periods that a report mentions, and the one that it is about."""

import re
from calendar import monthrange
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, islice

from pragsum.documents.metadata.cues import Cues
from pragsum.documents.metadata.dates import PrintedDate, printed_dates
from pragsum.documents.metadata.excerpts import Excerpts, evenly
from pragsum.documents.paragraphs import on_one_line
from pragsum.text.folding import fold

# 49 to 55 weeks.
DAYS_OF_A_YEAR = range(343, 386)
_DAYS_TO_NEXT_END = range(80, DAYS_OF_A_YEAR.stop)
# What one mention counts, by where it stands.
_TITLE, _FIRST_ON_COVER, _FURNITURE = 10, 12, 4
_MOST_MENTIONS_READ = 60
_MOST_DATES_READ = 200
_ENOUGH_VOTES = 2
# In characters: what is read around a cue, and how far from it or from each other dates stand.
_BEFORE, _AFTER, _NEAR, _BETWEEN = 40, 90, 28, 16
_LONGEST_TITLE = 100
_BREAK = re.compile(r"[(;]|\w{4}\. ")


@dataclass
class PeriodVotes:
    """Votes for the last day of a period, by what is said of the period's length."""

    years: Counter[date] = field(default_factory=Counter)
    others: Counter[date] = field(default_factory=Counter)
    unsaid: Counter[date] = field(default_factory=Counter)

    def add(self, end: date, is_year: bool | None, weight: int) -> None:
        votes = self.unsaid if is_year is None else self.years if is_year else self.others
        votes[end] += weight

    def end(self, title_year: int | None, *, is_annual: bool) -> date | None:
        votes = (self.years if is_annual else self.others) + self.unsaid
        most = max(votes.values(), default=0)
        for end, count in votes.items():
            # A retailer's report for 2023 ends early in 2024.
            is_early_next = (
                end.year - 1 == title_year and end.month <= 2 and self.years[end] >= 0.4 * most
            )
            is_in_year = end.year == title_year and count == max(
                votes[other] for other in votes if other.year == title_year
            )
            if is_in_year or is_early_next:
                votes[end] += _TITLE
        best = this_period(votes)
        if best is None:
            return None
        # Where the title has said that it is on part of a year, one mention of such a period does.
        is_sure = votes[best] >= _ENOUGH_VOTES or (not is_annual and self.others[best] > 0)
        return best if is_sure else None


def this_period(votes: Counter[date]) -> date | None:
    """The most mentioned end, or the next if that is mentioned nearly as often.

    The period before is cited for comparison about as often as the report's own.
    """
    if not votes:
        return None
    [(best, most)] = votes.most_common(1)
    following = (end for end in votes if (end - best).days in _DAYS_TO_NEXT_END)
    return max((end for end in following if votes[end] >= 0.4 * most), default=best)


def fiscal_year_of(end: date) -> int:
    """A year of 52 or 53 weeks that ends in January's first week is the year before."""
    return end.year - (end.month == 1 and end.day <= 7)


def vote_on_periods(excerpts: Excerpts, cues: Cues) -> PeriodVotes:
    votes = PeriodVotes()
    on_cover = chain(_title_periods(excerpts, cues), _periods_in(excerpts.cover, cues))
    for end, is_year in islice(on_cover, 1):
        votes.add(end, is_year, _FIRST_ON_COVER)
    for end, is_year in _periods_in(excerpts.furniture, cues):
        votes.add(end, is_year, _FURNITURE)
    for offset in evenly(excerpts.search.find(cues.period_needles), _MOST_MENTIONS_READ):
        before = fold(excerpts.search.around(offset, _BEFORE, 0))
        after = fold(excerpts.search.around(offset, 0, _AFTER))
        if period := _period_at(before + after, len(before), cues):
            votes.add(*period, 1)
    return votes


def most_mentioned_end(excerpts: Excerpts, year: int, cues: Cues) -> date | None:
    """For a report that names no period: the month's end that most of a year's dates are."""
    days: Counter[date] = Counter()
    for offset in evenly(excerpts.search.find([str(year)]), _MOST_DATES_READ):
        for printed in printed_dates(fold(excerpts.search.around(offset, 22, 10)), cues.language):
            if printed.year == year and (day := printed.in_year(year)):
                days[day] += 1
    for day, count in days.most_common(1):
        is_months_end = day.day == monthrange(year, day.month)[1]
        if is_months_end and count >= max(_ENOUGH_VOTES, 0.4 * days.total()):
            return day
    return None


def _title_periods(excerpts: Excerpts, cues: Cues) -> Iterator[tuple[date, bool | None]]:
    """A title needs less than a sentence does: "year ending", or just a first and a last day."""
    for line in fold(excerpts.title_page).split("\n"):
        if len(line) > _LONGEST_TITLE or line.endswith(".") or cues.period_cue.search(line):
            return
        cue = cues.title_period_cue.search(line)
        if cue and (period := _period_at(line, cue.start(), cues)):
            yield period
        elif (first := next(printed_dates(line, cues.language), None)) and first.day == 1:
            period = _period_at(line, first.start, cues)
            if period and period[0].month != first.month:
                yield period


def _periods_in(text: str, cues: Cues) -> Iterator[tuple[date, bool | None]]:
    text = on_one_line(fold(text))
    for cue in cues.period_cue.finditer(text):
        start = max(0, cue.start() - _BEFORE)
        if period := _period_at(text[start : cue.start() + _AFTER], cue.start() - start, cues):
            yield period


def _period_at(text: str, cue: int, cues: Cues) -> tuple[date, bool | None] | None:
    """The end of the period that a cue names, and whether that is a year."""
    text = on_one_line(text)
    dates = printed_dates(text[cue:], cues.language)
    first = next(dates, None)
    if first is None or first.start > _NEAR or _BREAK.search(text, cue, cue + first.start):
        return None
    second = next(dates, None)
    if second and second.start - first.end < _BETWEEN:
        link = text[cue + first.end : cue + second.start]
        if cues.period["until"].search(link):
            return _span(first, second)
    lead = text[: cue + first.start]
    if (end := first.in_year(first.year)) is None or cues.period["starts"].search(lead):
        return None
    lengths = [length["year"] is not None for length in cues.period_length.finditer(lead)]
    return end, lengths[-1] if lengths else None


def _span(first: PrintedDate, last: PrintedDate) -> tuple[date, bool] | None:
    if (end := last.in_year(last.year)) is None:
        return None
    start = first.in_year(
        first.year or end.year - ((first.month, first.day) > (end.month, end.day))
    )
    return (end, (end - start).days in DAYS_OF_A_YEAR) if start and start < end else None
