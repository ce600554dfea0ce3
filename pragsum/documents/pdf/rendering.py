"""A page, or a part of it, as pixels."""

import math
from contextlib import closing

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from pragsum.documents.pdf.bindings import Floats

Image = NDArray[np.uint8]


def render(page: pdfium.PdfPage, scale: float, most_pixels: int) -> tuple[Image, float]:
    """The page in gray, and its pixels a point, which are fewer than asked where it is huge."""
    width, height = page.get_size()
    # Tesseract takes no side longer than 32,767 pixels.
    scale = min(scale, math.sqrt(most_pixels / max(1, width * height)), 3e4 / max(1, width, height))
    with closing(page.render(scale, grayscale=True, draw_annots=False)) as bitmap:
        return np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width), scale


def render_area(
    page: pdfium.PdfPage, area: Floats, scale: float, *, on_paper: bool = True
) -> Image:
    """A box of the page, upright in its coordinates, as blue, green, red and opacity."""
    layout = pdfium_c.FPDFBitmap_BGRx if on_paper else pdfium_c.FPDFBitmap_BGRA
    left, bottom, right, top = area.tolist()
    width, height = (max(1, math.ceil(side * scale)) for side in (right - left, top - bottom))
    page_left, page_bottom, page_right, page_top = page.get_bbox()
    with closing(pdfium.PdfBitmap.new_native(width, height, layout)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255 * on_paper), 0, 0, width, height)
        pdfium_c.FPDF_RenderPageBitmap(
            bitmap,
            page,
            round((page_left - left) * scale),
            round((top - page_top) * scale),
            round((page_right - page_left) * scale),
            round((page_top - page_bottom) * scale),
            -page.get_rotation() // 90 % 4,
            0,
        )
        return np.array(bitmap.to_numpy())
