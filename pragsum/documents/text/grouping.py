"""Groups the lines that make one heading, paragraph, list item or table row."""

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
    grouper = _Grouper(lines, raws, vocabulary)
    for place, line in enumerate(lines):
        if not line or line == PAGE_TURN:
            grouper.apart = True
        elif place in marked_up:
            grouper.add_marked_up(place, *marked_up[place])
        else:
            grouper.add_line(place, line)
    return grouper.groups


class _Grouper:
    def __init__(self, lines: list[str], raws: list[str], vocabulary: Vocabulary) -> None:
        self.groups: list[LineGroup] = []
        # Whether a blank line or a page turn came after the last line.
        self.apart = False
        self._lines, self._raws = lines, raws
        self._breaks = LineBreaks(lines, raws, vocabulary)
        # The group that a line may still be added to.
        self._open: LineGroup | None = None
        self._last = ""

    def add_marked_up(self, place: int, kind: BlockKind, level: int) -> None:
        text = (self._raws if kind == "table_row" else self._lines)[place]
        self.groups.append(LineGroup([text], kind, "", place, self.apart, level, marked_up=True))
        self._open, self.apart = None, False

    def add_line(self, place: int, line: str) -> None:
        group, start, end = self._open, line[:2], line[-1]
        may_be_row = end in _ROW_ENDS or (end in _UNIT_ENDS and _may_be_number(line[-4:]))
        cells = row_cells(line, self._raws[place], self._breaks.rules) if may_be_row else None
        is_word = start.isalpha() and start not in _ROMAN_STARTS
        mark = "" if is_word else self._list_mark(line, cells)
        # Most wrapped lines are known by this quick test.
        is_plainly_wrapped = (
            group
            and is_word
            and start.islower()
            and not (cells or self.apart)
            and (len(self._last) > 50 or len(group.lines) > 1)
            and self._last[-1] != "."
        )
        if group and (is_plainly_wrapped or (not mark and self._continues(group, place, cells))):
            group.lines.append(line)
            group.end = place
        else:
            self._start_group(place, mark, cells)
        self._last, self.apart = line, False

    def _list_mark(self, line: str, cells: list[str] | None) -> str:
        """The mark that starts an item here. It may stand on a line of its own."""
        is_number = line[:2].isdecimal() and line[2:3] not in (".", ")")
        if is_number or (cells and not has_words(line)):
            return ""
        marked = split_list_mark(line if " " in line else f"{line} _")
        if not marked or (self._open and not self._breaks.starts_item(marked[0], self._open)):
            return ""
        return marked[0]

    def _continues(self, group: LineGroup, place: int, cells: list[str] | None) -> bool:
        follows_row = cells and len(self.groups) > 1 and self.groups[-2].kind == "table_row"
        if follows_row and self._ends_label(group, place):
            return False
        return self._breaks.continues(group, place, self.apart, cells)

    def _ends_label(self, group: LineGroup, place: int) -> bool:
        return self._lines[place][0].islower() and self._breaks.is_wrapped_label(group)

    def _start_group(self, place: int, mark: str, cells: list[str] | None) -> None:
        line = self._lines[place]
        if cells and not mark and self._open and self._ends_label(self._open, place):
            cells[0] = " ".join([*self.groups.pop().lines, cells[0]])
        if cells and not is_bullet(mark):
            group = LineGroup(["\t".join(cells)], "table_row", "", place, self.apart)
        elif mark:
            item = f"{mark} {line[len(mark) :].lstrip()}".rstrip()
            group = LineGroup([item], "list_item", mark, place, self.apart)
        else:
            group = LineGroup([line], None, "", place, self.apart)
        self.groups.append(group)
        self._open = None if group.kind == "table_row" else group


@lru_cache(2**12)
def _may_be_number(ending: str) -> bool:
    return not ending.replace(" ", "").isalpha() or ending.endswith(("nil", "Nil"))
