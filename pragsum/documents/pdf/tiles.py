"""Keeps a figure that is set large together with its label."""

from itertools import groupby, pairwise

from pragsum.documents.pdf.geometry import DISPLAY, is_figure
from pragsum.documents.pdf.paragraphs import Draft

_LONGEST_LABEL = 110


def join_tiles(drafts: list[Draft], body_size: float) -> list[Draft]:
    def is_tile(draft: Draft) -> bool:
        line = draft.lines[0]
        return line.size > DISPLAY * body_size and len(line.cells) == 1 and is_figure(line.cells[0])

    figures = [index for index, draft in enumerate(drafts) if is_tile(draft)]
    if not figures:
        return drafts
    # How far each draft stands from the next, in ems of the smaller type.
    gaps = [_gap(above, below) for above, below in pairwise(drafts)]
    for index, following in pairwise(figures):
        gaps[max(range(index, following), key=gaps.__getitem__)] = float("inf")
    owners = list(range(len(drafts)))
    for index in figures:
        size = drafts[index].lines[0].size
        below = _reach(drafts, gaps, index, 1, size, 2.0)
        # A label above stands close, unless there is none below.
        limit = max(1.3, 1.5 * gaps[index]) if below > index else 2.0
        above = _reach(drafts, gaps, index, -1, size, min(limit, 2.0))
        owners[above : below + 1] = [index] * (below + 1 - above)
    joined = []
    for owner, members in groupby(range(len(drafts)), owners.__getitem__):
        lines = [line for index in members for line in drafts[index].lines]
        is_alone = len(lines) == len(drafts[owner].lines)
        joined.append(
            drafts[owner]
            if is_alone
            else Draft("paragraph", lines, drafts[owner].page, is_tile=True)
        )
    return joined


def _gap(above: Draft, below: Draft) -> float:
    upper, lower = above.lines[-1], below.lines[0]
    return (lower.baseline - 0.75 * lower.size - upper.baseline) / min(upper.size, lower.size)


def _reach(
    drafts: list[Draft], gaps: list[float], index: int, step: int, size: float, limit: float
) -> int:
    """The farthest draft, in one direction from a figure, that is a part of its label."""
    for _ in range(3):
        if not 0 <= index + step < len(drafts):
            break
        label, gap = drafts[index + step], gaps[min(index, index + step)]
        if gap > limit or label.kind == "table_row" or label.length > _LONGEST_LABEL:
            break
        if label.lines[0].size >= (1.2 * size if step > 0 else size):
            break
        index += step
        limit = min(limit, max(gap, 0) + 1)
    return index
