"""What a page draws: its texts, shapes and pictures, with those inside forms among them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import byref, c_double, c_int, c_size_t, c_ulong, c_void_p, create_string_buffer
from dataclasses import dataclass, fields
from itertools import chain, repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from pragsum.documents.pdf.bindings import Floats, Handle, Indices, Mask, bind, call_each

TEXT = pdfium_c.FPDF_PAGEOBJ_TEXT
PATH = pdfium_c.FPDF_PAGEOBJ_PATH
IMAGE = pdfium_c.FPDF_PAGEOBJ_IMAGE
SHADING = pdfium_c.FPDF_PAGEOBJ_SHADING
_FORM = pdfium_c.FPDF_PAGEOBJ_FORM
_STROKE = pdfium_c.FPDF_TEXTRENDERMODE_STROKE

_FEWEST_LETTERS = 400
# In points. A smaller shape can neither hide a letter nor lie behind one.
_SMALLEST_PANEL = 3
_LAYER_MARK = "OC\0".encode("utf-16-le")
_FAR_AWAY = 1e5
_UNCLIPPED = (-1e9, -1e9, 1e9, 1e9)
# Boxes are compared in batches of this many pairs, which bounds the memory.
_PAIRS = 1_000_000

Addresses = NDArray[np.uintp]
# Gives the letters that are enough for a first look, where each is drawn by itself.
Sampler = Callable[[], Addresses]

_get_page_object = bind(pdfium_c.FPDFPage_GetObject, c_size_t)
_get_form_object = bind(pdfium_c.FPDFFormObj_GetObject, c_size_t)
_count_form_objects = bind(pdfium_c.FPDFFormObj_CountObjects)
_get_type = bind(pdfium_c.FPDFPageObj_GetType)
_get_bounds = bind(pdfium_c.FPDFPageObj_GetBounds)
_get_matrix = bind(pdfium_c.FPDFPageObj_GetMatrix)
_get_fill_color = bind(pdfium_c.FPDFPageObj_GetFillColor)
_get_stroke_color = bind(pdfium_c.FPDFPageObj_GetStrokeColor)
_get_render_mode = bind(pdfium_c.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
_get_draw_mode = bind(pdfium_c.FPDFPath_GetDrawMode)
_count_segments = bind(pdfium_c.FPDFPath_CountSegments)
_get_segment = bind(pdfium_c.FPDFPath_GetPathSegment, Handle)
_get_segment_type = bind(pdfium_c.FPDFPathSegment_GetType)
_get_clip = bind(pdfium_c.FPDFPageObj_GetClipPath, c_size_t)
_count_clip_paths = bind(pdfium_c.FPDFClipPath_CountPaths, c_int, c_void_p)
_count_clip_segments = bind(pdfium_c.FPDFClipPath_CountPathSegments)
_get_clip_segment = bind(pdfium_c.FPDFClipPath_GetPathSegment, c_size_t)
_get_point = bind(pdfium_c.FPDFPathSegment_GetPoint)
_count_marks = bind(pdfium_c.FPDFPageObj_CountMarks)
_get_mark = bind(pdfium_c.FPDFPageObj_GetMark, Handle)
_get_mark_name = bind(pdfium_c.FPDFPageObjMark_GetName)
_get_image_data = bind(pdfium_c.FPDFImageObj_GetImageDataRaw, c_ulong, c_void_p, c_void_p, c_ulong)
_get_image_size = bind(pdfium_c.FPDFImageObj_GetImagePixelSize)
_transform_object = bind(pdfium_c.FPDFPageObj_Transform, None, c_void_p, *[c_double] * 6)
_set_active = bind(pdfium_c.FPDFPageObj_SetIsActive)


@dataclass(slots=True)
class PageObjects:
    """An array element an object, in the order of drawing.

    Boxes are rows of left, bottom, right and top, in the page's coordinates.
    """

    addresses: Addresses
    kinds: Indices
    # How a text is painted; -1 for the other kinds.
    render_modes: Indices
    boxes: Floats
    # For a text, the box outside which nothing of it is drawn.
    clips: Floats
    # The red, green, blue and opacity of the fill, or of an outlined text, from 0 to 255.
    colors: Floats
    # The shapes and pictures that are large enough to hold a letter. Other shapes have no color.
    is_large: Mask
    # Whether an object stands for letters around it that are left out.
    is_sampled: Mask
    # The innermost form that holds an object, or 0.
    forms: Addresses

    def of_kind(self, kind: int) -> Indices:
        return np.flatnonzero(self.kinds == kind)

    def filled(self, paths: Indices) -> Mask:
        return call_each(_get_draw_mode, self._at(paths), np.int32, 2)[:, 0] > 0

    def segment_counts(self, paths: Indices) -> Indices:
        return np.fromiter(map(_count_segments, self._at(paths)), np.intp)

    def has_several_outlines(self, path: int) -> bool:
        """Whether a path may have a hole, as a frame has."""
        handle = Handle(int(self.addresses[path]))
        segments = map(_get_segment, repeat(handle), range(1, _count_segments(handle)))
        return pdfium_c.FPDF_SEGMENT_MOVETO in map(_get_segment_type, segments)

    def layer_groups(self, places: Indices) -> Indices:
        """A number that objects share if they are surely in the same layers; 0 if in none.

        PDFium doesn't say which layer a form is in, so each may have its own.
        """
        numbers: dict[tuple[int, ...], int] = {(0,): 0}
        keys = zip(self.forms[places].tolist(), map(_layer_marks, self._at(places)), strict=True)
        found = [numbers.setdefault((form, *marks), len(numbers)) for form, marks in keys]
        return np.array(found, np.intp)

    @contextmanager
    def left_out(self, places: Indices) -> Iterator[None]:
        """Forms stay, for the sake of their other objects."""
        places = places[self.kinds[places] != _FORM]
        self._set_active(places, False)
        yield
        self._set_active(places, True)

    def remove(self, places: Indices) -> None:
        """Also moves them away, or PDFium would skip a visible copy in their place as a double."""
        self._set_active(places, False)
        for handle in self._at(places):
            _transform_object(handle, 1, 0, 0, 1, _FAR_AWAY, _FAR_AWAY)

    def plain(self, images: Indices) -> Mask:
        """Which images take so few bytes that they may be of one color."""
        stored = np.fromiter(map(_get_image_data, self._at(images), repeat(None), repeat(0)), int)
        pixels = call_each(_get_image_size, self._at(images), np.uint32, 2).prod(axis=1)
        is_plain: Mask = stored < 2000 + 0.02 * pixels
        return is_plain

    def _set_active(self, places: Indices, is_active: bool) -> None:
        """PDFium neither draws an inactive object nor reads its text."""
        for handle in self._at(places):
            _set_active(handle, is_active)

    def _at(self, places: Indices) -> list[Any]:
        return _pointers(self.addresses[places])


def _pointers(addresses: Addresses) -> list[Any]:
    return list(map(c_void_p.from_param, addresses.tolist()))


def _layer_marks(pointer: Any) -> Iterator[int]:
    name, length = create_string_buffer(8), c_ulong()
    for mark in map(_get_mark, repeat(pointer), range(_count_marks(pointer))):
        _get_mark_name(mark, name, c_ulong(len(name)), byref(length))
        if name.raw[: length.value] == _LAYER_MARK:
            yield mark.value


def read_objects(page: pdfium.PdfPage, sampler: Sampler | None = None) -> PageObjects:
    count = pdfium_c.FPDFPage_CountObjects(page)
    listed = list(map(_get_page_object, repeat(byref(page.raw.contents)), range(count)))
    return _read(listed, sampler)[0]


def _read(listed: list[int], sampler: Sampler | None) -> tuple[PageObjects, Indices]:
    """Also gives each object's place in the list, or that of the form that holds it."""
    # Only a text has a render mode, so one call tells both.
    modes = np.fromiter(map(_get_render_mode, listed), np.intp, len(listed))
    addresses, places = np.fromiter(listed, np.uintp, len(listed)), np.arange(len(listed))
    if sampler and _are_letters(addresses[modes >= 0]):
        is_wanted = np.fromiter(map(set(sampler().tolist()).__contains__, listed), bool)
        places = places[is_wanted | (modes < 0)]
    objects = _describe(addresses[places], modes[places], is_sample=len(places) < len(listed))
    forms = objects.of_kind(_FORM)
    if not len(forms):
        return objects, places
    inner, owners = _read_forms(objects, forms, sampler)
    # Each form's objects follow the form itself.
    places = np.concatenate((places, places[owners]))
    order = np.argsort(places, kind="stable")
    columns = [(getattr(objects, each.name), getattr(inner, each.name)) for each in fields(inner)]
    return PageObjects(*[np.concatenate(pair).take(order, 0) for pair in columns]), places[order]


def _describe(addresses: Addresses, modes: Indices, *, is_sample: bool) -> PageObjects:
    is_text = modes >= 0
    kinds = np.full(len(modes), TEXT)
    kinds[~is_text] = list(map(_get_type, _pointers(addresses[~is_text])))
    boxes = call_each(_get_bounds, _pointers(addresses), np.float32, 4)
    left, bottom, right, top = boxes.T
    is_large = ~is_text & (np.minimum(right - left, top - bottom) > _SMALLEST_PANEL)
    may_show_text = is_text | (kinds == _FORM)
    colors, colored = np.zeros_like(boxes), (may_show_text | is_large).nonzero()[0]
    colors[colored] = call_each(_get_fill_color, _pointers(addresses[colored]), np.uint32, 4)
    if len(stroked := (modes == _STROKE).nonzero()[0]):
        colors[stroked] = call_each(_get_stroke_color, _pointers(addresses[stroked]), np.uint32, 4)
    clips = _read_clips(addresses, may_show_text.nonzero()[0])
    return PageObjects(
        addresses,
        kinds,
        modes,
        boxes,
        clips,
        colors,
        is_large,
        is_text & is_sample,
        np.zeros_like(addresses),
    )


def _are_letters(texts: Addresses) -> bool:
    if len(texts) < _FEWEST_LETTERS:
        return False
    boxes = call_each(_get_bounds, _pointers(texts[:: len(texts) // 32]), np.float32, 4)
    left, bottom, right, top = boxes.sum(axis=0).tolist()
    return bool(right - left < 1.2 * (top - bottom))


def _read_forms(
    outer: PageObjects, forms: Indices, sampler: Sampler | None
) -> tuple[PageObjects, Indices]:
    """The forms' objects, with the place, clip and color that they inherit; and each one's form."""
    pointers = _pointers(outer.addresses[forms])
    lists = [
        list(map(_get_form_object, repeat(form), range(_count_form_objects(form))))
        for form in pointers
    ]
    inner, places = _read(list(chain.from_iterable(lists)), sampler)
    rows = np.repeat(np.arange(len(forms)), list(map(len, lists)))[places]
    matrices = call_each(_get_matrix, pointers, np.float32, 6, as_struct=True).take(rows, 0)
    owners = forms[rows]
    inner.forms = np.where(inner.forms, inner.forms, outer.addresses[owners])
    inner.boxes = _transform(inner.boxes, matrices)
    inner.clips = intersect(_transform(inner.clips, matrices), outer.clips.take(owners, 0))
    # PDFium gives black for a text that sets no color of its own, and so has the form's.
    red, green, blue, _ = inner.colors.T
    may_inherit = (inner.kinds == TEXT) & (red + green + blue == 0)
    inner.colors[may_inherit, :3] = outer.colors[owners[may_inherit], :3]
    inner.colors[:, 3] *= outer.colors[owners, 3] / 255
    # The color that an outline inherits is not read, so it counts as clear, and stays in doubt.
    inner.colors[may_inherit & (inner.render_modes == _STROKE), 3] = 0
    return inner, owners


def _transform(boxes: Floats, matrices: Floats) -> Floats:
    """Each box by its own matrix, as the upright box around the result."""
    left, bottom, right, top = boxes.T
    a, b, c, d, e, f = matrices.T
    x, y, dx, dy = (left + right) / 2, (bottom + top) / 2, (right - left) / 2, (top - bottom) / 2
    x, y = a * x + c * y + e, b * x + d * y + f
    dx, dy = abs(a) * dx + abs(c) * dy, abs(b) * dx + abs(d) * dy
    return np.array((x - dx, y - dy, x + dx, y + dy)).T


def _read_clips(addresses: Addresses, places: Indices) -> Floats:
    """Few objects have a clip, as PDFium drops a rectangle that holds its object whole."""
    boxes = np.empty((len(addresses), 4))
    boxes[:] = _UNCLIPPED
    clips = list(map(_get_clip, _pointers(addresses[places])))
    counts = list(map(_count_clip_paths, clips))
    if max(counts, default=0) < 1:
        return boxes
    path_counts = np.maximum(counts, 0)
    clipped = path_counts.nonzero()[0]
    owners, paths, starts = _spread(np.array(clips, np.uintp)[clipped], path_counts[clipped])
    # Objects under one clip share its paths, which their first points' addresses tell.
    firsts = np.fromiter(map(_get_clip_segment, _pointers(owners), paths, repeat(0)), np.uintp)
    _, distinct, row_of = np.unique(firsts, return_index=True, return_inverse=True)
    around = _path_boxes(owners[distinct], np.take(paths, distinct)).take(row_of, 0)
    boxes[places[clipped], :2] = np.maximum.reduceat(around[:, :2], starts)
    boxes[places[clipped], 2:] = np.minimum.reduceat(around[:, 2:], starts)
    return boxes


def _path_boxes(clips: Addresses, paths: Indices) -> Floats:
    counts = np.fromiter(map(_count_clip_segments, _pointers(clips), paths.tolist()), np.intp)
    rows, numbers, starts = _spread(np.arange(len(clips)), np.maximum(counts, 1))
    segments = map(_get_clip_segment, _pointers(clips[rows]), paths[rows].tolist(), numbers)
    points = call_each(_get_point, list(map(c_void_p.from_param, segments)), np.float32, 2)
    boxes = np.hstack((np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)))
    boxes[counts < 1] = _UNCLIPPED
    return boxes


def _spread(items: NDArray[Any], counts: Indices) -> tuple[NDArray[Any], list[int], Indices]:
    """Each item once for each of its parts, the parts' numbers, and where each item starts."""
    starts = counts.cumsum() - counts
    return items.repeat(counts), (np.arange(counts.sum()) - starts.repeat(counts)).tolist(), starts


def intersect(boxes: Floats, others: Floats) -> Floats:
    """Where two boxes don't meet, the result's left is past its right, or its bottom its top."""
    lower = np.maximum(boxes[..., :2], others[..., :2])
    return np.concatenate((lower, np.minimum(boxes[..., 2:], others[..., 2:])), axis=-1)


def overlapping(boxes: Floats, others: Floats) -> tuple[Indices, Indices]:
    """Each pair of a box and another that meet, as two arrays of their rows, in order."""
    if not len(boxes) or not len(others):
        return np.empty(0, np.intp), np.empty(0, np.intp)
    found = []
    left, bottom, right, top = others.T.astype(np.float32, order="C")
    step = max(1, _PAIRS // len(others))
    for start in range(0, len(boxes), step):
        batch = boxes[start : start + step].T.astype(np.float32, order="C")[:, :, None]
        meets = (batch[0] < right) & (batch[2] > left) & (batch[1] < top) & (batch[3] > bottom)
        found.append(np.flatnonzero(meets) + start * len(others))
    return np.divmod(np.concatenate(found), len(others))
