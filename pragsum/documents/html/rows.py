"""A shortcut for the rows that make up most of a filing: each cell holds one run of text."""

from pragsum.documents.flow.pieces import Piece, superscript
from pragsum.documents.flow.tables import Cell
from pragsum.documents.html.parsing import Element
from pragsum.documents.html.styles import HIDDEN_TAGS, Style, Styles

_PLAIN_ROLES = frozenset({"cell", "block", "inline"})
_ALTERING_TAGS = HIDDEN_TAGS | {"sup"}
_LONGEST_NUMBER = 16


def plain_row(row: Element, around: Style, styles: Styles, page: int) -> list[Cell] | None:
    """The row's cells; None where it has more in it, and must be walked."""
    in_row = styles.of(row, around)
    if in_row.role != "row" or in_row.breaks_before or in_row.breaks_after:
        return None
    cells: list[Cell] = []
    for element in row:
        if element.tag not in ("td", "th"):
            return None
        chain = [element]
        text = element.text
        while size := len(element):
            element = element[0]
            if size > 1 or (text and not text.isspace()) or ((t := element.tail) and t.strip()):
                return None
            chain.append(element)
            text = element.text
        if not text or not (text := text.strip()):
            continue
        is_number = cells and len(text) < _LONGEST_NUMBER and not text[0].isalpha()
        if is_number and not styles.has_sheet and not _may_alter(chain):
            cells.append([Piece(text, in_row.look, None, False, page)])
            continue
        style = in_row
        for element in chain:
            style = styles.of(element, style)
            if style.role not in _PLAIN_ROLES or not style.look.visible:
                return None
        text = superscript(text) if style.look.raised else text
        cells.append([Piece(text, style.look, None, False, page)])
    return cells


def _may_alter(chain: list[Element]) -> bool:
    """A number's look is of no account, unless it is hidden, or raised as a footnote's mark."""
    for element in chain:
        if element.tag in _ALTERING_TAGS or element.get("hidden") is not None:
            return True
        style = element.get("style", "").lower()
        if "none" in style or "hidden" in style or "super" in style or "relative" in style:
            return True
    return False
