"""Tells tables of data from tables that only lay out bullets, headings and prose."""

import re
from dataclasses import replace
from itertools import chain

from pragsum.documents.cleaning import clean_text
from pragsum.documents.flow.pieces import Piece
from pragsum.text.lists import split_list_mark
from pragsum.text.numbers import AMOUNT

Cell = list[Piece]

_LONGEST_CELL = 200
_LONGEST_SUBHEADING = 90
_OPENS_AMOUNT = frozenset(
    sign + bracket
    for sign in ("", "$", "US$", "A$", "C$", "£", "€", "¥")
    for bracket in ("", "(", " (")
)
_CLOSES_AMOUNT = frozenset({")", "%", ")%", "%)", ") %", "p", ")p", "¢"})
# "Item 7.", "Note 12", "4.2", "*": what stands in a cell of its own to hang left of its text.
_LABEL = re.compile(
    r"(?:[^\W\d]{2,9} \d{1,2}[A-Z]?[.:]|\d{1,2}(?:\.\d{1,2}){1,3}\.?|[A-Z]\.|[*†‡]+)"
)
# Bullets from symbol fonts, which arrive as the letters that have their codes.
_SYMBOL_BULLETS = frozenset("Ÿ§ØüÞnlo")


def read_table(rows: list[list[Cell]]) -> list[Piece]:
    """A table's pieces, from its cells that are not empty."""
    read = [_read_row(row) for row in rows if row]
    has_data = any(len(pieces) == 1 and pieces[0].kind == "table_row" for pieces in read)
    table: list[Piece] = []
    is_inside = False
    for pieces in read:
        if has_data and len(pieces) == 1:
            piece = pieces[0]
            is_inside = is_inside or piece.kind == "table_row"
            if is_inside and piece.kind is None and len(piece.text) < _LONGEST_SUBHEADING:
                piece.text, piece.kind = clean_text(piece.text), "table_row"
        table += pieces
    return table


def _read_row(row: list[Cell]) -> list[Piece]:
    if len(row) == 1:
        return row[0]
    if max(map(len, row)) > 1 and any(map(_holds_table, row)):
        return list(chain.from_iterable(row))
    texts = [
        clean_text(cell[0].text if len(cell) == 1 else " ".join([p.text for p in cell]))
        for cell in row
    ]
    if len(row) == 2 and not AMOUNT.fullmatch(texts[1]) and (mark := _mark(row[0], texts[0])):
        first, *rest = row[1]
        return [replace(first, text=f"{mark} {first.text}"), *rest]
    if _is_prose(texts):
        return list(chain.from_iterable(row))
    first = row[0][0]
    return [Piece("\t".join(_join_signs(texts)), first.look, "table_row", page=first.page)]


def _mark(cell: Cell, text: str) -> str | None:
    if len(text) > 14:
        return None
    if text in _SYMBOL_BULLETS:
        return "•"
    marked = split_list_mark(f"{text or cell[0].text} x")
    if marked and marked[1] == "x":
        return marked[0]
    return text if _LABEL.fullmatch(text) else None


def _holds_table(cell: Cell) -> bool:
    return len(cell) > 1 and any(piece.kind == "table_row" for piece in cell)


def _is_prose(texts: list[str]) -> bool:
    longest = max(map(len, texts))
    if longest <= _LONGEST_CELL:
        return False
    return longest > 5 * _LONGEST_CELL or not any(map(AMOUNT.fullmatch, texts[1:]))


def _join_signs(texts: list[str]) -> list[str]:
    """Currency signs and brackets get cells of their own, to keep the digits in line."""
    cells: list[str] = []
    opening = ""
    for text in texts:
        if text in _OPENS_AMOUNT:
            if text and opening and opening != text and text != "(":
                cells.append(opening)
                opening = ""
            elif text == opening != "":
                cells.append(text)  # a header that names each column's currency
                continue
            opening += text
        elif text in _CLOSES_AMOUNT and cells and cells[-1][-1] in "0123456789)—–-":
            cells[-1] += text.replace(" ", "")
        else:
            cells.append(opening + text)
            opening = ""
    return [*cells, opening] if opening else cells
