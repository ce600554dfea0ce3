"""A summary, or a table, as wrapped text. The only escapes in it are our own."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from numbers import Number

from pragsum.rendering.outline import Part, outline
from pragsum.rendering.printable import printable
from pragsum.summary import Summary

_WIDEST = 100
_STYLES = {"title": "1;4", "section": "1", "heading": "1", "note": "2", "warning": "1;33"}
_RULES = {"title": "=", "section": "-"}


def to_terminal(summary: Summary, name: str) -> str:
    return parts_to_terminal(outline(summary, name))


def parts_to_terminal(parts: Iterable[Part], *, may_use_color: bool = True) -> str:
    """For standard output, as wide as that is, and in color where it is a terminal."""
    width = min(_WIDEST, shutil.get_terminal_size().columns)
    color = may_use_color and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    pieces, previous = [], None
    for part in parts:
        close = part.kind == previous == "item" or previous in ("title", "heading")
        pieces += ["\n" if close else "\n\n", _render(part, width, color)]
        previous = part.kind
    return "".join(pieces[1:]) + "\n"


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Numbers stand to the right."""
    cells = [[_cell(value) for value in row] for row in (header, *rows)]
    columns = range(len(header))
    widths = [max(len(row[column]) for row in cells) for column in columns]
    numeric = [any(isinstance(row[column], Number) for row in rows) for column in columns]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "  ".join(
            cell.rjust(width) if is_number else cell.ljust(width)
            for cell, width, is_number in zip(row, widths, numeric, strict=True)
        ).rstrip()
        for row in cells
    )


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4g}" if 0 < abs(value) < 0.001 else f"{value:.4f}".rstrip("0").rstrip(".")
    return "NULL" if value is None else printable(str(value))


def _render(part: Part, width: int, color: bool) -> str:
    if part.kind == "figures":
        return table(part.rows[0], part.rows[1:])
    text, first, later = part.text, "", ""
    if part.kind == "item":
        first, later = "  • ", "    "
    elif part.kind == "warning":
        text, first, later = f"{text}." + (f" “{part.detail}”" if part.detail else ""), "! ", "  "
    wrapped = textwrap.fill(
        text,
        width,
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    )
    if color and part.kind in _STYLES:
        return f"\x1b[{_STYLES[part.kind]}m{wrapped}\x1b[0m"
    if part.kind in _RULES:
        return f"{wrapped}\n{_RULES[part.kind] * min(width, len(text))}"
    return wrapped
