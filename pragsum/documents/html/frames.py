"""Where absolutely positioned elements stand on their page. Lengths are in points."""

from typing import NamedTuple

from pragsum.documents.flow.pieces import Piece
from pragsum.documents.html.styles import Box

_SHORTEST_PAGE = 250
_TALLEST_PAGE = 5000


class Frame(NamedTuple):
    """The box of the nearest positioned ancestor."""

    page: int = 0
    # The page's width and height; zero until an element of a page's size is met.
    page_size: tuple[float, float] = (0.0, 0.0)
    left: float = 0.0
    top: float = 0.0
    # None where only its top is known.
    bottom: float | None = None
    # Whether it was placed by its bottom, which is then near its text's baseline.
    is_bottom_aligned: bool = False
    scale: float = 1.0
    # Zero unless the element's own text is a line at a known place.
    line_height: float = 0.0

    def next_line(self) -> "Frame":
        if not (step := self.line_height):
            return self
        return self._replace(top=self.top + step, bottom=(self.bottom or 0.0) + step)

    def baseline(self, size: float) -> float:
        return (self.bottom or 0.0) if self.is_bottom_aligned else self.top + 0.9 * size


class PlacedLine(NamedTuple):
    piece: Piece
    frame: Frame
    texts: list[str]
    # The width of each of `texts` that is a gap, by its index.
    gaps: dict[int, float]


def enter(frame: Frame, box: Box, next_page: int) -> Frame:
    is_page_sized = box.height is not None and _SHORTEST_PAGE < box.height < _TALLEST_PAGE
    if not frame.page_size[1] and (is_page_sized or not box.is_absolute):
        size = (box.width or 0.0, box.height or 0.0) if is_page_sized else (0.0, 0.0)
        return Frame(next_page if is_page_sized else frame.page, size, bottom=size[1] or None)
    if not box.is_absolute:
        return frame._replace(scale=frame.scale * box.scale, line_height=0.0)
    return _placed_in(frame, box)


def _placed_in(frame: Frame, box: Box) -> Frame:
    scale = frame.scale * box.scale
    left = frame.left + box.left * frame.scale
    height = (box.height or 0.0) * frame.scale
    step = max(abs(box.line_height * scale), 0.01)
    if box.bottom is not None and box.top is None and frame.bottom is not None:
        bottom = frame.bottom - box.bottom * frame.scale
        return Frame(frame.page, frame.page_size, left, bottom - height, bottom, True, scale, step)
    if box.top is None:
        step = 0.0
    top = frame.top + (box.top or 0.0) * frame.scale
    lowest = top + height if height else frame.bottom
    return Frame(frame.page, frame.page_size, left, top, lowest, False, scale, step)
