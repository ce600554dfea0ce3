"""From words to runs, the same for a text layer and for OCR."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

NUMBER_STARTS = "0123456789(-–—−+$£€"
NUMBER_ENDS = "0123456789)%-–—p"

# Gaps, in ems.
_WIDEST_SPACE = 0.9
_WIDEST_JUSTIFIED_SPACE = 3.0
_WIDEST_SPACE_IN_NUMBER = 0.62

_SAME_SIZE_IN_OCR = (0.72, 1.28)


@dataclass(frozen=True, slots=True)
class Words:
    """A page's words in the order of drawing, an array element each."""

    left: NDArray[np.float64]
    right: NDArray[np.float64]
    baseline: NDArray[np.float64]
    size: NDArray[np.float64]
    starts_number: NDArray[np.bool_]
    ends_number: NDArray[np.bool_]


def even_out_sizes(sizes: NDArray[np.float64]) -> None:
    """Sets sizes near the median to it, as OCR's measure of a line varies with its letters."""
    usual = np.median(sizes)
    least, most = _SAME_SIZE_IN_OCR
    sizes[(sizes > least * usual) & (sizes < most * usual)] = usual


def run_starts(words: Words) -> NDArray[np.bool_]:
    """Which words start a run."""
    em = np.minimum(words.size[1:], words.size[:-1])
    larger = np.maximum(words.size[1:], words.size[:-1])
    gap = (words.left[1:] - words.right[:-1]) / em
    rise = np.abs(words.baseline[1:] - words.baseline[:-1])
    in_line = (rise < np.minimum(0.55 * larger, 0.9 * em)) & (gap > -0.5 * larger / em)

    # A justified line has wide spaces too, but they are all alike.
    spaces = np.concatenate(([np.inf], np.where(in_line, gap, np.inf), [np.inf]))
    alike = np.minimum(np.abs(spaces[:-2] - gap), np.abs(spaces[2:] - gap)) < 0.06 * gap
    before_number = words.starts_number[1:]
    between_numbers = before_number & words.ends_number[:-1]
    is_justified = alike & (gap < _WIDEST_JUSTIFIED_SPACE) & ~between_numbers
    is_space = gap < np.where(between_numbers, _WIDEST_SPACE_IN_NUMBER, _WIDEST_SPACE)
    # A table's label may end close to its first number.
    is_space &= ~(
        before_number & (gap > _WIDEST_SPACE_IN_NUMBER) & (gap > 2.2 * np.abs(spaces[:-2]))
    )
    # A letter that serves as a bullet may stand close to its item too.
    is_mark = np.isinf(spaces[:-2]) & (words.right[:-1] - words.left[:-1] < 0.7 * em)
    is_space &= ~(is_mark & (gap > _WIDEST_SPACE_IN_NUMBER) & (gap > 2 * np.abs(spaces[2:])))
    return np.concatenate(([True], ~(in_line & (is_space | is_justified))))
