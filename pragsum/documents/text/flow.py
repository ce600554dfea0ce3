"""Gathering lines into runs: the lines of one heading, paragraph, list item or table row."""

from pragsum.documents.lists import is_bullet, split_list_mark
from pragsum.documents.model import BlockKind
from pragsum.documents.text.breaks import Breaks, Run
from pragsum.documents.text.margins import PAGE_TURN
from pragsum.documents.text.rows import has_words, row_cells
from pragsum.documents.wrapping import Vocabulary

_ROMAN_STARTS = ("ii", "iv", "vi", "ix", "xi")


def gather(
    lines: list[str],
    raws: list[str],
    marked_up: dict[int, tuple[BlockKind, int]],
    vocabulary: Vocabulary,
) -> list[Run]:
    """`raws` are the same lines with their white space; `marked_up` lines need no guess."""
    breaks = Breaks(lines, raws, vocabulary)
    runs: list[Run] = []
    # The run that a line may still be added to.
    run: Run | None = None
    apart = False
    for place, line in enumerate(lines):
        if not line or line == PAGE_TURN:
            apart = True
            continue
        if place in marked_up:
            kind, level = marked_up[place]
            text = raws[place] if kind == "table_row" else line
            runs.append(Run([text], kind, "", place, apart, level, marked_up=True))
            run = None
            continue
        # Most lines start and end with a word, and can be neither an item nor a row.
        start = line[:2]
        worded = start.isalpha() and start not in _ROMAN_STARTS
        cells = None
        if not (line[-1] in ".,;:" or (line[-3:].isalpha() and line[-3:] not in "nil Nil")):
            cells = row_cells(line, raws[place], breaks.wording)
        mark = "" if worded or (cells and not has_words(line)) else _mark(line)
        if run and mark and not breaks.starts_item(mark, run):
            mark = ""
        if run and not mark:
            mid_sentence = (
                not cells and start.islower() and len(run.lines) > 1 and run.lines[-1][-1] != "."
            )
            if (worded and mid_sentence) or breaks.continues(run, place, apart, cells):
                run.lines.append(line)
                run.end, apart = place, False
                continue
            if cells and breaks.is_wrapped_label(run, line):
                cells[0] = " ".join([*runs.pop().lines, cells[0]])
        if cells and not (mark and is_bullet(mark)):
            run = None
            runs.append(Run(["\t".join(cells)], "table_row", "", place, apart))
        elif mark:
            item = f"{mark} {line[len(mark) :].lstrip()}".rstrip()
            runs.append(run := Run([item], "list_item", mark, place, apart))
        else:
            runs.append(run := Run([line], None, "", place, apart))
        apart = False
    return runs


def _mark(line: str) -> str:
    """A line's list mark, which may stand on a line of its own."""
    marked = split_list_mark(line if " " in line else f"{line} _")
    return marked[0] if marked else ""
