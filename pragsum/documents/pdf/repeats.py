"""On which pages a text stands in the same place."""

import re
from collections import defaultdict
from functools import lru_cache

from pragsum.documents.pdf.geometry import Page, Run

# How far, in points, one thing may stand from where it did on another page.
_DRIFT = 4
_DRIFT_IN_SCANS = 20
# OCR seldom reads a long line twice alike, but mostly its start.
_LETTERS_IN_SCANS = 12
# Once a text repeats on this many pages, the pages on which it drifted need not be added.
_ENOUGH_PAGES = 20
_NOT_LETTERS = re.compile(r"[\W\d_]+")

_Place = tuple[str, int]


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()


class Repeats:
    """Digits don't count, as a header may hold the page's number."""

    def __init__(self, candidates: list[tuple[Page, Run]]) -> None:
        self._places = {(page.number, run.order): _place(page, run) for page, run in candidates}
        self._pages: dict[_Place, set[int]] = defaultdict(set)
        for (number, _), place in self._places.items():
            self._pages[place].add(number)

    def pages_with(self, page: Page, run: Run) -> set[int]:
        text, height = self._places[page.number, run.order]
        exact = self._pages[text, height]
        if len(exact) > _ENOUGH_PAGES:
            return exact
        nearby = [self._pages.get((text, height + shift), exact) for shift in (-1, 1)]
        largest = max(nearby, key=len)
        return largest if len(largest) > _ENOUGH_PAGES else exact.union(*nearby)


def _place(page: Page, run: Run) -> _Place:
    if page.is_scanned:
        return letters(run.text)[:_LETTERS_IN_SCANS], round(run.baseline / _DRIFT_IN_SCANS)
    return letters(run.text), round(run.baseline / _DRIFT)
