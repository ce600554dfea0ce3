"""Joins the wrapped labels of a table's rows, and keeps its subheadings inside it."""

from itertools import pairwise
from statistics import median

from pragsum.documents.pdf.geometry import Line, is_amount, same_size
from pragsum.documents.pdf.paragraphs import Draft
from pragsum.text.hyphenation import HYPHENS

_LONGEST_LABEL = 200
_LONGEST_SUBHEADING = 90


def mend_tables(drafts: list[Draft]) -> list[Draft]:
    rows = [draft.lines[0] for draft in drafts if draft.kind == "table_row"]
    if not rows:
        return drafts
    margin = max(row.right for row in rows if not is_amount(row.cells[0]) or row is rows[0])
    mended = _join_labels(drafts, _label_pitch(drafts), margin)
    for above, draft, below in zip(mended, mended[1:], mended[2:], strict=False):
        if above.kind == below.kind == "table_row" and _is_subheading(above, draft, below):
            draft.kind = "table_row"
    return mended


def _label_pitch(drafts: list[Draft]) -> float:
    """Lines that stand closer than this belong to one label, as rows stand farther apart."""
    steps = [
        below.lines[0].baseline - above.lines[0].baseline
        for above, below in pairwise(drafts)
        if above.kind == below.kind == "table_row"
    ]
    return 0.87 * median(steps) if steps else 0.0


def _join_labels(drafts: list[Draft], label_pitch: float, margin: float) -> list[Draft]:
    """`margin` is where the longest label ends."""
    mended: list[Draft] = []
    for draft, following in zip(drafts, [*drafts[1:], None], strict=True):
        last = mended[-1] if mended else None
        if last is None or (last.kind == "table_row") == (draft.kind == "table_row"):
            mended.append(draft)
        elif draft.kind == "table_row":
            label = _take_label(last, draft.lines[0], label_pitch, margin)
            if not last.lines:
                mended.pop()
            draft.lines[:0] = label
            mended.append(draft)
        elif _is_continued_by(draft, following) or not _append_label(last, draft, label_pitch):
            mended.append(draft)
    return mended


def _is_continued_by(draft: Draft, row: Draft | None) -> bool:
    return (
        row is not None
        and row.kind == "table_row"
        and row.lines[0].cells[0][0].islower()
        and not draft.lines[0].cells[0][0].islower()
    )


def _take_label(draft: Draft, row: Line, label_pitch: float, margin: float) -> list[Line]:
    """Takes the lines that start a row's label out of the text above it."""
    above = draft.lines[-1]
    before, label = above.cells[0], row.cells[0]
    step = row.baseline - above.baseline
    if step > 1.8 * row.size or not same_size(above.size, row.size) or before[-1] in ":.":
        return []
    if is_amount(label):
        if above.right > row.left or step > row.size:
            return []
        row.cells.insert(0, "")
    elif not _wraps_into(above, row, label_pitch, margin):
        return []
    count = len(draft.lines) if draft.length < _LONGEST_LABEL else 1
    taken = draft.lines[-count:]
    del draft.lines[-count:]
    return taken


def _wraps_into(above: Line, row: Line, label_pitch: float, margin: float) -> bool:
    """Whether a row's label goes on from the line above it."""
    before, label = above.cells[0], row.cells[0]
    if above.right > row.next_left + 2 * row.size or abs(above.left - row.left) > 3 * row.size:
        return False
    if label[0].islower() or before[-1] in HYPHENS + ",":
        return True
    first_word_width = (row.right - row.left) * len(label.partition(" ")[0]) / len(label)
    is_full = above.right + first_word_width > margin and len(before) > 30
    return above.weight == row.weight and (row.baseline - above.baseline < label_pitch or is_full)


def _append_label(row: Draft, draft: Draft, label_pitch: float) -> bool:
    """Adds the text below a row to its label, where the numbers stand beside the first line."""
    last, below = row.lines[-1], draft.lines[0]
    step = below.baseline - last.baseline
    if (
        step > 1.8 * last.size
        or draft.length > _LONGEST_LABEL
        or draft.kind == "list_item"
        or not same_size(below.size, last.size)
        or abs(below.left - row.lines[0].left) > 3 * last.size
        or not (below.cells[0][0].islower() or (step < label_pitch and below.weight == last.weight))
    ):
        return False
    draft.lines[-1].cells += last.cells[1:]
    del last.cells[1:]
    row.lines += draft.lines
    return True


def _is_subheading(above: Draft, draft: Draft, below: Draft) -> bool:
    first, last, row = draft.lines[0], draft.lines[-1], below.lines[0]
    return (
        draft.length < _LONGEST_SUBHEADING
        and first.size < 1.1 * row.size
        and first.baseline - above.lines[-1].baseline < 3.2 * row.size
        and row.baseline - last.baseline < 2.5 * row.size
    )
