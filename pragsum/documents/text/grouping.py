"""Gathering lines into groups: the lines of one heading, paragraph, list item or table row."""

from functools import lru_cache

from pragsum.documents.model import BlockKind
from pragsum.documents.text.line_breaks import LineBreaks
from pragsum.documents.text.line_groups import LineGroup
from pragsum.documents.text.margins import PAGE_TURN
from pragsum.documents.text.rows import has_words, row_cells
from pragsum.text.hyphenation import Vocabulary
from pragsum.text.lists import is_bullet, split_list_mark

_ROMAN_STARTS = frozenset(("ii", "iv", "vi", "ix", "xi"))
# The last characters of numbers, units and nils. Checking them spares most lines a closer look.
_ROW_ENDS = frozenset("0123456789)%–-—−*€$£⁰¹²³⁴⁵⁶⁷⁸⁹⁾")
_UNIT_ENDS = frozenset("mpnkxcslaA")


def group_lines(
    lines: list[str],
    raws: list[str],
    marked_up: dict[int, tuple[BlockKind, int]],
    vocabulary: Vocabulary,
) -> list[LineGroup]:
    """`raws` are the same lines with their white space; `marked_up` lines need no guess."""
    breaks = LineBreaks(lines, raws, vocabulary)
    rules = breaks.rules
    groups: list[LineGroup] = []
    # The group that a line may still be added to.
    group: LineGroup | None = None
    apart = False
    last = ""
    for place, line in enumerate(lines):
        if not line or line == PAGE_TURN:
            apart = True
            continue
        if marked_up and place in marked_up:
            kind, level = marked_up[place]
            text = raws[place] if kind == "table_row" else line
            groups.append(LineGroup([text], kind, "", place, apart, level, marked_up=True))
            group, apart = None, False
            continue
        end, start = line[-1], line[:2]
        cells = None
        if end in _ROW_ENDS or (end in _UNIT_ENDS and _may_be_number(line[-4:])):
            cells = row_cells(line, raws[place], rules)
        mark = ""
        if start.isalpha() and start not in _ROMAN_STARTS:
            if (
                group
                and not cells
                and (len(last) > 50 or len(group.lines) > 1)
                and start.islower()
                and last[-1] != "."
                and not apart
            ):
                group.lines.append(last := line)
                group.end = place
                continue
        elif not (start.isdecimal() and line[2:3] not in (".", ")")) and (
            not cells or has_words(line)
        ):
            mark = _mark(line)
        if group and mark and not breaks.starts_item(mark, group):
            mark = ""
        if group and not mark:
            is_label = cells and line[0].islower() and breaks.is_wrapped_label(group)
            in_table = is_label and len(groups) > 1 and groups[-2].kind == "table_row"
            if not in_table and breaks.continues(group, place, apart, cells):
                group.lines.append(last := line)
                group.end, apart = place, False
                continue
            if cells and is_label:
                cells[0] = " ".join([*groups.pop().lines, cells[0]])
        if cells and not (mark and is_bullet(mark)):
            group = None
            groups.append(LineGroup(["\t".join(cells)], "table_row", "", place, apart))
        elif mark:
            item = f"{mark} {line[len(mark) :].lstrip()}".rstrip()
            groups.append(group := LineGroup([item], "list_item", mark, place, apart))
        else:
            groups.append(group := LineGroup([line], None, "", place, apart))
        last, apart = line, False
    return groups


@lru_cache(2**12)
def _may_be_number(ending: str) -> bool:
    return not ending.replace(" ", "").isalpha() or ending.endswith(("nil", "Nil"))


def _mark(line: str) -> str:
    """A line's list mark, which may stand on a line of its own."""
    marked = split_list_mark(line if " " in line else f"{line} _")
    return marked[0] if marked else ""
