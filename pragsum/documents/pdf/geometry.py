"""Text with its place. Lengths are in points, from the top left of the page as it is read."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import msgspec

from pragsum.text.numbers import AMOUNT

REGULAR = 400
# Type this many times the size of the text around it is display type.
DISPLAY = 1.3
# Type under this share of the size around it may be a footnote mark.
SMALL_TYPE = 0.85
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

_AMOUNT = re.compile(rf"{AMOUNT.pattern}|\W{{1,4}}")
_FIGURE = re.compile(
    r"\W{0,3}(?:[A-Z]{1,3}\W{0,2})?\d[\d\W]{0,16}(?:[^\W\d]{1,10}\W{0,3})?(?:\d[\d\W]{0,8})?"
)
# A year, or a numbered title.
_NO_FIGURE = re.compile(r"(?:19|20)\d\d\b|0\d\b|\d\d?(?:\.\d\d?)*\.? [A-ZÀ-ÞΑ-Ω][^\W\d]{3}")
_SENTENCE_END = re.compile(r"[.!?;:…][\"'”’“»)\]⁰¹²³⁴-⁹]{0,3}$")


# A struct, as a report has tens of thousands, and dataclasses are slow to make and to send.
class Run(msgspec.Struct, gc=False):
    """Words that follow each other on one baseline: a column's line, or a table's cell."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    # The lightest weight in it, so that a bold lead-in doesn't make a line a heading.
    weight: int
    # Its place in the order of drawing.
    order: int

    @property
    def top(self) -> float:
        return self.baseline - 0.75 * self.size


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    runs: list[Run]
    # Text across the page's direction of reading: stamps, side tabs and the axes of charts.
    crosswise: list[str] = field(default_factory=list)
    # The share of the text layer that is gibberish. None of it is in `runs`.
    gibberish: float = 0.0
    is_scanned: bool = False
    # The running header that names a section which starts here.
    section: str | None = None


class Line(msgspec.Struct, gc=False):
    """A line of a column, or, with several cells, a row of a table."""

    cells: list[str]
    left: float
    # Where the first cell ends.
    right: float
    baseline: float
    size: float
    weight: int
    # Where the second cell starts.
    next_left: float = 0.0
    # Whether it starts with a number or a mark that is set off by a tab.
    is_marked: bool = False


@lru_cache(maxsize=4096)
def is_amount(text: str) -> bool:
    """Whether this is what a table's column of numbers holds, such as "(1,204)", "4.5p" or "–"."""
    return len(text) < 32 and _AMOUNT.fullmatch(text) is not None


def is_figure(text: str) -> bool:
    """Whether this is what a tile shows, such as "£4.1 million" or "31.7m +46%"."""
    return len(text) < 32 and bool(_FIGURE.fullmatch(text)) and not _NO_FIGURE.match(text)


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text[-4:]) is not None


def usual_size(runs: Iterable[Run]) -> float:
    """The size in which most of the text is set."""
    lengths: dict[float, int] = defaultdict(int)
    for run in runs:
        lengths[run.size] += len(run.text)
    return max(lengths, key=lengths.__getitem__, default=10.0)


def same_size(one: float, other: float) -> bool:
    return 0.93 * other < one < 1.075 * other
