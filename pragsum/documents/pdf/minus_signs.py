"""Knows a minus by its shape, where the font maps it to no character or to one that is dropped."""

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.pdf.bindings import Indices, Mask
from pragsum.documents.pdf.characters import (
    DIGIT,
    LETTER,
    LINE_END_HYPHEN,
    NOTHING,
    SPACE,
    Characters,
    code_table,
)

_SOFT_HYPHEN = 0xAD
_UNPRINTABLE = code_table("\xad\u200b\u2060\ufeff\ufffd")
_UNPRINTABLE[[*range(10), 11, 12, *range(14, 32), *range(0x7F, 0xA0)]] = True
_UNPRINTABLE[[LINE_END_HYPHEN, NOTHING]] = True
_UNPRINTABLE[0xE000:0xF900] = True
_LINE_END = code_table("\r\n")
_INSIDE_AMOUNT = DIGIT | code_table(",.")
_STARTS_AMOUNT = DIGIT | code_table("$£€¥₹")


def restore_minus_signs(characters: Characters) -> None:
    """Writes "-" for each such glyph that is drawn as a short bar at the height of a minus."""
    places = np.concatenate((_unprintable(characters.codes), _lone_line_ends(characters.codes)))
    if not characters.is_deciphered:
        places = np.concatenate((places, _unmapped_signs(characters)))
    if len(places):
        characters.codes[places[is_drawn_as_minus(characters, places)]] = ord("-")


def _unprintable(codes: NDArray[np.uint16]) -> Indices:
    """Without the hyphens that break a word, which are no minus even where they are drawn."""
    places = np.flatnonzero(_UNPRINTABLE.take(codes))
    if not len(places):
        return places
    before_amount = _STARTS_AMOUNT[codes.take(places + 1, mode="clip")]
    is_hyphen = (codes[places] == LINE_END_HYPHEN) | (
        (codes[places] == _SOFT_HYPHEN) & ~before_amount
    )
    others: Indices = places[~(is_hyphen & LETTER[codes[places - 1]])]
    return others


def _lone_line_ends(codes: NDArray[np.uint16]) -> Indices:
    """PDFium ends a line with both codes, so either by itself is a glyph's."""
    places = np.flatnonzero(_LINE_END.take(codes))
    before, after = codes.take(places - 1, mode="clip"), codes.take(places + 1, mode="clip")
    lone: Indices = places[_STARTS_AMOUNT[after] & ~_LINE_END[before]]
    return lone


def _unmapped_signs(characters: Characters) -> Indices:
    """An unmapped glyph gives its number in the font, which can pass for any character."""
    codes = characters.codes
    is_space = SPACE.take(codes)
    # A sign stands right before its amount, or alone, or before the letters of a currency.
    is_sign = _STARTS_AMOUNT.take(codes[1:]) & ~_INSIDE_AMOUNT.take(codes[:-1])
    is_sign[1:] |= is_space[:-2] & (is_space[2:] | ~LETTER.take(codes[1:-1]))
    places = np.flatnonzero(is_sign)
    return places[characters.unmapped(places)]


def is_drawn_as_minus(characters: Characters, places: Indices) -> Mask:
    """Measured along the glyph's own axes, so that the page may be turned."""
    axes = characters.type_axes(places).reshape(-1, 2, 2)
    squares = np.maximum((axes**2).sum(axis=2), 1e-9)
    ink = characters.ink_boxes(places)
    corners = np.stack((ink[:, ::2], ink[:, 1::2]), axis=1) - characters.origins(places)[:, None]
    # The places of the box's two corners in ems, along the baseline and above it.
    along, above = np.einsum("ncd,nad->anc", corners, axes) / squares.T[:, :, None]
    width, height = np.ptp(along, axis=1), np.ptp(above, axis=1)
    middle = np.mean(above, axis=1)
    is_flat = (height > 0.01) & (height < 0.17) & (width > 1.7 * height) & (width > 0.15)
    is_bar: Mask = is_flat & (middle > 0.15) & (middle < 0.48)
    return is_bar
