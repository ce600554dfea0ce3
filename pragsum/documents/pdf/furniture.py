"""Drops what is printed on page after page: headers, footers, navigation, numbers and stamps."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, filterfalse
from operator import attrgetter

from pragsum.documents.cleaning import clean_text
from pragsum.documents.furniture import is_page_number, most_repeated_first
from pragsum.documents.pdf.geometry import Page, Run, ends_sentence, is_amount
from pragsum.documents.pdf.lines import group_rows
from pragsum.documents.pdf.repeats import Repeats

# Shares of the page's height and width.
_MARGIN = 0.16
_SIDE_MARGIN = 0.1
_EDGE = 0.045
_MOST_ROWS = 5
# Characters, as in "Page 12 of 140".
_LONGEST_PAGE_NUMBER = 20
# A longer line is running text unless very many pages have it.
_LONGEST_HEADER = 80
# Type sizes.
_LARGEST_HEADER = 11
_LARGEST_PAGE_NUMBER = 16
# A text on this share of the pages is furniture, whatever it says.
_EVERYWHERE = 0.4
# In pages.
_LONGEST_STATEMENT = 4
_UNITS = re.compile(r"^\(|[$£€]|000")
_YEAR = re.compile(r"\d{4}")
_DATE_END = re.compile(r"\d,?$")


@dataclass(frozen=True, slots=True)
class _Margins:
    """A page's rows near its top and bottom, from the edge inward, and its runs near the sides."""

    page: Page
    top: list[list[Run]]
    bottom: list[list[Run]]
    sides: list[Run]
    # Page numbers between the rows, where a web page was printed with its own page breaks.
    stray_page_numbers: list[Run]
    starts_with_table: bool

    def runs(self) -> Iterator[Run]:
        return chain(self.sides, *self.top, *self.bottom)


def remove_furniture(pages: list[Page]) -> tuple[str, ...]:
    """Takes it out of the pages and gives its text, the most repeated first."""
    pages = [page for page in pages if page.runs or page.crosswise]
    margins = [_margins(page) for page in pages]
    repeats = Repeats([(margin.page, run) for margin in margins for run in margin.runs()])
    found = [_find(margin, repeats, len(pages)) for margin in margins]
    anywhere = _FurnitureAnywhere(pages, found)
    dropped: Counter[str] = Counter()
    for page, runs in zip(pages, found, strict=True):
        unwanted = {run.order: run.text for run in runs + anywhere.find(page)}
        page.runs = [run for run in page.runs if run.order not in unwanted]
        dropped.update([*unwanted.values(), *page.crosswise])
    return tuple(filterfalse(is_amount, most_repeated_first(dropped)))


class _FurnitureAnywhere:
    """Stamps, and headers that were often found in the margins but also stand further down."""

    def __init__(self, pages: list[Page], found: list[list[Run]]) -> None:
        self._stamps = _stamps(pages)
        counts = Counter((run.text, run.left, run.size) for runs in found for run in runs)
        self._headers = {
            key for key, count in counts.items() if count > 8 and not is_amount(key[0])
        }
        self._texts = {key[0] for key in (*self._stamps, *self._headers)}

    def find(self, page: Page) -> list[Run]:
        return [run for run in page.runs if run.text in self._texts and self._holds(run, page)]

    def _holds(self, run: Run, page: Page) -> bool:
        is_header = (run.text, run.left, run.size) in self._headers
        is_stamp = (run.text, round(run.baseline)) in self._stamps
        return is_stamp or (is_header and run.top > _MARGIN * page.height)


def _margins(page: Page) -> _Margins:
    rows = group_rows(sorted(page.runs, key=attrgetter("baseline")))
    top = [row for row in rows[:_MOST_ROWS] if row[0].top < _MARGIN * page.height]
    lowest = rows[len(top) :][: -_MOST_ROWS - 1 : -1]
    # A page that was printed from the web has its number just below the text, wherever that ends.
    bottom = [
        row
        for row in lowest
        if row[0].baseline > (1 - _MARGIN) * page.height
        or (row is rows[-1] and len(row) == 1 and len(row[0].text) < _LONGEST_PAGE_NUMBER)
    ]
    side = _SIDE_MARGIN * page.width
    sides = [run for run in page.runs if run.right < side or run.left > page.width - side]
    starts_with_table = sum(map(_is_table_row, rows[:14])) >= 3
    return _Margins(page, top, bottom, sides, _centered_numbers(rows, page), starts_with_table)


def _centered_numbers(rows: list[list[Run]], page: Page) -> list[Run]:
    alone = [row[0] for row in rows if len(row) == 1 and len(row[0].text) < 7]
    centered = [run for run in alone if abs(run.left + run.right - page.width) < 2 * run.size]
    return list(filter(_is_page_number, centered))


def _is_table_row(row: list[Run]) -> bool:
    return len(row) > 2 and is_amount(row[-1].text) and is_amount(row[-2].text)


def _stamps(pages: list[Page]) -> set[tuple[str, int]]:
    """Words that stand at the same height on most pages, wherever that is."""
    sample = pages[:: max(1, len(pages) // 25) | 1]
    counts = Counter(
        place for page in sample for place in {(run.text, round(run.baseline)) for run in page.runs}
    )
    least = max(5, 0.5 * len(sample))
    return {place for place, count in counts.items() if count >= least and not is_amount(place[0])}


def _find(margins: _Margins, repeats: Repeats, count: int) -> list[Run]:
    page = margins.page
    found = margins.stray_page_numbers + _side_tabs(margins, repeats)
    found += [run for run, _, _ in _peel(page, margins.bottom, repeats, count)]
    for run, where, depth in _peel(page, margins.top, repeats, count):
        if is_amount(run.text) or (len(where) >= _EVERYWHERE * count and not depth):
            found.append(run)
        elif margins.starts_with_table and _is_of_statement(run, where, count):
            continue
        elif _is_running_header(run, where, page, count):
            found.append(run)
        elif run.size < _LARGEST_HEADER and page.section is None:
            found.append(run)
            page.section = clean_text(run.text)
    return found


def _side_tabs(margins: _Margins, repeats: Repeats) -> list[Run]:
    repeated = [run for run in margins.sides if len(repeats.pages_with(margins.page, run)) > 3]
    return [run for run in repeated if _is_in_side_margin(run, margins.page)]


def _is_of_statement(run: Run, where: set[int], count: int) -> bool:
    """A statement's title, date and units are repeated too, but its figures need them."""
    is_date = len(where) < _EVERYWHERE * count and _DATE_END.search(run.text[-3:])
    return len(where) <= _LONGEST_STATEMENT or bool(is_date or _UNITS.search(run.text))


def _is_running_header(run: Run, where: set[int], page: Page, count: int) -> bool:
    """On a section's first page, its title is no header yet."""
    if len(where) >= _EVERYWHERE * count or where & {page.number - 1, page.number - 2}:
        return True
    is_frequent = len(where) > _LONGEST_STATEMENT
    return is_frequent and page.number > min(where) and run.size < _LARGEST_PAGE_NUMBER


def _is_in_side_margin(run: Run, page: Page) -> bool:
    """Whether it stands outside all the page's running text, and is no table's cell."""
    if is_amount(run.text) or len(run.text) < 5:
        return run.right < _EDGE * page.width or run.left > (1 - _EDGE) * page.width
    if sum([abs(other.baseline - run.baseline) < 0.5 for other in page.runs]) > 1:
        return False
    text = [other for other in page.runs if len(other.text) > 30]
    return bool(text) and (
        all(run.right < other.left for other in text)
        or all(run.left > other.right for other in text)
    )


def _peel(
    page: Page, rows: list[list[Run]], repeats: Repeats, count: int
) -> list[tuple[Run, set[int], int]]:
    """The repeated runs in a margin's rows, up to the first row that has none.

    Each comes with the pages that have it, and the number of rows between it and the edge.
    """
    found: list[tuple[Run, set[int], int]] = []
    for depth, row in enumerate(rows):
        if depth and _is_table_row(row):
            break
        places = [(run, repeats.pages_with(page, run), depth) for run in row]
        if not (depth == 0 and len(row) == 1 and _is_page_number(row[0])):
            places = [each for each in places if _is_repeated(each[0], each[1], page, count)]
        if not _may_be_furniture([run for run, _, _ in places], row, depth):
            break
        found += places
    return found


def _may_be_furniture(repeated: list[Run], row: list[Run], depth: int) -> bool:
    """Several numbers in a row further in are the years over a table."""
    if not all(is_amount(run.text) for run in repeated):
        return True
    return bool(repeated) and len(row) <= (1 if depth else 3)


def _is_page_number(run: Run) -> bool:
    return run.size < _LARGEST_PAGE_NUMBER and is_page_number(run.text)


def _is_repeated(run: Run, where: set[int], page: Page, count: int) -> bool:
    if is_amount(run.text):
        least = min(3, max(2, count)) if _is_page_number(run) else max(3, _EVERYWHERE * count)
        return len(where) >= least and (
            is_page_number(run.text) or _YEAR.fullmatch(run.text) is not None
        )
    if len(run.text) > _LONGEST_HEADER:
        return len(where) >= max(2, 0.15 * count)
    if len(where) >= 3:
        return len(where) >= 0.1 * count or not ends_sentence(run.text)
    is_near = any(0 < abs(number - page.number) <= 2 for number in where)
    return is_near and not ends_sentence(run.text)
