"""Finding the few lines of a long text that need a closer look, far faster than a pattern can."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

_MIXER = np.uint64(0x9E3779B97F4A7C15)


class LineSearch:
    """Each search gives indexes of lines, in order."""

    def __init__(self, text: str) -> None:
        self._codes = _codes(text)
        self._line_ends = np.flatnonzero(self._codes == ord("\n"))

    def lines_with(self, *phrases: str) -> list[int]:
        return self._lines([self._places(_codes(phrase)) for phrase in phrases])

    def unprintable_lines(self) -> list[int]:
        """Those with a control code, white space other than a plain space, or a rare character."""
        unusual = np.flatnonzero(self._codes - np.uint16(ord(" ")) > ord("~") - ord(" "))
        is_unprintable = np.bincount(codes := self._codes[unusual]) > 0
        for code in np.flatnonzero(is_unprintable).tolist():
            is_unprintable[code] = code != ord("\n") and not chr(code).isprintable()
        return self._lines([unusual[is_unprintable[codes]]])

    def lines_alike(self, edge: slice, fewest: int) -> list[int]:
        """The lines whose `edge`, a start or an end, may be shared by `fewest` lines, by a hash."""
        starts = np.append(0, self._line_ends + 1)
        ends = np.append(self._line_ends, len(self._codes))
        lines = np.flatnonzero(ends - starts >= 8)
        starts, ends = starts[lines], ends[lines]
        if edge.stop:
            ends = np.minimum(ends, starts + edge.stop)
        else:
            starts = np.maximum(starts, ends + edge.start)
        # The four characters from each place on, as one number.
        fours = np.ndarray(max(0, len(self._codes) - 3), "<u8", self._codes, strides=(2,))
        keys = (fours[starts] * _MIXER + fours[starts + 4]) * _MIXER + fours[ends - 4]
        _, kinds, counts = np.unique(keys, return_inverse=True, return_counts=True)
        indexes: list[int] = lines[counts[kinds] >= fewest].tolist()
        return indexes

    def _places(self, phrase: NDArray[np.uint16]) -> NDArray[np.intp]:
        codes, room = self._codes, max(0, len(self._codes) - len(phrase) + 1)
        starts = codes[:room] == phrase[0]
        if len(phrase) > 1:
            starts &= codes[1 : room + 1] == phrase[1]
        places = np.flatnonzero(starts)
        for step in range(2, len(phrase)):
            places = places[codes[places + step] == phrase[step]]
        return places

    def _lines(self, places: list[NDArray[np.intp]]) -> list[int]:
        found = np.zeros(len(self._line_ends) + 1, bool)
        for some in places:
            found[np.searchsorted(self._line_ends, some)] = True
        indexes: list[int] = np.flatnonzero(found).tolist()
        return indexes


def edit_lines(lines: list[str], indexes: list[int], edit: Callable[[str], str]) -> None:
    """`edit` gets those lines as one text, each between two line breaks, which it must keep."""
    edited = edit("\n".join(["", *map(lines.__getitem__, indexes), ""])).split("\n")[1:-1]
    for index, line in zip(indexes, edited, strict=True):
        lines[index] = line


def _codes(text: str) -> NDArray[np.uint16]:
    return np.frombuffer(text.encode("utf-16-le", "surrogatepass"), "<u2")
