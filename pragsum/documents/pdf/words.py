"""The words of a page's text layer, measured in the page's direction of reading."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.pdf.bindings import Floats, Indices
from pragsum.documents.pdf.characters import LINE_END_HYPHEN, SPACE, Characters, code_table
from pragsum.documents.pdf.runs import NUMBER_ENDS, NUMBER_STARTS, Words

Box = tuple[float, float, float, float]

SMALLEST_TYPE = 2.0
_LEADERS = re.compile(r"\.(?: ?\.){3,}|___+|……+")
_STARTS_NUMBER = code_table(NUMBER_STARTS)
_CAPITAL = code_table("".join(filter(str.isupper, map(chr, range(0x530)))))
_ENDS_NUMBER = code_table(NUMBER_ENDS)


@dataclass(frozen=True, slots=True)
class Frame:
    """The page's box, turned so that most of its text is upright."""

    quarter_turns: int
    box: Box

    @property
    def size(self) -> tuple[float, float]:
        width, height = self.box[2] - self.box[0], self.box[3] - self.box[1]
        return (height, width) if self.quarter_turns % 2 else (width, height)

    def place(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """PDF coordinates as distances along the lines and down the page."""
        left, bottom, right, top = self.box
        match self.quarter_turns:
            case 0:
                return x - left, top - y
            case 1:
                return y - bottom, x - left
            case 2:
                return right - x, y - bottom
            case _:
                return top - y, right - x


@dataclass(frozen=True, slots=True)
class PageWords:
    # The places of each word's first and last character.
    first: Indices
    last: Indices
    # Each word's direction of writing against the frame's, in eighths of a turn.
    turns: Indices
    words: Words
    frame: Frame


def as_text(codes: NDArray[np.uint16]) -> str:
    """One character a code unit, so that the two share their offsets."""
    return codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def find_words(
    characters: Characters, box: Box, quarter_turns: int | None = None
) -> PageWords | None:
    """Unless `quarter_turns` is given, the page is turned as most of its text asks."""
    codes = characters.codes
    ink = ~SPACE.take(codes)
    for leader in _LEADERS.finditer(as_text(codes)):
        ink[leader.start() : leader.end()] = False
        codes[leader.start() : leader.end()] = ord(" ")
    if not ink.any():
        return None
    joined = ink[:-1] & ink[1:] & (codes[:-1] != LINE_END_HYPHEN)
    found, scattered = _measure(characters, ink, joined, box, quarter_turns)
    if scattered.any():
        # PDFium put no space between texts that stand apart, such as a stamp and a line.
        spans = zip(found.first[scattered], found.last[scattered], strict=True)
        places = np.concatenate([np.arange(start, stop) for start, stop in spans])
        steps = np.hypot(*(characters.origins(places + 1) - characters.origins(places)).T)
        ems = np.maximum(_em_heights(characters.type_axes(places)), SMALLEST_TYPE)
        joined[places[steps > 1.6 * ems]] = False
        found, _ = _measure(characters, ink, joined, box, quarter_turns)
    return found


def _measure(
    characters: Characters,
    ink: NDArray[np.bool_],
    joined: NDArray[np.bool_],
    box: Box,
    quarter_turns: int | None,
) -> tuple[PageWords, NDArray[np.bool_]]:
    """The words, and which of them end too far from their start to be one word."""
    first = np.flatnonzero(ink & np.concatenate(([True], ~joined)))
    last = np.flatnonzero(ink & np.concatenate((~joined, [True])))
    origins, boxes = characters.origins(first), characters.boxes(last)
    axes = _word_axes(characters, first, origins, boxes)
    turns = np.rint(np.arctan2(axes[:, 1], axes[:, 0]) * (4 / np.pi)).astype(np.intp) % 8
    if quarter_turns is None:
        quarter_turns = int(np.bincount(turns, last - first + 1, 8)[::2].argmax())
    frame = Frame(quarter_turns, box)
    left, baseline = frame.place(*origins.T)
    along, down = frame.place(boxes[:, ::2], boxes[:, 1::2])
    right, height = np.maximum(along[:, 0], along[:, 1]), np.abs(down[:, 0] - down[:, 1])
    size = _em_heights(axes)
    # A font of drawn glyphs (Type 3) may have a scale of its own.
    is_scaled = (size < SMALLEST_TYPE) | (size > 30 * height + 100)
    size = np.maximum(np.where(is_scaled, height, size), 0.1)
    turns = (turns - 2 * frame.quarter_turns) % 8
    drop = np.abs(down[:, 0] + down[:, 1] - 2 * baseline) / 2
    is_long = np.hypot(right - left, drop) > (0.8 * (last - first) + 2) * size
    is_astray = (turns == 0) & ((right < left) | (drop > 1.2 * size))
    words = Words(
        left,
        np.maximum(left, right),
        baseline,
        size,
        starts_number=_STARTS_NUMBER[characters.codes[first]],
        ends_number=_ENDS_NUMBER[characters.codes[last]],
    )
    return PageWords(first, last, turns, words, frame), (is_long | is_astray) & (last > first)


def _word_axes(characters: Characters, first: Indices, origins: Floats, boxes: Floats) -> Floats:
    """A word as high as the one before has its type, unless a capital may be set larger."""
    baseline, top, bottom = origins[:, 1], boxes[:, 1], boxes[:, 3]
    is_new = _CAPITAL.take(characters.codes.take(first))
    is_moved = (baseline[1:] != baseline[:-1]) | (top[1:] != top[:-1]) | (bottom[1:] != bottom[:-1])
    is_new[1:] |= is_new[:-1] | is_moved
    is_new[0] = True
    return characters.type_axes(first[is_new]).take(is_new.cumsum() - 1, axis=0)


def _em_heights(axes: Floats) -> Floats:
    area = np.abs(axes[:, 0] * axes[:, 3] - axes[:, 1] * axes[:, 2])
    heights: Floats = area / np.maximum(np.hypot(axes[:, 0], axes[:, 1]), 1e-9)
    return heights
