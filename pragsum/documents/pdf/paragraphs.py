"""Groups a region's lines into paragraphs and list items."""

import re
from itertools import pairwise
from statistics import median

import msgspec

from pragsum.documents.model import BlockKind
from pragsum.documents.pdf.geometry import DISPLAY, Line, ends_sentence, same_size
from pragsum.text.hyphenation import HYPHENS
from pragsum.text.lists import is_bullet, split_list_mark

# Distances between baselines, in ems.
_USUAL_PITCH = 1.3
_WIDEST_PITCH = 2.5
# A word this short, such as "of", ends no paragraph.
_OPEN_END = re.compile(r"[^;,] [a-zα-ω]{1,2}$")


class Draft(msgspec.Struct, gc=False):
    """A block whose lines are not joined yet. A table row's other cells are in its last line."""

    kind: BlockKind
    lines: list[Line]
    page: int
    # Whether its last line is as long as the column allows, so that it may go on elsewhere.
    is_full: bool = False
    is_tile: bool = False
    level: int = 0
    # Where it goes on to a later page: (index in `lines`, that page).
    turns: tuple[tuple[int, int], ...] = ()

    @property
    def length(self) -> int:
        return sum([len(line.cells[0]) for line in self.lines])


def group_paragraphs(lines: list[Line], page: int, body_size: float) -> list[Draft]:
    pitches = _pitches(lines)
    drafts: list[Draft] = []
    for line, margin in zip(lines, _margins(lines), strict=True):
        if len(line.cells) > 1:
            drafts.append(Draft("table_row", [line], page))
            continue
        draft = drafts[-1] if drafts and drafts[-1].kind != "table_row" else None
        marked = split_list_mark(line.cells[0])
        goes_on = (
            draft is not None
            and not line.is_marked
            and not (marked and _starts_item(marked[0], draft))
            and _goes_on(draft, line, pitches.get(line.size), margin, body_size)
        )
        if draft is not None and goes_on:
            draft.lines.append(line)
        elif marked:
            line.cells[0] = " ".join(marked)
            drafts.append(draft := Draft("list_item", [line], page))
        else:
            drafts.append(draft := Draft("paragraph", [line], page))
        draft.is_full = margin - line.right < 0.1 * (margin - line.left) + 5 * line.size
    return drafts


def _margins(lines: list[Line]) -> list[float]:
    """How far to the right each line could have run."""
    rights: dict[float, list[float]] = {}
    for line in lines:
        rights.setdefault(line.size, []).append(line.right)
    # One line in ten, such as a caption, may stick out.
    margins = {
        size: sorted(each)[len(each) * 9 // 10 - (len(each) > 9)] for size, each in rights.items()
    }
    return [max(line.right, margins[line.size]) for line in lines]


def _pitches(lines: list[Line]) -> dict[float, float]:
    """Each size's distance between baselines, from lines that surely continue a sentence."""
    found: dict[float, list[float]] = {}
    for above, line in pairwise(lines):
        pitch = line.baseline - above.baseline
        if line.cells[0][0].islower() and line.size == above.size and pitch < 2.2 * line.size:
            found.setdefault(line.size, []).append(pitch)
    return {size: median(pitches) for size, pitches in found.items()}


def _starts_item(mark: str, draft: Draft) -> bool:
    """A wrapped line, too, can start with a dash or a number."""
    if is_bullet(mark) or not draft.is_full or ends_sentence(draft.lines[-1].cells[0]):
        return True
    opening = draft.lines[0].cells[0]
    return draft.kind == "list_item" and (opening[0] == mark[0] or opening[0].isalnum())


def _goes_on(draft: Draft, line: Line, pitch: float | None, margin: float, body: float) -> bool:
    above = draft.lines[-1]
    before, text = above.cells[0], line.cells[0]
    if not _is_just_below(line, above):
        return False
    if not ends_sentence(before) and draft.is_full and (text[0].islower() or before[-1] in HYPHENS):
        return True
    if len(draft.lines) > 1:
        pitch = above.baseline - draft.lines[-2].baseline
    if line.baseline - above.baseline > 1.2 * (pitch or _USUAL_PITCH * line.size):
        return False
    return text[0].islower() or _goes_on_with_capital(draft, line, margin, body)


def _is_just_below(line: Line, above: Line) -> bool:
    is_near = line.baseline - above.baseline <= _WIDEST_PITCH * line.size
    overlaps = line.left <= above.right and line.right >= above.left - 4 * line.size
    return is_near and overlaps and same_size(above.size, line.size)


def _goes_on_with_capital(draft: Draft, line: Line, margin: float, body: float) -> bool:
    above = draft.lines[-1]
    before, is_ended = above.cells[0], ends_sentence(above.cells[0])
    if above.weight != line.weight and (
        is_ended or not draft.is_full or (len(draft.lines) == 1 and above.weight > line.weight)
    ):
        return False
    if line.size > DISPLAY * body or (len(draft.lines) > 1 and _OPEN_END.search(before[-5:])):
        return True
    if is_ended and _is_indented_anew(draft, line):
        return False
    return before[-1] == "," or not _had_room(draft, line, margin, is_ended)


def _had_room(draft: Draft, line: Line, margin: float, is_ended: bool) -> bool:
    """Whether the line's first word would have fitted on the line above."""
    above, text = draft.lines[-1], line.cells[0]
    word = (line.right - line.left) * (len(text.partition(" ")[0]) + 1) / len(text)
    if len(draft.lines) > 1:
        margin = max(line.right, *(each.right for each in draft.lines[-4:]))
    return margin - above.right - word >= (line.size if is_ended else 0.25 * (margin - above.left))


def _is_indented_anew(draft: Draft, line: Line) -> bool:
    shift = (line.left - draft.lines[-1].left) / line.size
    if len(draft.lines) > 1:
        return abs(shift) > 0.7
    return shift < 0.3 if draft.kind == "list_item" else shift > 0.7
