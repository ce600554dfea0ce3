"""Takes out the text that nobody can see.

Colors, clips and boxes clear nearly all text at little cost. What stays in doubt is drawn with
and without it, and is hidden where that makes no difference.
"""

import math
from dataclasses import dataclass

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from pragsum.documents.pdf.bindings import Floats, Indices, Mask
from pragsum.documents.pdf.characters import SPACE, Characters
from pragsum.documents.pdf.page_objects import (
    IMAGE,
    PATH,
    SHADING,
    TEXT,
    PageObjects,
    intersect,
    overlapping,
    read_objects,
)
from pragsum.documents.pdf.rendering import render_area

# Differences of color, from 0 to 255. Thin strokes cover only a part of a pixel, so they show less.
_FAINT = 16
_LEAST_DRAWN_DIFFERENCE = 7
_PAPER = 255
_PIXELS_A_POINT = 1.5
_MOST_PIXELS = 2_000_000
# A path with this many segments may be the outline of letters. A rounded box has fewer.
_FEWEST_SEGMENTS_IN_LETTERS = 20
# In points. A lower shape with several outlines is a table's row of cells, and no frame.
_LOWEST_FRAME = 50
# A picture of a line or two of text is at most this many times as high as the text.
_SNUG = 4
_FILL = pdfium_c.FPDF_TEXTRENDERMODE_FILL
_FILL_AND_STROKE = pdfium_c.FPDF_TEXTRENDERMODE_FILL_STROKE
_INVISIBLE = pdfium_c.FPDF_TEXTRENDERMODE_INVISIBLE


@dataclass(frozen=True, slots=True)
class _Ink:
    """Which pixels of a part of the page the texts in doubt change."""

    pixels: Mask
    # The page's coordinates of the pixels' top left corner.
    left: float
    top: float
    scale: float

    def shows_in(self, boxes: Floats) -> Mask:
        edges = (boxes - (self.left, self.top) * 2) * (1, -1, 1, -1) * self.scale
        # Rounding could lose a thin dash, so it gets a pixel's margin.
        is_thin = np.abs(edges[:, 2:] - edges[:, :2]) < 3
        edges += np.tile(is_thin, 2) * (-1, 1, 1, -1)
        rounded = np.rint(np.maximum(edges, 0)).astype(np.intp).tolist()
        shown = [self.pixels[top:bottom, left:right].any() for left, bottom, right, top in rounded]
        return np.array(shown, bool)


@dataclass(frozen=True, slots=True)
class Visibility:
    # Whether the text is what a scanner recognized, and laid unseen over its picture.
    is_scanned: bool = False
    # The addresses of the text objects of which only some words may show.
    partly_shown: tuple[int, ...] = ()
    ink: _Ink | None = None

    def blank_hidden_words(self, characters: Characters) -> None:
        if self.ink is None or not self.partly_shown:
            return
        places = np.flatnonzero(~SPACE[characters.codes])
        places = places[np.isin(characters.objects(places), np.array(self.partly_shown, np.uintp))]
        if not len(places):
            return
        starts_word = np.diff(places, prepend=-2) > 1
        starts = np.flatnonzero(starts_word)
        glyphs = characters.ink_boxes(places)
        lower = np.minimum.reduceat(glyphs[:, ::2], starts)
        upper = np.maximum.reduceat(glyphs[:, 1::2], starts)
        is_shown = self.ink.shows_in(np.hstack((lower, upper)))
        characters.codes[places[~is_shown[np.cumsum(starts_word) - 1]]] = ord(" ")


def remove_hidden_text(page: pdfium.PdfPage, objects: PageObjects) -> Visibility:
    """Call this before the text is loaded: of a text drawn twice, PDFium reads only the first."""
    # Spaces have no ink, and must stay to part the words around them.
    left, bottom, right, top = objects.boxes.T
    texts = np.flatnonzero((objects.kinds == TEXT) & (right > left) & (top > bottom))
    modes = objects.render_modes[texts]
    is_unpainted = (modes == _INVISIBLE) | ((modes == _FILL) & (objects.colors[texts, 3] < 1))
    if is_unpainted.any() and _is_scanners_layer(objects, texts, is_unpainted):
        return Visibility(is_scanned=True)
    is_hidden = _is_out_of_view(page, objects, texts)
    is_hidden[is_unpainted] |= ~_stands_for_picture(objects, texts[is_unpainted])
    doubtful = _in_doubt(objects, texts[~is_unpainted & ~is_hidden])
    if objects.is_sample and (is_hidden.any() or len(doubtful)):
        return remove_hidden_text(page, read_objects(page, may_sample=False))
    objects.remove(texts[is_hidden])
    return _judge_by_drawing(page, objects, doubtful) if len(doubtful) else Visibility()


def _is_out_of_view(page: pdfium.PdfPage, objects: PageObjects, texts: Indices) -> Mask:
    """Which texts lie wholly off the page or outside their clips."""
    unclipped = intersect(objects.boxes[texts], objects.clips[texts])
    left, bottom, right, top = intersect(unclipped, np.array(page.get_bbox())).T
    is_out: Mask = (right <= left) | (top <= bottom)
    return is_out


def _stands_for_picture(objects: PageObjects, unpainted: Indices) -> Mask:
    """Word draws text with a shadow or a glow as a picture, and lays transparent text over it."""
    is_transparent: Mask = objects.render_modes[unpainted] == _FILL
    return is_transparent & _is_pictured(objects, unpainted, _SNUG)


def _in_doubt(objects: PageObjects, texts: Indices) -> Indices:
    modes, cores = objects.render_modes[texts], _cores(objects.boxes[texts])
    is_unfilled = (modes != _FILL) & (modes != _FILL_AND_STROKE)
    is_cut = ~_holds(objects.clips[texts], cores)
    doubtful: Indices = texts[is_unfilled | is_cut | _may_blend_in(objects, texts, cores)]
    return doubtful


def _is_scanners_layer(objects: PageObjects, texts: Indices, is_unpainted: Mask) -> bool:
    """Whether most of the text is unpainted, and lies over pictures."""
    lengths = (objects.boxes[texts, 2:] - objects.boxes[texts, :2]).max(axis=1)
    is_pictured = _is_pictured(objects, texts[is_unpainted], math.inf)
    return bool(lengths[is_unpainted][is_pictured].sum() > lengths.sum() / 2)


def _is_pictured(objects: PageObjects, texts: Indices, most_heights: float) -> Mask:
    """Which texts lie on an image or on outlines that are at most so many times as high."""
    is_pictured = np.zeros(len(texts), bool)
    if len(texts):
        paths = objects.of_kind(PATH)
        outlines = paths[objects.segment_counts(paths) >= _FEWEST_SEGMENTS_IN_LETTERS]
        pictures = objects.boxes[np.concatenate((objects.of_kind(IMAGE), outlines))]
        boxes = objects.boxes[texts]
        rows, columns = overlapping(boxes, pictures)
        is_snug = _heights(pictures)[columns] <= most_heights * _heights(boxes)[rows]
        is_pictured[rows[is_snug]] = True
    return is_pictured


def _may_blend_in(objects: PageObjects, texts: Indices, cores: Floats) -> Mask:
    """Which texts have the color of something right behind them, or lie under a filled shape."""
    colors, panels = objects.colors[texts], _panels(objects)
    is_like_paper = _is_faint(colors, np.full(3, _PAPER))
    if not len(panels):
        return is_like_paper
    # These have an element for each pair of a text and a panel that overlap.
    panel_rows, rows = overlapping(objects.boxes[panels], cores)
    panel = panels[panel_rows]
    is_behind = panel < texts[rows]
    is_backdrop = is_behind & _holds(objects.boxes[panel], cores[rows])
    # The last panel that is drawn behind the whole of a text hides the earlier ones.
    backdrops = np.full(len(texts), -1)
    np.maximum.at(backdrops, rows[is_backdrop], panel[is_backdrop])
    is_alike = is_behind & (panel >= backdrops[rows])
    is_alike &= _is_faint(colors[rows], objects.colors[panel, :3])
    is_cover = ~is_behind & (objects.colors[panel, 3] > 255 - _FAINT)
    is_cover[is_cover] = objects.segment_counts(panel[is_cover]) < _FEWEST_SEGMENTS_IN_LETTERS
    is_in_doubt: Mask = colors[:, 3] < _FAINT
    if is_like_paper.any():
        is_in_doubt[is_like_paper] |= _may_be_white(objects, backdrops[is_like_paper])
    is_in_doubt[rows[(is_alike | is_cover) & (objects.kinds[panel] == PATH)]] = True
    return is_in_doubt


def _may_be_white(objects: PageObjects, backdrops: Indices) -> Mask:
    """The bare paper, given as -1; a shape that may have a hole; and a plain picture."""
    distinct, places = np.unique(backdrops, return_inverse=True)
    kinds = np.where(distinct < 0, -1, objects.kinds[distinct])
    may_be_white: Mask = distinct < 0
    is_tall = (kinds == PATH) & (_heights(objects.boxes[distinct]) > _LOWEST_FRAME)
    may_be_white[is_tall] = list(map(objects.has_several_outlines, distinct[is_tall].tolist()))
    may_be_white[kinds == IMAGE] = objects.plain(distinct[kinds == IMAGE])
    return may_be_white.take(places)


def _panels(objects: PageObjects) -> Indices:
    """The pictures, gradients and filled shapes that are large enough to hold a letter."""
    left, bottom, right, top = objects.boxes.T
    is_large = (right - left > 3) & (top - bottom > 3)
    is_panel = is_large & ((objects.kinds == IMAGE) | (objects.kinds == SHADING))
    paths = np.flatnonzero(is_large & (objects.kinds == PATH) & (objects.colors[:, 3] > 0))
    is_panel[paths] = objects.filled(paths)
    return np.flatnonzero(is_panel)


def _is_faint(colors: Floats, backdrops: Floats) -> Mask:
    red, green, blue = np.abs(colors[:, :3] - backdrops).T
    contrast: Floats = np.maximum(np.maximum(red, green), blue) * colors[:, 3] / 255
    return contrast < _FAINT


def _cores(boxes: Floats) -> Floats:
    """The boxes without the margins into which only ascenders and descenders reach."""
    margins = 0.35 * np.minimum(boxes[:, 2] - boxes[:, 0], _heights(boxes))
    cores: Floats = boxes + np.outer(margins, (1, 1, -1, -1))
    return cores


def _holds(outer: Floats, inner: Floats) -> Mask:
    left, bottom, right, top = (inner - outer).T
    holds: Mask = (left >= 0) & (bottom >= 0) & (right <= 0) & (top <= 0)
    return holds


def _heights(boxes: Floats) -> Floats:
    return boxes[:, 3] - boxes[:, 1]


def _judge_by_drawing(page: pdfium.PdfPage, objects: PageObjects, texts: Indices) -> Visibility:
    boxes = objects.boxes[texts]
    around = np.concatenate((boxes[:, :2].min(axis=0) - 1, boxes[:, 2:].max(axis=0) + 1))
    area = intersect(around, np.array(page.get_bbox()))
    scale = min(_PIXELS_A_POINT, math.sqrt(_MOST_PIXELS / np.prod(area[2:] - area[:2] + 1)))
    drawn = render_area(page, area, scale)
    objects.set_active(texts, False)
    without = render_area(page, area, scale)
    changes = np.maximum(drawn, without) - np.minimum(drawn, without)
    # A pixel's four bytes are tested as one number, which is many times faster.
    pixels = (changes >= _LEAST_DRAWN_DIFFERENCE).view(np.uint32)[:, :, 0] > 0
    ink = _Ink(pixels, area[0], area[3], scale)
    is_shown = ink.shows_in(boxes)
    objects.remove(texts[~is_shown])
    objects.set_active(shown := texts[is_shown], True)
    return Visibility(False, tuple(objects.addresses(_without_copies(objects, shown))), ink)


def _without_copies(objects: PageObjects, texts: Indices) -> Indices:
    """Where a text is drawn twice, PDFium reads one copy, and the other may show what it hides."""
    boxes, others = objects.boxes[texts], objects.boxes[objects.of_kind(TEXT)]
    rows, columns = overlapping(boxes, others)
    is_same = np.abs(boxes[rows] - others[columns]).max(axis=1) < 1.5
    return texts[np.bincount(rows[is_same], minlength=len(texts)) < 2]
