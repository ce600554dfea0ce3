"""Gathering lines into runs: the lines of one heading, paragraph, list item or table row."""

from functools import lru_cache

from pragsum.documents.lists import is_bullet, split_list_mark
from pragsum.documents.model import BlockKind
from pragsum.documents.text.breaks import Breaks
from pragsum.documents.text.margins import PAGE_TURN
from pragsum.documents.text.rows import has_words, row_cells
from pragsum.documents.text.runs import Run
from pragsum.documents.wrapping import Vocabulary

_ROMAN_STARTS = frozenset(("ii", "iv", "vi", "ix", "xi"))
# The last characters of numbers, units and nils. Checking them spares most lines a closer look.
_ROW_ENDS = frozenset("0123456789)%–-—−*€$£")
_UNIT_ENDS = frozenset("mpnkxcslaA")


def gather(
    lines: list[str],
    raws: list[str],
    marked_up: dict[int, tuple[BlockKind, int]],
    vocabulary: Vocabulary,
) -> list[Run]:
    """`raws` are the same lines with their white space; `marked_up` lines need no guess."""
    breaks = Breaks(lines, raws, vocabulary)
    wording = breaks.wording
    runs: list[Run] = []
    # The run that a line may still be added to.
    run: Run | None = None
    apart = False
    last = ""
    for place, line in enumerate(lines):
        if not line or line == PAGE_TURN:
            apart = True
            continue
        if marked_up and place in marked_up:
            kind, level = marked_up[place]
            text = raws[place] if kind == "table_row" else line
            runs.append(Run([text], kind, "", place, apart, level, marked_up=True))
            run, apart = None, False
            continue
        end, start = line[-1], line[:2]
        cells = None
        if end in _ROW_ENDS or (end in _UNIT_ENDS and _may_be_number(line[-4:])):
            cells = row_cells(line, raws[place], wording)
        mark = ""
        if start.isalpha() and start not in _ROMAN_STARTS:
            if (
                run
                and not cells
                and (len(last) > 50 or len(run.lines) > 1)
                and start.islower()
                and last[-1] != "."
                and not apart
            ):
                run.lines.append(last := line)
                run.end = place
                continue
        elif not (start.isdecimal() and line[2:3] not in (".", ")")) and (
            not cells or has_words(line)
        ):
            mark = _mark(line)
        if run and mark and not breaks.starts_item(mark, run):
            mark = ""
        if run and not mark:
            is_label = cells and line[0].islower() and breaks.is_wrapped_label(run)
            in_table = is_label and len(runs) > 1 and runs[-2].kind == "table_row"
            if not in_table and breaks.continues(run, place, apart, cells):
                run.lines.append(last := line)
                run.end, apart = place, False
                continue
            if cells and is_label:
                cells[0] = " ".join([*runs.pop().lines, cells[0]])
        if cells and not (mark and is_bullet(mark)):
            run = None
            runs.append(Run(["\t".join(cells)], "table_row", "", place, apart))
        elif mark:
            item = f"{mark} {line[len(mark) :].lstrip()}".rstrip()
            runs.append(run := Run([item], "list_item", mark, place, apart))
        else:
            runs.append(run := Run([line], None, "", place, apart))
        last, apart = line, False
    return runs


@lru_cache(2**12)
def _may_be_number(ending: str) -> bool:
    return not ending.replace(" ", "").isalpha() or ending.endswith(("nil", "Nil"))


def _mark(line: str) -> str:
    """A line's list mark, which may stand on a line of its own."""
    marked = split_list_mark(line if " " in line else f"{line} _")
    return marked[0] if marked else ""
