"""The boxes that cover a quotation on a printed page."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from pragsum.citations.alignment import Aligner
from pragsum.citations.model import Box, Span
from pragsum.documents.pdf.bindings import Floats
from pragsum.text.folding import fold_forms

# These are in heights of a usual letter.
_LINE_HEIGHT = 2.0
_PADDING = 0.3
# A whole line's width counts as little as a step down to the next line.
_LINE_WIDTH = 80.0


@dataclass(frozen=True)
class PrintedText:
    """A page's characters, in any order."""

    text: str
    # For each: left, top, right and bottom, in points from the top left corner as it is shown.
    boxes: Floats
    size: tuple[float, float]


def highlight(printed: PrintedText, quotations: Iterable[str]) -> list[Box]:
    """Only letters and digits are compared, as reading a PDF mends its spaces and hyphens."""
    letters = list(map(_letters, printed.text))
    owners = np.repeat(np.arange(len(letters)), list(map(len, letters)))
    if not len(owners):
        return []
    boxes = _upright(printed.boxes[owners])
    height = max(1.0, float(np.median(boxes[:, 3] - boxes[:, 1])))
    across, down = (boxes[:, [0, 3]] / (height * np.array([_LINE_WIDTH, _LINE_HEIGHT]))).T.tolist()

    def distance(one: int, other: int) -> float:
        return float(abs(across[one] - across[other]) + abs(down[one] - down[other]))

    aligner = Aligner("".join(letters), "", distance)
    pieces = [
        _with_marks(printed.text, Span(owners[start], owners[end - 1] + 1))
        for quotation in quotations
        for start, end in aligner.find(["".join(map(_letters, word)) for word in quotation.split()])
    ]
    padding = _PADDING * height * np.array([-1, -1, 1, 1])
    return [
        Box(*((line + padding) / np.tile(printed.size, 2)).tolist())
        for piece in pieces
        for line in _lines(printed, piece)
    ]


@cache
def _letters(character: str) -> str:
    return "".join(filter(str.isalnum, fold_forms(character)))


def _is_sideways(boxes: Floats) -> bool:
    steps = np.abs(np.diff(boxes[:, :2] + boxes[:, 2:], axis=0))
    return bool(len(steps) > 2 and np.median(steps[:, 1]) > np.median(steps[:, 0]))


def _upright(boxes: Floats) -> Floats:
    return boxes[:, [1, 0, 3, 2]] if _is_sideways(boxes) else boxes


def _with_marks(text: str, span: Span) -> Span:
    """Takes in the currency sign before it, and the bracket or period after it."""
    start, end = span
    while start and not (text[start - 1].isspace() or text[start - 1].isalnum()):
        start -= 1
    while end < len(text) and not (text[end].isspace() or text[end].isalnum()):
        end += 1
    return Span(start, end)


def _lines(printed: PrintedText, piece: Span) -> Iterator[Floats]:
    boxes = printed.boxes[[at for at in range(*piece) if not printed.text[at].isspace()]]
    order = [1, 0, 3, 2] if _is_sideways(boxes) else [0, 1, 2, 3]
    line, *others = boxes[:, order].tolist()
    for left, top, right, bottom in others:
        # Middles are compared, as tightly set lines touch, and a comma hangs below its own.
        step = abs(top + bottom - line[1] - line[3]) / 2
        if step > 0.8 * max(line[3] - line[1], bottom - top):
            yield np.array(line)[order]
            line = [left, top, right, bottom]
        line = [min(line[0], left), min(line[1], top), max(line[2], right), max(line[3], bottom)]
    yield np.array(line)[order]
