"""Drops what is printed on page after page: headers, footers, navigation, numbers and stamps."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from operator import attrgetter

from pragsum.documents.cleaning import clean_text
from pragsum.documents.pdf.geometry import Page, Run, ends_sentence, is_amount
from pragsum.documents.pdf.lines import group_rows

# Shares of the page's height and width.
_MARGIN = 0.16
_SIDE_MARGIN = 0.1
_MOST_ROWS = 5
# How far, in points, one thing may stand from where it did on another page.
_DRIFT = 4
_LARGEST_HEADER = 11
_LONGEST_STATEMENT = 4
_UNITS = re.compile(r"^\(|[$£€]|000")
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"\W{0,3}(?:[A-Za-z] ?[-–.] ?)?(\d{1,4}|[ivx]{1,5})\W{0,3}")

# The pages on which each text stands at each height.
_Places = dict[tuple[str, int], set[int]]


@dataclass(frozen=True, slots=True)
class _Margins:
    """A page's rows near its top and bottom, from the edge inward, and its runs near the sides."""

    top: list[list[Run]]
    bottom: list[list[Run]]
    sides: list[Run]
    starts_with_table: bool


def remove_furniture(pages: list[Page]) -> tuple[str, ...]:
    """Takes it out of the pages and gives its text, the most repeated first."""
    pages = [page for page in pages if page.runs or page.crosswise]
    margins = [_margins(page) for page in pages]
    places: _Places = defaultdict(set)
    for page, margin in zip(pages, margins, strict=True):
        for run in (*margin.sides, *(run for row in margin.top + margin.bottom for run in row)):
            places[_place(run)].add(page.number)
    stamps = _stamps(pages)
    dropped: Counter[str] = Counter()
    for page, margin in zip(pages, margins, strict=True):
        found = [run for run in page.runs if (run.text, round(run.baseline)) in stamps]
        found += [run for run in margin.sides if _is_tab(run, page, places)]
        found += _peel(page, margin.bottom, places, len(pages), is_top=False, has_table=False)
        found += _peel(
            page, margin.top, places, len(pages), is_top=True, has_table=margin.starts_with_table
        )
        unwanted = {run.order: run.text for run in found}
        page.runs = [run for run in page.runs if run.order not in unwanted]
        dropped.update([*unwanted.values(), *page.crosswise])
    texts = (
        clean_text(text)
        for text, _ in dropped.most_common()
        if not is_amount(text) and not _is_folio(text)
    )
    return tuple(dict.fromkeys(filter(None, texts)))


def _margins(page: Page) -> _Margins:
    rows = group_rows(sorted(page.runs, key=attrgetter("baseline")))
    top = [row for row in rows[:_MOST_ROWS] if row[0].top < _MARGIN * page.height]
    lowest = rows[len(top) :][: -_MOST_ROWS - 1 : -1]
    # A page that was printed from the web has its number just below the text, wherever that ends.
    bottom = [
        row
        for row in lowest
        if row[0].baseline > (1 - _MARGIN) * page.height or (row is rows[-1] and len(row) == 1)
    ]
    side = _SIDE_MARGIN * page.width
    sides = [run for run in page.runs if run.right < side or run.left > page.width - side]
    return _Margins(top, bottom, sides, sum(map(_is_table_row, rows[:14])) >= 3)


def _is_table_row(row: list[Run]) -> bool:
    return len(row) > 2 and is_amount(row[-1].text) and is_amount(row[-2].text)


def _place(run: Run) -> tuple[str, int]:
    """Numbers are masked at the ends of a text, where page numbers stand."""
    return _NUMBER.sub("#", run.text).strip("# |"), round(run.baseline / _DRIFT)


def _pages_with(run: Run, places: _Places) -> set[int]:
    text, height = _place(run)
    exact = places.get((text, height), set())
    if len(exact) > 20:
        return exact
    nearby = (places.get((text, height + shift), set()) for shift in (-1, 1))
    return max(exact.union(*(each for each in nearby if len(each) <= 20)), exact, key=len)


def _stamps(pages: list[Page]) -> set[tuple[str, int]]:
    """Words that stand in the same place on most pages, wherever that is."""
    counts = Counter(
        place for page in pages for place in {(run.text, round(run.baseline)) for run in page.runs}
    )
    least = max(5, 0.5 * len(pages))
    return {place for place, count in counts.items() if count >= least and not is_amount(place[0])}


def _is_tab(run: Run, page: Page, places: _Places) -> bool:
    """Whether a repeated run stands in the side margin, outside all the page's running text."""
    if len(_pages_with(run, places)) < 4:
        return False
    text = [other for other in page.runs if len(other.text) > 30]
    if is_amount(run.text) or len(run.text) < 5:
        edge = 0.045 * page.width
        return run.right < edge or run.left > page.width - edge
    return (
        bool(text)
        and (
            all(run.right < other.left for other in text)
            or all(run.left > other.right for other in text)
        )
        and not any(
            abs(other.baseline - run.baseline) < 0.5 for other in page.runs if other is not run
        )
    )


def _peel(
    page: Page, rows: list[list[Run]], places: _Places, count: int, *, is_top: bool, has_table: bool
) -> list[Run]:
    """The furniture among a margin's rows. It ends at the first row that has none."""
    found: list[Run] = []
    for depth, row in enumerate(rows):
        if depth and _is_table_row(row):
            break
        pages = [_pages_with(run, places) for run in row]
        repeated = [
            (run, where)
            for run, where in zip(row, pages, strict=True)
            if _is_page_number(run, row, depth) or _is_repeated(run, where, page, count)
        ]
        wordy = [run for run, _ in repeated if not is_amount(run.text)]
        if not repeated or (len(row) > 2 and not wordy and len(row) - len(repeated) > 2):
            break
        for run, where in repeated:
            is_everywhere = len(where) >= 0.4 * count
            if is_amount(run.text):
                if len(row) <= 3 or wordy:
                    found.append(run)
            elif not is_top or (is_everywhere and not (has_table and depth and count < 10)):
                found.append(run)
            elif has_table and (len(where) <= _LONGEST_STATEMENT or _UNITS.search(run.text)):
                continue  # a statement's title or units, which the figures need
            elif page.number - 1 in where or page.number - 2 in where:
                found.append(run)
            elif run.size < _LARGEST_HEADER and page.section is None and len(wordy) < 3:
                found.append(run)
                page.section = clean_text(run.text)
    return found


def _is_page_number(run: Run, row: list[Run], depth: int) -> bool:
    return depth == 0 and len(row) == 1 and run.size < 16 and _is_folio(run.text)


def _is_folio(text: str) -> bool:
    match = _PAGE_NUMBER.fullmatch(text)
    return match is not None and len(match[1]) < 4 and "%" not in text


def _is_repeated(run: Run, where: set[int], page: Page, count: int) -> bool:
    if is_amount(run.text):
        return len(where) >= min(3, max(2, count)) and _is_folio(run.text)
    if len(where) >= 3:
        return len(where) >= 0.1 * count or not ends_sentence(run.text)
    is_near = any(0 < abs(number - page.number) <= 2 for number in where)
    return is_near and not ends_sentence(run.text)
