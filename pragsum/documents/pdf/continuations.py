"""Joins the parts of a paragraph that a column's or a page's end has parted."""

from pragsum.documents.pdf.geometry import Line, ends_sentence, same_size
from pragsum.documents.pdf.paragraphs import Draft
from pragsum.text.hyphenation import HYPHENS

# How many blocks, such as tiles, footnotes and rows, may stand between the parts of a paragraph.
_LONGEST_INTERRUPTION = 40
_SHORTEST_PROSE = 150
_SHORTEST_WRAPPED_LINE = 20


def join_across_breaks(drafts: list[Draft]) -> list[Draft]:
    """What stood between the parts of a paragraph follows it."""
    joined: list[Draft] = []
    # Paragraphs that stop in mid-sentence, each with how many drafts there were up to it.
    unfinished: list[tuple[Draft, int]] = []
    for draft in drafts:
        if (index := _find_start(draft, unfinished, joined)) is None:
            joined.append(draft)
        else:
            draft = _extend(unfinished[index][0], draft)
            del unfinished[index:]
        unfinished = [each for each in unfinished if len(joined) - each[1] < _LONGEST_INTERRUPTION]
        if _is_unfinished(draft):
            unfinished.append((draft, len(joined)))
    return joined


def _find_start(
    draft: Draft, unfinished: list[tuple[Draft, int]], joined: list[Draft]
) -> int | None:
    """The index of the latest unfinished paragraph that this draft continues."""
    if draft.kind == "paragraph" and not draft.is_tile:
        for index in reversed(range(len(unfinished))):
            start, count = unfinished[index]
            if _continues(start, joined[count:], draft):
                return index
    return None


def _extend(start: Draft, rest: Draft) -> Draft:
    if rest.page != _last_page(start):
        start.turns += ((len(start.lines), rest.page),)
    start.lines += rest.lines
    start.is_full = rest.is_full
    return start


def _last_page(draft: Draft) -> int:
    return draft.turns[-1][1] if draft.turns else draft.page


def _is_unfinished(draft: Draft) -> bool:
    text = draft.lines[-1].cells[0]
    is_wrapped = (len(draft.lines) > 2 and not draft.is_tile) or (
        draft.is_full and len(text) >= _SHORTEST_WRAPPED_LINE
    )
    return is_wrapped and draft.kind in ("paragraph", "list_item") and not ends_sentence(text)


def _continues(start: Draft, between: list[Draft], draft: Draft) -> bool:
    last, first = start.lines[-1], draft.lines[0]
    if not same_size(last.size, first.size) or draft.page - _last_page(start) > 2:
        return False
    is_lower_case = first.cells[0][0].islower()
    if not start.is_full:
        return is_lower_case and not between
    prose = [
        each
        for each in between
        if each.kind in ("paragraph", "list_item") and same_size(each.lines[0].size, last.size)
    ]
    if is_lower_case:
        return not _ends_with_salutation(between) and _count_long(prose) <= 1
    # A capital may start a new paragraph as well, so the first part must be plainly cut short.
    return not prose and _may_resume_after(start, between, draft) and _is_cut_short(start, first)


def _ends_with_salutation(drafts: list[Draft]) -> bool:
    """After a salutation, a letter may start in lower case."""
    return bool(drafts) and drafts[-1].lines[-1].cells[0][-1] == ","


def _count_long(drafts: list[Draft]) -> int:
    return sum([draft.length > _SHORTEST_PROSE for draft in drafts])


def _may_resume_after(start: Draft, between: list[Draft], draft: Draft) -> bool:
    """Whether a column or a page ended, or something slight, such as a tile, interrupted."""
    if not between:
        return draft.page > _last_page(start) or draft.lines[0].baseline < start.lines[-1].baseline
    is_new_section = any(each.kind in ("heading", "table_row") for each in between)
    return not is_new_section and _count_long(between) <= 1


def _is_cut_short(start: Draft, following: Line) -> bool:
    last = start.lines[-1]
    text = last.cells[0]
    is_running_text = start.kind == "paragraph" and (len(start.lines) > 1 or len(text) > 60)
    return last.weight == following.weight and (text[-1] in HYPHENS + "," or is_running_text)
