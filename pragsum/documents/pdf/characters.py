"""A page's characters, and what PDFium knows about each."""

import ctypes
import re
import zlib
from collections.abc import Callable, Iterator
from ctypes import byref, c_double, c_int, c_size_t, c_void_p
from functools import lru_cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from pragsum.documents.pdf.bindings import Floats, Indices, Mask, bind, call_each, finite
from pragsum.documents.pdf.geometry import REGULAR

# A name and a checksum of the font's program, as two subsets of a font may share their name.
Font = tuple[bytes, int]

# PDFium puts this for a hyphen at a line's end, and no line break after it.
LINE_END_HYPHEN = 0xFFFE
# Stands for a character that is taken out.
NOTHING = 0xFFFF

_LETTERS_A_SAMPLE = 7
_WEIGHTS = (
    (re.compile(rb"(?i:bold|black|heavy|demi)|[-.,](?:B|Bd|Blk|Hv|Sb|SmBd)(?![a-z])"), 700),
    (re.compile(rb"(?i:medi)|[-.,](?:Md|Med)"), 500),
    (re.compile(rb"(?i:light|thin)|[-.,]Lt"), 300),
)

_get_origin = bind(pdfium_c.FPDFText_GetCharOrigin)
_get_box = bind(pdfium_c.FPDFText_GetLooseCharBox)
_get_ink_box = bind(pdfium_c.FPDFText_GetCharBox)
_get_matrix = bind(pdfium_c.FPDFText_GetMatrix)
_get_font_size = bind(pdfium_c.FPDFText_GetFontSize, c_double)
_get_index = bind(pdfium_c.FPDFText_GetCharIndexFromTextIndex)
_get_unicode = bind(pdfium_c.FPDFText_GetUnicode)
_is_generated = bind(pdfium_c.FPDFText_IsGenerated)
_is_unmapped = bind(pdfium_c.FPDFText_HasUnicodeMapError)
_get_object = bind(pdfium_c.FPDFText_GetTextObject, c_size_t)
_get_font = bind(pdfium_c.FPDFTextObj_GetFont, c_void_p, c_void_p)
_get_font_data = bind(pdfium_c.FPDFFont_GetFontData, c_int, c_void_p, c_void_p, c_size_t, c_void_p)
_get_font_name = bind(pdfium_c.FPDFFont_GetBaseFontName, c_size_t, c_void_p, c_void_p, c_size_t)


def code_table(characters: str) -> Mask:
    """A table in which to look up whether a code is one of these characters."""
    table = np.zeros(0x10000, bool)
    table[list(map(ord, characters))] = True
    return table


SPACE = code_table("\0\t\n\r \xa0\u202f\u3000" + "".join(map(chr, range(0x2000, 0x200C))))
DIGIT = code_table("0123456789")
# Latin, Greek and Cyrillic letters.
LETTER = code_table("".join(filter(str.isalpha, map(chr, range(0x530)))))


class Characters:
    """A page's characters, addressed by their places in `codes`, which are UTF-16 code units."""

    def __init__(self, text_page: pdfium.PdfTextPage) -> None:
        self._text_page = text_page
        self._page = byref(text_page.raw.contents)
        count = text_page.count_chars()
        # A character can take two code units.
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        written = pdfium_c.FPDFText_GetText(text_page, 0, count, buffer) if count else 0
        self.codes = np.frombuffer(buffer, np.uint16)[: max(0, written - 1)]
        # Whether the codes of unmapped glyphs have been replaced by their characters.
        self.is_deciphered = False
        # PDFium's own index of each character.
        self._indices = np.arange(len(self.codes))
        # PDFium leaves some control codes out of its text, though they may be drawn as a minus.
        self._has_omitted = len(self.codes) != count
        if self._has_omitted:
            self._restore_omitted(count)

    def _restore_omitted(self, count: int) -> None:
        self._indices = np.fromiter(self._each(_get_index, self._indices), np.intp)
        is_omitted = np.ones(count, bool)
        is_omitted[self._indices] = False
        missing = is_omitted.nonzero()[0]
        places = np.searchsorted(np.maximum.accumulate(self._indices), missing)
        self.codes = np.insert(self.codes, places, NOTHING)
        self._indices = np.insert(self._indices, places, missing)

    def remove_omitted(self) -> None:
        """Takes out those that PDFium omits, unless they have been given a code since."""
        if self._has_omitted:
            kept = self.codes != NOTHING
            self.codes, self._indices = self.codes[kept], self._indices[kept]

    def insert(self, places: Indices, codes: Indices | int) -> None:
        """Each is measured as the character before which it is put."""
        self.codes = np.insert(self.codes, places, codes)
        self._indices = np.insert(self._indices, places, self._indices[places])

    def origins(self, places: Indices) -> Floats:
        """Rows of x and y."""
        return self._numbers(_get_origin, places, np.float64, 2)

    def ink_boxes(self, places: Indices) -> Floats:
        """Rows of left, right, bottom and top, of the glyph as it is drawn."""
        return self._numbers(_get_ink_box, places, np.float64, 4)

    def boxes(self, places: Indices) -> Floats:
        """Rows of left, top, right and bottom."""
        return self._numbers(_get_box, places, np.float32, 4, as_struct=True)

    def type_axes(self, places: Indices) -> Floats:
        """Rows of the x and y of an em along the baseline, and of an em upward."""
        # The characters of one text object have the same axes.
        objects = self.objects(places)
        is_new = np.concatenate(([True], objects[1:] != objects[:-1]))[: len(places)]
        sizes = finite(np.fromiter(self._each(_get_font_size, places[is_new]), float))
        matrices = self._numbers(_get_matrix, places[is_new], np.float32, 4, as_struct=True)
        axes: Floats = matrices * sizes[:, None]
        return axes.take(is_new.cumsum() - 1, axis=0)

    def objects(self, places: Indices) -> NDArray[np.uintp]:
        """The address of the text object that draws each character."""
        return np.fromiter(self._each(_get_object, places), np.uintp, len(places))

    def sample_objects(self) -> NDArray[np.uintp]:
        """Those that draw a digit, a sign, a word's first letter or every seventh after it."""
        places, is_letter = np.arange(len(self.codes)), LETTER.take(self.codes)
        in_word = places - np.maximum.accumulate(np.where(is_letter, -1, places))
        is_wanted = np.where(is_letter, in_word % _LETTERS_A_SAMPLE == 1, ~SPACE.take(self.codes))
        return self.objects(is_wanted.nonzero()[0])

    def unmapped(self, places: Indices) -> Mask:
        """Where the font doesn't say which character a glyph is."""
        return np.fromiter(self._each(_is_unmapped, places), int) > 0

    def generated(self, places: Indices) -> Mask:
        """Where PDFium made up a space or a line break from a gap."""
        return np.fromiter(self._each(_is_generated, places), int) > 0

    def font_names(self, places: Indices) -> list[bytes]:
        fonts = list(map(_get_font, self._each(_get_object, places)))
        names = {font: _font_name(font) for font in set(fonts)}
        return list(map(names.__getitem__, fonts))

    def fonts(self, places: Indices) -> tuple[list[Font], Indices]:
        """The fonts of these characters, and each character's place among them."""
        handles = [font or 0 for font in map(_get_font, self._each(_get_object, places))]
        distinct, font_of = np.unique(np.array(handles, np.uintp), return_inverse=True)
        return [_identify_font(handle) for handle in distinct.tolist()], font_of

    def drawn_places(self) -> Indices:
        """All but the spaces and line breaks that PDFium made up."""
        is_drawn = ~SPACE.take(self.codes)
        is_drawn[~is_drawn] = ~self.generated((~is_drawn).nonzero()[0])
        return is_drawn.nonzero()[0]

    def glyph_codes(self, places: Indices) -> Indices:
        """The codes as the fonts give them, before PDFium omits or replaces any."""
        codes = self.codes[places].astype(np.intp)
        is_replaced = (codes >= LINE_END_HYPHEN) | ((codes & 0xF800) == 0xD800) | (codes == 32)
        codes[is_replaced] = list(self._each(_get_unicode, places[is_replaced]))
        codes[(codes == 2) & (self.codes[places] == LINE_END_HYPHEN)] = ord("-")
        return codes

    def object_origins(self, places: Indices) -> Floats:
        """Rows of the x and y at which each character's text object starts."""
        return self._numbers(_get_matrix, places, np.float32, 6, as_struct=True)[:, 4:]

    def _each(self, function: Callable[..., Any], places: Indices) -> Iterator[Any]:
        return map(function, repeat(self._page), self._indices[places].tolist())

    def _numbers(
        self,
        function: Callable[..., Any],
        places: Indices,
        dtype: type[np.generic],
        count: int,
        as_struct: bool = False,
    ) -> Floats:
        indices = self._indices[places].tolist()
        return call_each(function, indices, dtype, count, owner=self._page, as_struct=as_struct)


def _font_name(font: int | None) -> bytes:
    name = ctypes.create_string_buffer(256)
    _get_font_name(font, name, len(name))
    return name.value


def _identify_font(font: int) -> Font:
    size = c_size_t()
    _get_font_data(font, None, 0, byref(size))
    program = ctypes.create_string_buffer(size.value)
    _get_font_data(font, program, size, byref(size))
    return _font_name(font), zlib.crc32(program)


@lru_cache(maxsize=1024)
def font_weight(name: bytes) -> int:
    """By the font's name: the weight that PDFium gives is a guess from the width of its stems."""
    return next((weight for pattern, weight in _WEIGHTS if pattern.search(name)), REGULAR)
