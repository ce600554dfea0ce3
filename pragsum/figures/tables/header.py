"""The lines above a table: its title, whose it is, and the periods that head its columns."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property
from itertools import pairwise

from pragsum.figures.currency_marks import MARK_OR_SYMBOL, MARKS
from pragsum.figures.model import Period
from pragsum.figures.tables.report import Report
from pragsum.figures.tables.rows import Row
from pragsum.figures.tables.years import PERIOD_START, Years, years_in
from pragsum.figures.vocabulary import Vocabulary
from pragsum.text.folding import fold

TITLES = ("income_statement", "balance_sheet", "cash_flow", "other_statement")
_SENTENCE = re.compile(r".{40,}[^\W\d]{3}\)?\.$")
_LARGE_NUMBER = re.compile(r"\d[,.](?!000)\d{3}(?!\d)|\d,000,000")
_NUMERIC_DAY = re.compile(r"(?<![\d.])([0-3]?\d)[./]([01]?\d)(?=[./]|\b)")
_MOST_COLUMNS = 12
_LONGEST_HEADER = 700
Day = tuple[int, int]


def is_sentence(row: Row) -> bool:
    return bool(_SENTENCE.match(row.text))


def title_kinds(row: Row, words: Vocabulary) -> list[str]:
    if len(row.key) < 5 or not words.header["any_title"].search(row.key) or is_sentence(row):
        return []
    return [kind for kind in TITLES if words.header[kind].search(row.key)]


def heads_columns(rows: Sequence[Row], words: Vocabulary) -> bool:
    """Whether lines without amounts are a header, and not captions that mention a year."""
    count = sum(len(years) for _, years in _year_lines(rows, words))
    if count == 1:
        return any(title_kinds(row, words) for row in rows)
    return count > 1 or any(words.header["last_year"].search(row.key) for row in rows)


def _year_lines(rows: Sequence[Row], words: Vocabulary) -> list[tuple[Row, Years]]:
    if not (dated := [row for row in rows if years_in(row.text)]):
        return []
    starts = words.periods.compile(rf"\d{{4}}(?= (?:{words.periods.source('until')}) \d\d?\b)")
    return [
        (row, years)
        for row in dated
        if (years := years_in(starts.sub("", fold(row.text))))
        and (
            len(row.cells) > 1
            or not (_LARGE_NUMBER.search(row.text) or words.header["share_capital"].search(row.key))
        )
        and not is_sentence(row)
    ]


def _below_audit_report(lines: list[Row], last: Row, report: Report) -> list[Row]:
    """The auditor's report may end just above, with dates and words that head no column."""
    start = 0
    for place, row in enumerate(lines):
        if row.offset > last.offset or title_kinds(row, report.words):
            break
        if report.holds("auditor", row.offset, row.offset + len(row.text)):
            start = place
    return lines[start:]


class Header:
    def __init__(self, lines: Sequence[Row], report: Report) -> None:
        """`lines` are all that stand between the table's first amounts and what comes before."""
        self._report = report
        self._words = words = report.words
        dated = _year_lines(lines, words)
        last = dated[-1][0] if dated else lines[-1]
        near = [row for row in lines if last.offset - row.offset - len(row.text) < _LONGEST_HEADER]
        self.lines = _below_audit_report(near, last, report)
        self._dated = [(row, years) for row, years in dated if row in self.lines]
        self.captions = [
            row._replace(cells=(), text=row.label)
            for row in lines
            if row.offset >= last.offset and self._is_caption(row)
        ]

    def _is_caption(self, row: Row) -> bool:
        terms = self._words.header
        return not (
            terms["heading_words"].fullmatch(row.key)
            or title_kinds(row, self._words)
            or terms["unit_words"].search(row.key)
            or years_in(row.label)
            or len(row.key) < 4
        )

    def title(self, kind: str) -> Row | None:
        titled = (row for row in reversed(self.lines) if kind in title_kinds(row, self._words))
        return next(titled, None)

    def from_title(self, kind: str) -> list[Row]:
        """A title's first word, such as "Consolidated", may have a line to itself."""
        if not (title := self.title(kind)):
            return self.lines
        at = self.lines.index(title)
        terms = self._words.header
        above = self.lines[at - 1].key if at else ""
        starts_above = terms["group"].fullmatch(above) or terms["parent"].fullmatch(above)
        return self.lines[at - bool(starts_above) :]

    @cached_property
    def _column_lines(self) -> list[Row]:
        """The lines below the last title or sentence, and above the captions."""
        lines: list[Row] = []
        for row in self.lines:
            if is_sentence(row) and self._dated and row.offset < self._dated[0][0].offset:
                lines = []
            elif title_kinds(row, self._words):
                lines = [row]
            elif not self.captions or row.offset < self.captions[0].offset or row.cells:
                lines.append(row)
        return lines

    def says(self, term: str) -> bool:
        return bool(self._words.header[term].search("".join(r.key for r in self._column_lines)))

    def group_side(self) -> int | None:
        """0 where the group's columns stand before the parent's, and 1 where they follow."""
        terms = self._words.header
        # A title may say "consolidated" too, so a line that heads both sides is the surest.
        keys = [
            row.key
            for row in self._column_lines
            if not (title_kinds(row, self._words) or is_sentence(row))
        ]
        titles = [row.key for row in self._column_lines[:1]]
        for line in (*reversed(keys), "".join(keys), *titles):
            if parent := terms["parent"].search(line):
                # The word for the parent may hold the word for the group.
                if terms["group"].search(line, 0, parent.start()):
                    return 0
                if terms["group"].search(terms["parent"].sub("", line[parent.start() :])):
                    return 1
        return None

    def units(self, width: int) -> list[str]:
        """Each column's currency mark with the words after it, where each has its own."""
        text = " ".join(row.text for row in self._column_lines)
        starts = [match.start() for match in MARK_OR_SYMBOL.finditer(text)][-width:]
        return (
            [text[a:b] for a, b in pairwise([*starts, len(text)])] if len(starts) == width else []
        )

    def odd_column(self, width: int) -> int | None:
        """The one column that is in another currency, or is the parent's among the group's."""
        marks = [MARKS.get(MARK_OR_SYMBOL.findall(one)[0], one[0]) for one in self.units(width)]
        terms = self._words.header
        entity = terms.compile(f"({terms.source('parent')})|{terms.source('group')}")
        keys = "".join(row.key for row in self._column_lines if not title_kinds(row, self._words))
        entities = [bool(match[1]) for match in entity.finditer(keys)]
        if len(set(marks)) == 2 and marks.count(rare := min(marks, key=marks.count)) == 1:
            return marks.index(rare)
        return entities.index(True) if len(entities) == width and sum(entities) == 1 else None

    def starts_with_group(self) -> bool:
        lines = (row for row in self._column_lines if not title_kinds(row, self._words))
        return any(self._words.header["group"].match(row.key) for row in lines)

    def column_years(self) -> Iterator[Years]:
        """The ways to read the years from left to right."""
        terms = self._words.header
        headings = [
            years
            for row, years in self._dated
            if row.cells[1:] or not terms["period"].search(row.key)
        ]
        for lines in (headings, [years for _, years in self._dated]):
            if found := list(self._orders(lines)):
                yield from map(self._with_early_january, found)
                return
        latest = self._dated[-1][1][-1] if self._dated else self._report.document.fiscal_year or 0
        for row in self.lines:
            if terms["last_year"].search(row.key):
                this_year = terms["this_year"].search(row.key)
                is_last = this_year and row.key.endswith(this_year[0])
                yield (latest - 1, latest) if is_last else (latest, latest - 1)
                return
        if self._dated:
            yield self._with_early_january((latest, latest))
            yield (latest,)

    def _orders(self, lines: list[Years]) -> Iterator[Years]:
        one_line = max((one for one in reversed(lines) if len(set(one)) > 1), key=len, default=())
        # Failing that, each column's heading has lines of its own.
        years = (one_line or sum(lines, ()))[-_MOST_COLUMNS:]
        # Dates that head no column may come first.
        for last in (years[start:] for start in range(len(years) - 1)):
            if len(set(last)) < 2:
                return
            if one_line or last[0] > last[-1] or len(set(last)) > 2:
                yield last
            elif last == tuple(sorted(last)):
                # A taller heading, as a restated year's is, comes first whichever side it is on.
                yield from self._usual_order(last[0], last[-1])

    def _usual_order(self, earlier: int, later: int) -> Iterator[Years]:
        """The order in which nearly all of the report's other tables have two years."""
        orders = (earlier, later), (later, earlier)
        text = self._report.text
        counts = [
            sum(text.count(f"{a}{gap}{b}") for gap in " \t")
            + len(re.findall(rf"\n{a}\n.{{1,8}}\n{b}\n", text))
            for a, b in orders
        ]
        if max(counts) >= 3 + 3 * min(counts):
            yield orders[counts.index(max(counts))]

    def _with_early_january(self, years: Years) -> Years:
        """A year of weeks that ends in January's first week belongs to the year before."""
        days = _for_each_column(self._days, len(years))
        return tuple(year - _is_early_january(day) for year, day in zip(years, days, strict=True))

    @cached_property
    def _text(self) -> str:
        return fold(" ".join(row.text for row in self._column_lines))

    @cached_property
    def _days(self) -> list[Day]:
        """The month and day of each date that ends a period."""
        terms = self._words.periods
        months = terms.data["months"]
        names = "|".join(f"({month})" for month in months)
        pattern = terms.compile(
            rf"(?:(?<!\d)(\d\d?)(?:st|nd|rd|th|er|η|ης|\.|°)?[ -](?:de )?)?\b(?:{names})\b\.?"
            rf"(?: (\d\d?)(?!\d)(?(1)(?!)))?"
            rf"((?:,? (?:de )?\d{{4}})? ?(?:{terms.source('until')}) )?"
        )
        days = []
        for before, *named, after, starts_period in pattern.findall(self._text):
            if (before or after) and not starts_period:
                days.append((list(map(bool, named)).index(True) + 1, int(before or after)))
        numeric = _NUMERIC_DAY.findall(PERIOD_START.sub("", self._text))
        return days or [(int(b), int(a)) if int(b) <= 12 else (int(a), int(b)) for a, b in numeric]

    def periods(self, years: Years, columns: Sequence[int]) -> list[Period]:
        """The periods of the chosen columns, of those that `years` head."""
        days = _for_each_column(self._days, len(years))
        lengths = [
            int(weeks) if weeks else round(int(months) * 52.18 / 12)
            for weeks, months in self._words.periods["length"].findall(self._text)
        ]
        is_odd = len(lengths) < len(years) and not set(lengths) <= {52, 53}
        if is_odd and self._words.periods["whole_year"].search(self._text):
            # One column is a year and another is not, and wrapped headings don't show which.
            lengths = []
        if len(lengths) < len(years) and set(lengths) != {52}:
            # A length in the title is this year's alone.
            lengths = [lengths[0] if lengths and year == max(years) else 0 for year in years]
        lengths = lengths[-len(years) :] if len(lengths) >= len(years) else [52] * len(years)
        return [Period(years[n], _end(years[n], days[n]), lengths[n] or None) for n in columns]


def _for_each_column(days: list[Day], count: int) -> Sequence[Day | None]:
    if len(days) >= count:
        return days[-count:]
    return [days[0] if len(set(days)) == 1 else None] * count


def _is_early_january(day: Day | None) -> bool:
    return day is not None and day <= (1, 7)


def _end(year: int, day: Day | None) -> str | None:
    with suppress(ValueError):
        return date(year + _is_early_january(day), *day).isoformat() if day else None
    return None
