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
# Enough to find what covers a digit.
_COVER_PIXELS_A_POINT = 0.5
_MOST_PIXELS = 2_000_000
# A path with this many segments may be the outline of letters. A rounded box has fewer.
_FEWEST_SEGMENTS_IN_LETTERS = 20
# In points. A lower shape with several outlines is a table's row of cells, and no frame.
_LOWEST_FRAME = 50
# A picture of a line or two of text is at most this many times as high as the text.
_SNUG = 4
# A large picture over this share of the text is a scan of it.
_LEAST_UNDER_SCAN = 0.8
_MARGIN = np.array((-2, -2, 2, 2))
_INNER_EDGE = (np.maximum, np.maximum, np.minimum, np.minimum)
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
    has_removed: bool = False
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


def remove_hidden_text(
    page: pdfium.PdfPage, objects: PageObjects, *, has_layers_off: bool
) -> Visibility:
    # Spaces have no ink, and must stay to part the words around them.
    left, bottom, right, top = objects.boxes.T
    texts = ((objects.kinds == TEXT) & (right > left) & (top > bottom)).nonzero()[0]
    modes = objects.render_modes[texts]
    is_unpainted = (modes == _INVISIBLE) | ((modes == _FILL) & (objects.colors[texts, 3] < 1))
    is_hidden = _is_out_of_view(page, objects)[texts]
    if is_unpainted.any():
        if _is_scanners_layer(objects, texts, is_unpainted):
            return Visibility(is_scanned=True)
        is_hidden[is_unpainted] |= ~_stands_for_picture(objects, texts[is_unpainted])
    hidden, painted = texts[is_hidden], texts[~is_unpainted & ~is_hidden]
    doubtful = _in_doubt(page, objects, painted)
    if has_layers_off:
        doubtful = np.union1d(doubtful, _in_layers_off(page, objects, painted))
    if not len(hidden) and not len(doubtful):
        return Visibility()
    if objects.is_sampled.any():
        return remove_hidden_text(page, read_objects(page), has_layers_off=has_layers_off)
    if not len(doubtful):
        objects.remove(hidden)
        return Visibility(has_removed=True)
    ink = _find_ink(page, objects, doubtful)
    is_shown = ink.shows_in(objects.boxes[doubtful])
    objects.remove(hidden := np.concatenate((hidden, doubtful[~is_shown])))
    partly_shown = objects.addresses[_without_copies(objects, doubtful[is_shown])].tolist()
    return Visibility(False, len(hidden) > 0, tuple(partly_shown), ink)


def _is_out_of_view(page: pdfium.PdfPage, objects: PageObjects) -> Mask:
    """Which objects lie wholly off the page or outside their clips."""
    edges = zip(objects.boxes.T, objects.clips.T, page.get_bbox(), strict=True)
    left, bottom, right, top = [
        inner(inner(box, clip), side)
        for inner, (box, clip, side) in zip(_INNER_EDGE, edges, strict=True)
    ]
    is_out: Mask = (right <= left) | (top <= bottom)
    return is_out


def _stands_for_picture(objects: PageObjects, unpainted: Indices) -> Mask:
    """Word draws text with a shadow or a glow as a picture, and lays transparent text over it."""
    is_transparent: Mask = objects.render_modes[unpainted] == _FILL
    return is_transparent & _is_pictured(objects, unpainted, _SNUG)


def _in_doubt(page: pdfium.PdfPage, objects: PageObjects, texts: Indices) -> Indices:
    modes, cores = objects.render_modes[texts], _cores(objects.boxes.take(texts, 0))
    is_in_doubt = modes > _FILL_AND_STROKE
    is_in_doubt |= ~_holds(objects.clips.take(texts, 0), cores)
    # These have an element for each pair of a text and a panel that overlap.
    panels = _panels(objects)
    panel_rows, rows = overlapping(objects.boxes.take(panels, 0), cores)
    panels = panels[panel_rows]
    is_above = panels > texts[rows]
    is_in_doubt |= _may_blend_in(objects, texts, cores, rows[~is_above], panels[~is_above])
    if is_above.any():
        rows, covers = _covering(page, objects, texts, rows[is_above], panels[is_above])
        if len(rows):
            is_in_doubt[rows] |= _is_under_paint(page, objects, cores[rows], covers)
    doubtful: Indices = texts[is_in_doubt]
    return doubtful


def _in_layers_off(page: pdfium.PdfPage, objects: PageObjects, texts: Indices) -> Indices:
    """Where one text of a layer shows, the layer is on."""
    groups = objects.layer_groups(texts)
    distinct, firsts = np.unique(groups, return_index=True)
    tried = texts[firsts[distinct > 0]]
    if not len(tried):
        return tried
    is_shown = [
        _find_ink(page, objects, one).shows_in(objects.boxes[one])[0] for one in tried[:, None]
    ]
    return texts[np.isin(groups, distinct[distinct > 0][~np.array(is_shown)])]


def _covering(
    page: pdfium.PdfPage, objects: PageObjects, texts: Indices, rows: Indices, panels: Indices
) -> tuple[Indices, Indices]:
    """The rows of texts that a later panel may hide, and those panels.

    A scan, or the outlines of letters, may show the very text that lies under it.
    """
    kinds, boxes = objects.kinds[panels], objects.boxes.take(panels, 0)
    is_cover = (kinds != PATH) | (objects.colors[panels, 3] > 255 - _FAINT)
    is_snug = (kinds == PATH) & (_heights(boxes) <= _SNUG * _heights(objects.boxes)[texts[rows]])
    is_cover[is_snug] &= objects.segment_counts(panels[is_snug]) < _FEWEST_SEGMENTS_IN_LETTERS
    areas = (boxes[:, 2] - boxes[:, 0]) * _heights(boxes)
    is_scan = (kinds == IMAGE) & (areas > math.prod(page.get_size()) / 2)
    if is_scan.sum() > _LEAST_UNDER_SCAN * len(texts):
        is_cover &= ~is_scan
    return np.unique(rows[is_cover]), np.unique(panels[is_cover])


def _is_under_paint(
    page: pdfium.PdfPage, objects: PageObjects, cores: Floats, covers: Indices
) -> Mask:
    """Most covers prove clear or clipped when they are drawn alone, which is quick."""
    area, scale = _area_around(page, cores + _MARGIN, _COVER_PIXELS_A_POINT)
    with objects.left_out(np.delete(np.arange(len(objects.kinds)), covers)):
        opacity = render_area(page, area, scale, on_paper=False)[:, :, 3]
    # A small cover may fill no pixel whole.
    is_opaque = opacity > 128
    if not is_opaque.any():
        return np.zeros(len(cores), bool)
    return _Ink(is_opaque, area[0], area[3], scale).shows_in(cores)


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


def _may_blend_in(
    objects: PageObjects, texts: Indices, cores: Floats, rows: Indices, panels: Indices
) -> Mask:
    """Which texts have the color of what is right behind them. `rows` pairs them with `panels`."""
    colors = objects.colors.take(texts, 0)
    is_like_paper = _is_faint(colors, np.full(3, _PAPER))
    is_alike = _is_faint(colors.take(rows, 0), objects.colors.take(panels, 0)[:, :3])
    is_alike &= objects.kinds[panels] == PATH
    if not is_like_paper.any() and not is_alike.any():
        return is_like_paper
    # The last panel that is drawn behind the whole of a text hides the earlier ones.
    is_backdrop = _holds(objects.boxes.take(panels, 0), cores.take(rows, 0))
    backdrops = np.full(len(texts), -1)
    np.maximum.at(backdrops, rows[is_backdrop], panels[is_backdrop])
    is_in_doubt: Mask = colors[:, 3] < _FAINT
    is_in_doubt[is_like_paper] |= _may_be_white(objects, backdrops[is_like_paper])
    is_in_doubt[rows[is_alike & (panels >= backdrops[rows])]] = True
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
    large = objects.is_large.nonzero()[0]
    kinds = objects.kinds[large]
    is_panel = (kinds == IMAGE) | (kinds == SHADING)
    is_path = (kinds == PATH) & (objects.colors[large, 3] > 0)
    is_panel[is_path] = objects.filled(large[is_path])
    panels: Indices = large[is_panel]
    return panels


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


def _area_around(page: pdfium.PdfPage, boxes: Floats, scale: float) -> tuple[Floats, float]:
    """The part of the page that holds the boxes, and its scale, which is less where it is huge."""
    around = np.concatenate((boxes[:, :2].min(axis=0) - 1, boxes[:, 2:].max(axis=0) + 1))
    area = intersect(around, np.array(page.get_bbox()))
    pixels = np.prod(np.maximum(area[2:] - area[:2], 0) + 1)
    return area, min(scale, math.sqrt(_MOST_PIXELS / pixels))


def _find_ink(page: pdfium.PdfPage, objects: PageObjects, texts: Indices) -> _Ink:
    boxes = objects.boxes[texts]
    area, scale = _area_around(page, boxes, _PIXELS_A_POINT)
    near, _ = overlapping(objects.boxes, boxes + _MARGIN)
    with objects.left_out(np.delete(np.arange(len(objects.kinds)), near)):
        drawn = render_area(page, area, scale)
        with objects.left_out(texts):
            without = render_area(page, area, scale)
    changes = np.maximum(drawn, without) - np.minimum(drawn, without)
    # A pixel's four bytes are tested as one number, which is many times faster.
    pixels = (changes >= _LEAST_DRAWN_DIFFERENCE).view(np.uint32)[:, :, 0] > 0
    return _Ink(pixels, area[0], area[3], scale)


def _without_copies(objects: PageObjects, texts: Indices) -> Indices:
    """Where a text is drawn twice, PDFium reads one copy, and the other may show what it hides."""
    boxes, others = objects.boxes[texts], objects.boxes[objects.of_kind(TEXT)]
    rows, columns = overlapping(boxes, others)
    is_same = np.abs(boxes[rows] - others[columns]).max(axis=1) < 1.5
    return texts[np.bincount(rows[is_same], minlength=len(texts)) < 2]
