"""What a page draws: its texts, shapes and pictures, with those inside forms among them."""

from ctypes import byref, c_double, c_float, c_int, c_size_t, c_ulong, c_void_p
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from pragsum.documents.pdf.bindings import Floats, Handle, Indices, Mask, bind, call_each

TEXT = pdfium_c.FPDF_PAGEOBJ_TEXT
PATH = pdfium_c.FPDF_PAGEOBJ_PATH
IMAGE = pdfium_c.FPDF_PAGEOBJ_IMAGE
SHADING = pdfium_c.FPDF_PAGEOBJ_SHADING
_FORM = pdfium_c.FPDF_PAGEOBJ_FORM

_FEWEST_LETTERS = 400
_LETTERS_A_SAMPLE = 7
_FAR_AWAY = 1e5
_UNCLIPPED = (-1e9, -1e9, 1e9, 1e9)
# Boxes are compared in batches of this many pairs, which bounds the memory.
_PAIRS = 1_000_000

_get_page_object = bind(pdfium_c.FPDFPage_GetObject, c_size_t)
_get_form_object = bind(pdfium_c.FPDFFormObj_GetObject, c_size_t)
_count_form_objects = bind(pdfium_c.FPDFFormObj_CountObjects)
_get_type = bind(pdfium_c.FPDFPageObj_GetType)
_get_bounds = bind(pdfium_c.FPDFPageObj_GetBounds)
_get_matrix = bind(pdfium_c.FPDFPageObj_GetMatrix)
_get_fill_color = bind(pdfium_c.FPDFPageObj_GetFillColor)
_get_render_mode = bind(pdfium_c.FPDFTextObj_GetTextRenderMode, c_int, c_void_p)
_get_draw_mode = bind(pdfium_c.FPDFPath_GetDrawMode)
_count_segments = bind(pdfium_c.FPDFPath_CountSegments)
_get_segment = bind(pdfium_c.FPDFPath_GetPathSegment, Handle)
_get_segment_type = bind(pdfium_c.FPDFPathSegment_GetType)
_get_clip = bind(pdfium_c.FPDFPageObj_GetClipPath, Handle)
_count_clip_paths = bind(pdfium_c.FPDFClipPath_CountPaths)
_count_clip_segments = bind(pdfium_c.FPDFClipPath_CountPathSegments)
_get_clip_segment = bind(pdfium_c.FPDFClipPath_GetPathSegment, Handle)
_get_point = bind(pdfium_c.FPDFPathSegment_GetPoint)
_get_image_data = bind(pdfium_c.FPDFImageObj_GetImageDataRaw, c_ulong, c_void_p, c_void_p, c_ulong)
_get_image_size = bind(pdfium_c.FPDFImageObj_GetImagePixelSize)
_transform_object = bind(pdfium_c.FPDFPageObj_Transform, None, c_void_p, *[c_double] * 6)
_set_active = bind(pdfium_c.FPDFPageObj_SetIsActive)


@dataclass(slots=True)
class PageObjects:
    """An array element an object, in the order of drawing.

    Boxes are rows of left, bottom, right and top, in the page's coordinates.
    """

    handles: list[Handle]
    kinds: Indices
    # How a text is painted; -1 for the other kinds.
    render_modes: Indices
    boxes: Floats
    # For a text, the box outside which nothing of it is drawn.
    clips: Floats
    # The red, green, blue and opacity of the fill, from 0 to 255.
    colors: Floats
    # Whether most letters are left out.
    is_sample: bool

    def of_kind(self, kind: int) -> Indices:
        return np.flatnonzero(self.kinds == kind)

    def addresses(self, places: Indices) -> list[int]:
        return [handle.value or 0 for handle in self._at(places)]

    def filled(self, paths: Indices) -> Mask:
        return call_each(_get_draw_mode, self._at(paths), np.int32, 2)[:, 0] > 0

    def segment_counts(self, paths: Indices) -> Indices:
        return np.fromiter(map(_count_segments, self._at(paths)), np.intp)

    def has_several_outlines(self, path: int) -> bool:
        """Whether a path may have a hole, as a frame has."""
        handle = self.handles[path]
        segments = map(_get_segment, repeat(handle), range(1, _count_segments(handle)))
        return pdfium_c.FPDF_SEGMENT_MOVETO in map(_get_segment_type, segments)

    def set_active(self, places: Indices, is_active: bool) -> None:
        """PDFium neither draws an inactive object nor reads its text."""
        for handle in self._at(places):
            _set_active(handle, is_active)

    def remove(self, places: Indices) -> None:
        """Also moves them away, or PDFium would skip a visible copy in their place as a double."""
        self.set_active(places, False)
        for handle in self._at(places):
            _transform_object(handle, 1, 0, 0, 1, _FAR_AWAY, _FAR_AWAY)

    def plain(self, images: Indices) -> Mask:
        """Which images take so few bytes that they may be of one color."""
        stored = np.fromiter(map(_get_image_data, self._at(images), repeat(None), repeat(0)), int)
        pixels = call_each(_get_image_size, self._at(images), np.uint32, 2).prod(axis=1)
        is_plain: Mask = stored < 2000 + 0.02 * pixels
        return is_plain

    def _at(self, places: Indices) -> list[Handle]:
        return list(map(self.handles.__getitem__, places.tolist()))


def read_objects(page: pdfium.PdfPage, *, may_sample: bool) -> PageObjects:
    """Some PDFs draw each letter by itself. A sample of those is enough for a first look."""
    count = pdfium_c.FPDFPage_CountObjects(page)
    addresses = map(_get_page_object, repeat(byref(page.raw.contents)), range(count))
    return _read(list(addresses), may_sample)


def _read(addresses: list[int], may_sample: bool) -> PageObjects:
    # Only a text has a render mode, so one call tells both.
    modes = np.fromiter(map(_get_render_mode, addresses), np.intp, len(addresses))
    is_sample = may_sample and _are_letters(addresses, np.flatnonzero(modes >= 0))
    if is_sample:
        kept = np.flatnonzero((modes < 0) | (np.arange(len(modes)) % _LETTERS_A_SAMPLE == 0))
        addresses, modes = list(map(addresses.__getitem__, kept.tolist())), modes[kept]
    handles = list(map(Handle, addresses))
    kinds = np.full(len(handles), TEXT)
    others = np.flatnonzero(modes < 0)
    kinds[others] = list(map(_get_type, map(handles.__getitem__, others.tolist())))
    boxes = call_each(_get_bounds, handles, np.float32, 4)
    colors = call_each(_get_fill_color, handles, np.uint32, 4)
    clips = np.full((len(handles), 4), _UNCLIPPED)
    objects = PageObjects(handles, kinds, modes, boxes, clips, colors, is_sample)
    _read_clips(objects, np.flatnonzero((kinds == TEXT) | (kinds == _FORM)))
    return _with_forms_opened(objects, may_sample)


def _are_letters(addresses: list[int], texts: Indices) -> bool:
    if len(texts) < _FEWEST_LETTERS:
        return False
    some = [Handle(addresses[place]) for place in texts[:: len(texts) // 32].tolist()]
    boxes = call_each(_get_bounds, some, np.float32, 4)
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).sum(axis=0)
    return bool(widths < 1.2 * heights)


def _with_forms_opened(objects: PageObjects, may_sample: bool) -> PageObjects:
    forms = objects.of_kind(_FORM).tolist()
    if not forms:
        return objects
    parts = [objects, *(_read_form(objects, form, may_sample) for form in forms)]
    # Each form's objects follow the form itself.
    owners = np.repeat(forms, [len(part.handles) for part in parts[1:]])
    order = np.argsort(np.concatenate((np.arange(len(objects.handles)), owners)), kind="stable")
    handles = [handle for part in parts for handle in part.handles]
    return PageObjects(
        list(map(handles.__getitem__, order.tolist())),
        np.concatenate([part.kinds for part in parts])[order],
        np.concatenate([part.render_modes for part in parts])[order],
        np.concatenate([part.boxes for part in parts])[order],
        np.concatenate([part.clips for part in parts])[order],
        np.concatenate([part.colors for part in parts])[order],
        any(part.is_sample for part in parts),
    )


def _read_form(outer: PageObjects, form: int, may_sample: bool) -> PageObjects:
    """A form's objects, with the place, the clip and the color that they take from it."""
    handle = outer.handles[form]
    addresses = map(_get_form_object, repeat(handle), range(_count_form_objects(handle)))
    inner = _read(list(addresses), may_sample)
    [matrix] = call_each(_get_matrix, [handle], np.float32, 6, as_struct=True)
    inner.boxes = _transform(inner.boxes, matrix)
    inner.clips = intersect(_transform(inner.clips, matrix), outer.clips[form])
    # PDFium gives black for a text that sets no color of its own, and so has the form's.
    may_inherit = (inner.kinds == TEXT) & ~inner.colors[:, :3].any(axis=1)
    inner.colors[may_inherit, :3] = outer.colors[form, :3]
    inner.colors[:, 3] *= outer.colors[form, 3] / 255
    return inner


def _transform(boxes: Floats, matrix: Floats) -> Floats:
    corners = boxes[:, [[0, 1], [0, 3], [2, 1], [2, 3]]] @ matrix[:4].reshape(2, 2) + matrix[4:]
    return np.hstack((corners.min(axis=1), corners.max(axis=1)))


def _read_clips(objects: PageObjects, places: Indices) -> None:
    """Few objects have a clip, as PDFium drops a rectangle that holds its object whole."""
    clips = list(map(_get_clip, map(objects.handles.__getitem__, places.tolist())))
    counts = np.fromiter(map(_count_clip_paths, clips), np.intp)
    known: dict[Any, tuple[float, ...]] = {}
    for index in np.flatnonzero(counts > 0).tolist():
        clip, paths = clips[index], range(counts[index])
        # Objects under one clip share its paths.
        key = tuple([_get_clip_segment(clip, path, 0).value for path in paths])
        if key not in known:
            lefts, bottoms, rights, tops = zip(*[_path_box(clip, n) for n in paths], strict=True)
            known[key] = max(lefts), max(bottoms), min(rights), min(tops)
        objects.clips[places[index]] = known[key]


def _path_box(clip: Handle, path: int) -> tuple[float, float, float, float]:
    x, y = c_float(), c_float()
    xs, ys = [], []
    for segment in range(_count_clip_segments(clip, path)):
        _get_point(_get_clip_segment(clip, path, segment), byref(x), byref(y))
        xs.append(x.value)
        ys.append(y.value)
    return (min(xs), min(ys), max(xs), max(ys)) if xs else _UNCLIPPED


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
