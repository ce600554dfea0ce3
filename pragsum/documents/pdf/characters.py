"""Asks PDFium about many characters at once.

pypdfium2's bindings check every argument and release the GIL, which costs several times what the
calls themselves do. Here `map` drives the same functions, and they write straight into arrays.
"""

import ctypes
import re
from collections import deque
from collections.abc import Callable
from ctypes import c_double, c_int, c_size_t, c_void_p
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


def _bind(function: Any, result: Any, *arguments: Any) -> Callable[..., Any]:
    address = ctypes.cast(function, c_void_p).value or 0
    return ctypes.PYFUNCTYPE(result, c_void_p, *arguments)(address)


_get_origin = _bind(pdfium_c.FPDFText_GetCharOrigin, c_int, c_int, c_void_p, c_void_p)
_get_box = _bind(pdfium_c.FPDFText_GetLooseCharBox, c_int, c_int, c_void_p)
_get_ink_box = _bind(pdfium_c.FPDFText_GetCharBox, c_int, c_int, *[c_void_p] * 4)
_get_matrix = _bind(pdfium_c.FPDFText_GetMatrix, c_int, c_int, c_void_p)
_get_font_size = _bind(pdfium_c.FPDFText_GetFontSize, c_double, c_int)
_get_index = _bind(pdfium_c.FPDFText_GetCharIndexFromTextIndex, c_int, c_int)
_is_unmapped = _bind(pdfium_c.FPDFText_HasUnicodeMapError, c_int, c_int)
_get_object = _bind(pdfium_c.FPDFText_GetTextObject, c_void_p, c_int)
_get_font = _bind(pdfium_c.FPDFTextObj_GetFont, c_void_p)
_get_font_name = _bind(pdfium_c.FPDFFont_GetBaseFontName, c_size_t, c_void_p, c_size_t)


class Characters:
    """A page's characters, addressed by their places in `codes`, which are UTF-16 code units."""

    def __init__(self, text_page: pdfium.PdfTextPage) -> None:
        self._handle = repeat(ctypes.cast(text_page.raw, c_void_p).value)
        count = text_page.count_chars()
        # A character can take two code units.
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = pdfium_c.FPDFText_GetText(text_page, 0, count, buffer) if count else 0
        self.codes = np.frombuffer(buffer, np.uint16)[: max(0, written - 1)]
        self._is_shifted = len(self.codes) != count

    def origins(self, places: Indices) -> Floats:
        """Rows of x and y."""
        return self._fill_doubles(_get_origin, places, 2)

    def ink_boxes(self, places: Indices) -> Floats:
        """Rows of left, right, bottom and top, of the glyph as it is drawn."""
        return self._fill_doubles(_get_ink_box, places, 4)

    def boxes(self, places: Indices) -> Floats:
        """Rows of left, top, right and bottom."""
        return self._fill(_get_box, places, 4)

    def type_axes(self, places: Indices) -> Floats:
        """Rows of the x and y of an em along the baseline, and of an em upward."""
        sizes = np.fromiter(map(_get_font_size, self._handle, self._indices(places)), float)
        return self._fill(_get_matrix, places, 6)[:, :4] * sizes[:, None]

    def unmapped(self, places: Indices) -> NDArray[np.bool_]:
        """Where the font doesn't say which character a glyph is."""
        return np.fromiter(map(_is_unmapped, self._handle, self._indices(places)), int) == 1

    def font_names(self, places: Indices) -> list[bytes]:
        fonts = list(map(_get_font, map(_get_object, self._handle, self._indices(places))))
        names = {font: _font_name(font) for font in set(fonts)}
        return [names[font] for font in fonts]

    def _fill(self, function: Callable[..., Any], places: Indices, columns: int) -> Floats:
        values = np.zeros((len(places), columns), np.float32)
        deque(map(function, self._handle, self._indices(places), _rows(values)), 0)
        return _finite(values.astype(np.float64))

    def _fill_doubles(self, function: Callable[..., Any], places: Indices, columns: int) -> Floats:
        values = np.zeros((len(places), columns))
        targets = (_rows(values, 8 * column) for column in range(columns))
        deque(map(function, self._handle, self._indices(places), *targets), 0)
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


def _rows(array: NDArray[Any], offset: int = 0) -> range:
    start = array.ctypes.data + offset
    return range(start, start + array.nbytes, array.itemsize * array.shape[1])
