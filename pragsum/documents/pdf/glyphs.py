"""The glyphs of the fonts whose codes are gibberish, each known by its font and its code."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pragsum.documents.pdf.bindings import Floats, Indices, Mask
from pragsum.documents.pdf.characters import Characters, Font
from pragsum.documents.pdf.gibberish import NEVER_PRINTED

# A font, a code, and the size of the ink, which tells glyphs apart that share their code.
Glyph = tuple[Font, int, int]

# A font with a larger share of unknown characters is gibberish.
_MOST_UNKNOWN = 0.08
_LONGEST_PHRASE = 18
# In ems.
_THINNEST_INK = 0.01
_HIGHEST_DOT = 0.2


@dataclass(frozen=True, slots=True)
class PageGlyphs:
    """An element a glyph, in the order of the text."""

    places: Indices
    # Each glyph once, and for each element its place among them.
    distinct: list[Glyph]
    numbers: Indices
    # Rows of left, right, bottom and top.
    boxes: Floats
    baselines: Floats
    sizes: Floats
    is_upright: Mask

    @property
    def is_blank(self) -> Mask:
        is_blank: Mask = self.boxes[:, 3] - self.boxes[:, 2] < _THINNEST_INK * self.sizes
        return is_blank

    @property
    def is_rule(self) -> Mask:
        """Dots or low lines in a row, which are never shown to OCR."""
        is_low: Mask = self.boxes[:, 3] - self.boxes[:, 2] < _HIGHEST_DOT * self.sizes
        return is_low & _is_leader(self.numbers)


@dataclass(frozen=True, slots=True)
class Phrase:
    """A few words on one baseline, without their spaces."""

    page: int
    glyphs: list[Glyph]
    # The middle of each glyph's ink, along the line.
    middles: Floats
    left: float
    right: float
    baseline: float
    size: float


def garbled_glyphs(characters: Characters) -> PageGlyphs:
    """Where no font admits to unknown characters, all the page's fonts are taken for garbled."""
    places = characters.drawn_places()
    codes = characters.glyph_codes(places)
    _, heads, object_of = np.unique(
        characters.objects(places), return_index=True, return_inverse=True
    )
    fonts, font_of = characters.fonts(places[heads])
    font_of = font_of[object_of]
    _, examples, code_of = np.unique(font_of << 21 | codes, return_index=True, return_inverse=True)
    is_unmapped = characters.unmapped(places[examples])[code_of]
    is_unknown = is_unmapped | NEVER_PRINTED[np.minimum(codes, 0xFFFD)]
    is_garbled = np.bincount(font_of, is_unknown) > _MOST_UNKNOWN * np.bincount(font_of)
    kept = is_garbled[font_of] | ~is_garbled.any()
    axes = characters.type_axes(places[heads]).take(object_of[kept], 0)
    places, codes, font_of = places[kept], codes[kept], font_of[kept]
    boxes = characters.ink_boxes(places)
    widths, sizes = np.maximum(np.hypot(axes[:, ::2], axes[:, 1::2]), 0.1).T
    # Fonts are measured in thousandths of an em.
    ink_widths = np.rint(1000 * (boxes[:, 1] - boxes[:, 0]) / widths)
    ink_heights = np.rint(1000 * (boxes[:, 3] - boxes[:, 2]) / sizes)
    shapes = np.clip(10_000 * ink_widths + ink_heights, 0, 2**31).astype(np.intp)
    identities = code_of[kept] << 32 | shapes
    _, examples, numbers = np.unique(identities, return_index=True, return_inverse=True)
    return PageGlyphs(
        places,
        [(fonts[font_of[at]], int(codes[at]), int(shapes[at])) for at in examples.tolist()],
        numbers,
        boxes,
        characters.origins(places)[:, 1],
        sizes,
        (axes[:, 0] > 20 * np.abs(axes[:, 1])) & (axes[:, 3] > 0),
    )


def find_phrases(page: PageGlyphs, number: int) -> list[Phrase]:
    inked = np.flatnonzero(~page.is_blank & page.is_upright & ~_is_leader(page.numbers))
    if not len(inked):
        return []
    left, right = page.boxes[inked, :2].T
    sizes, baselines = page.sizes[inked], page.baselines[inked]
    gaps = (left[1:] - right[:-1]) / sizes[1:]
    is_apart = (gaps > 1) | (gaps < -1) | (np.abs(np.diff(baselines)) > 0.1 * sizes[1:])
    # A long line is cut at the first space after every so many glyphs.
    spaces = np.flatnonzero((gaps > 0.2) & (np.diff(inked) > 1))
    is_apart[spaces[np.diff(spaces // _LONGEST_PHRASE, prepend=0) > 0]] = True
    glyphs = list(map(page.distinct.__getitem__, page.numbers[inked].tolist()))
    middles = (left + right) / 2
    edges = [0, *(np.flatnonzero(is_apart) + 1).tolist(), len(inked)]
    return [
        Phrase(
            number,
            glyphs[start:stop],
            middles[start:stop],
            float(left[start]),
            float(right[stop - 1]),
            float(baselines[start]),
            float(sizes[start]),
        )
        for start, stop in pairwise(edges)
        if right[stop - 1] > left[start]
    ]


def _is_leader(numbers: Indices) -> Mask:
    """The dots that lead the eye to a table's numbers, at which OCR reads nonsense."""
    starts = np.flatnonzero(np.diff(numbers, prepend=-1))
    lengths = np.diff(starts, append=len(numbers))
    return np.repeat(lengths > 5, lengths)
