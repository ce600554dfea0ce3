"""Asks PDFium about many characters at once.

pypdfium2's bindings check every argument and release the GIL, which costs several times what the
calls themselves do. Here `map` drives the same functions, bound anew without those checks.
"""

import ctypes
import re
from collections import deque
from collections.abc import Callable
from ctypes import byref, c_double, c_int, c_size_t, c_void_p
from functools import lru_cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from pragsum.documents.pdf.geometry import REGULAR

Indices = NDArray[np.intp]
Floats = NDArray[np.float64]

_WEIGHTS = (
    (re.compile(rb"(?i:bold|black|heavy|demi)|[-.,](?:B|Bd|Blk|Hv|Sb|SmBd)(?![a-z])"), 700),
    (re.compile(rb"(?i:medi)|[-.,](?:Md|Med)"), 500),
    (re.compile(rb"(?i:light|thin)|[-.,]Lt"), 300),
)


def _bind(function: Any, result: Any = c_int, *arguments: Any) -> Callable[..., Any]:
    """Where no arguments are declared, ctypes passes ints and references as they are."""
    address = ctypes.cast(function, c_void_p).value or 0
    return ctypes.PYFUNCTYPE(result, *arguments)(address)


_get_origin = _bind(pdfium_c.FPDFText_GetCharOrigin)
_get_box = _bind(pdfium_c.FPDFText_GetLooseCharBox)
_get_ink_box = _bind(pdfium_c.FPDFText_GetCharBox)
_get_matrix = _bind(pdfium_c.FPDFText_GetMatrix)
_get_font_size = _bind(pdfium_c.FPDFText_GetFontSize, c_double)
_get_index = _bind(pdfium_c.FPDFText_GetCharIndexFromTextIndex)
_is_unmapped = _bind(pdfium_c.FPDFText_HasUnicodeMapError)
_get_object = _bind(pdfium_c.FPDFText_GetTextObject, c_size_t)
_get_render_mode = _bind(pdfium_c.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
_get_font = _bind(pdfium_c.FPDFTextObj_GetFont, c_void_p, c_void_p)
_get_font_name = _bind(pdfium_c.FPDFFont_GetBaseFontName, c_size_t, c_void_p, c_void_p, c_size_t)

# PDFium writes its answers here, a row a character. Like PDFium itself, this is for one thread.
_ROWS = 1024
_answers = (c_double * 4 * _ROWS)()
_doubles = np.ctypeslib.as_array(_answers)
_floats = _doubles.view(np.float32)[:, :4]
_COLUMNS = [[byref(_answers, 32 * row + 8 * column) for row in range(_ROWS)] for column in range(4)]


class Characters:
    """A page's characters, addressed by their places in `codes`, which are UTF-16 code units."""

    def __init__(self, text_page: pdfium.PdfTextPage) -> None:
        self._handle = repeat(byref(text_page.raw.contents))
        count = text_page.count_chars()
        # A character can take two code units.
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = pdfium_c.FPDFText_GetText(text_page, 0, count, buffer) if count else 0
        self.codes = np.frombuffer(buffer, np.uint16)[: max(0, written - 1)]
        self._is_shifted = len(self.codes) != count

    def origins(self, places: Indices) -> Floats:
        """Rows of x and y."""
        return self._ask(_get_origin, places, 2, _doubles[:, :2])

    def ink_boxes(self, places: Indices) -> Floats:
        """Rows of left, right, bottom and top, of the glyph as it is drawn."""
        return self._ask(_get_ink_box, places, 4, _doubles)

    def boxes(self, places: Indices) -> Floats:
        """Rows of left, top, right and bottom."""
        return self._ask(_get_box, places, 1, _floats)

    def type_axes(self, places: Indices) -> Floats:
        """Rows of the x and y of an em along the baseline, and of an em upward."""
        # Characters that were drawn in one go have the same axes.
        drawn = np.fromiter(map(_get_object, self._handle, self._indices(places)), np.uintp)
        is_new = np.concatenate(([True], drawn[1:] != drawn[:-1]))[: len(places)]
        sizes = np.fromiter(map(_get_font_size, self._handle, self._indices(places[is_new])), float)
        axes: Floats = self._ask(_get_matrix, places[is_new], 1, _floats) * _finite(sizes)[:, None]
        return axes.take(np.cumsum(is_new) - 1, axis=0)

    def unmapped(self, places: Indices) -> NDArray[np.bool_]:
        """Where the font doesn't say which character a glyph is."""
        return np.fromiter(map(_is_unmapped, self._handle, self._indices(places)), int) > 0

    def invisible(self, places: Indices) -> list[bool]:
        modes = map(_get_render_mode, map(_get_object, self._handle, self._indices(places)))
        return [mode == pdfium_c.FPDF_TEXTRENDERMODE_INVISIBLE for mode in modes]

    def font_names(self, places: Indices) -> list[bytes]:
        fonts = list(map(_get_font, map(_get_object, self._handle, self._indices(places))))
        names = {font: _font_name(font) for font in set(fonts)}
        return [names[font] for font in fonts]

    def _ask(
        self, function: Callable[..., Any], places: Indices, outputs: int, answers: NDArray[Any]
    ) -> Floats:
        """Calls a function that takes so many `outputs`, and reads them through `answers`."""
        indices = self._indices(places)
        values = np.empty((len(indices), answers.shape[1]))
        for start in range(0, len(indices), _ROWS):
            batch = indices[start : start + _ROWS]
            answers[: len(batch)] = 0
            deque(map(function, self._handle, batch, *_COLUMNS[:outputs]), 0)
            values[start : start + _ROWS] = answers[: len(batch)]
        return _finite(values)

    def _indices(self, places: Indices) -> list[int]:
        indices: list[int] = places.tolist()
        # PDFium leaves some characters out of the text, but counts them.
        return list(map(_get_index, self._handle, indices)) if self._is_shifted else indices


def _font_name(font: int | None) -> bytes:
    name = ctypes.create_string_buffer(256)
    _get_font_name(font, name, len(name))
    return name.value


@lru_cache(maxsize=1024)
def font_weight(name: bytes) -> int:
    """By the font's name: the weight that PDFium gives is a guess from the width of its stems."""
    return next((weight for pattern, weight in _WEIGHTS if pattern.search(name)), REGULAR)


def _finite(values: Floats) -> Floats:
    values[~np.isfinite(values)] = 0
    return values
