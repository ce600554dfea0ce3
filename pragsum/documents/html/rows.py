"""A shortcut for the rows that make up most of a filing: each cell holds one run of text."""

import re
from functools import lru_cache

from pragsum.documents.cleaning import restore_minus_signs
from pragsum.documents.flow.pieces import Look, Piece, with_marks_raised
from pragsum.documents.flow.tables import Cell
from pragsum.documents.html.parsing import Element
from pragsum.documents.html.styles import HIDDEN_TAGS, Style, Styles

_PLAIN_ROLES = frozenset({"cell", "block", "inline"})
_ALTERING_TAGS = HIDDEN_TAGS | {"sup", "del", "s", "strike"}
_ALTERING_STYLE = re.compile("none|hidden|super|relative|line-through", re.IGNORECASE)
_LONGEST_NUMBER = 16


def plain_row(row: Element, around: Style, styles: Styles, page: int) -> list[Cell] | None:
    """The row's cells; None where it has more in it, and must be walked."""
    in_row = styles.of(row, around)
    if not _is_plain(in_row):
        return None
    cells: list[Cell] = []
    for cell in row:
        chain = _chain(cell) if cell.tag in ("td", "th") else None
        if chain is None:
            return None
        if not (text := restore_minus_signs(chain[-1].text or "").strip()):
            continue
        is_number = cells and len(text) < _LONGEST_NUMBER and not text[0].isalpha()
        if is_number and not styles.has_sheet and not _may_alter(chain):
            cells.append([Piece(text, in_row.look, None, False, page)])
        elif look := _plain_look(chain, in_row, styles):
            text = with_marks_raised(text, look, [], []) if look.raised else text
            cells.append([Piece(text, look, None, False, page)])
        else:
            return None
    return cells


def _is_plain(row: Style) -> bool:
    return row.role == "row" and not (row.breaks_before or row.breaks_after or row.look.struck)


def _chain(element: Element) -> list[Element] | None:
    """The elements from a cell down to its text; None where the cell has more than one text."""
    chain = [element]
    while size := len(element):
        text, element = element.text, element[0]
        if size > 1 or (text and not text.isspace()) or ((tail := element.tail) and tail.strip()):
            return None
        chain.append(element)
    return chain


def _plain_look(chain: list[Element], style: Style, styles: Styles) -> Look | None:
    for element in chain:
        style = styles.of(element, style)
        if style.role not in _PLAIN_ROLES or not style.look.visible:
            return None
    return style.look


def _may_alter(chain: list[Element]) -> bool:
    """A number's look matters only where it is hidden, struck out or raised."""
    for element in chain:
        if element.tag in _ALTERING_TAGS or element.get("hidden") is not None:
            return True
        if (style := element.get("style")) and _style_may_alter(style):
            return True
    return False


@lru_cache(2**12)
def _style_may_alter(style: str) -> bool:
    return _ALTERING_STYLE.search(style) is not None
