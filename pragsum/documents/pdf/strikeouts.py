"""Takes out text that is struck through, so that an old figure does not join the new one."""

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from pragsum.documents.pdf.bindings import Floats
from pragsum.documents.pdf.characters import NOTHING, SPACE, Characters
from pragsum.documents.pdf.page_objects import PATH, TEXT, PageObjects, overlapping

# In points. The box of a stroked line is twice as high as the line.
_THICKEST_RULE = 3.2
_SHORTEST_RULE = 3.0
# How far a strike may end from the ends of its letters, in heights of the letters.
_OVERHANG = 0.8


def remove_struck_text(page: pdfium.PdfPage, objects: PageObjects, characters: Characters) -> None:
    rules = np.vstack((_rules_through_text(objects), _strikeout_annotations(page)))
    if not len(rules):
        return
    places = np.flatnonzero(~SPACE[characters.codes])
    glyphs = characters.ink_boxes(places)[:, [0, 2, 1, 3]]
    middles = (glyphs[:, 0] + glyphs[:, 2]) / 2
    is_struck = np.zeros(len(characters.codes), bool)
    for left, _, right, height in rules.tolist():
        is_crossed = (middles > left) & (middles < right)
        is_crossed &= (glyphs[:, 1] < height) & (glyphs[:, 3] > height)
        if is_crossed.any() and _is_strike(left, right, height, glyphs[is_crossed]):
            # Stops and commas lie below the line, and go with the letters around them.
            crossed = glyphs[is_crossed]
            is_in_line = (glyphs[:, 3] > crossed[:, 1].min()) & (glyphs[:, 1] < crossed[:, 3].max())
            is_struck[places[(middles > left) & (middles < right) & is_in_line]] = True
    # Unlike spaces, this keeps the struck words' room, so that their line stays in one piece.
    characters.codes[is_struck] = NOTHING


def _is_strike(left: float, right: float, height: float, glyphs: Floats) -> bool:
    """A strike runs through the middle of its letters, and ends with them, unlike a grid line."""
    bottom, top = np.median(glyphs[:, 1]), glyphs[:, 3].max()
    size = top - bottom
    gaps = np.append(np.sort(glyphs[:, 0]), right) - np.append(left, np.sort(glyphs[:, 2]))
    is_filled = max(gaps[0], gaps[-1]) < _OVERHANG * size + 1 and gaps.max() < 2 * size
    return bool(is_filled and 0.2 < (height - bottom) / size < 0.75)


def _rules_through_text(objects: PageObjects) -> Floats:
    """Thin level lines that cross the middle of a text, as boxes of no height."""
    boxes: Floats = objects.boxes[objects.kinds == PATH]
    if not len(boxes):
        return boxes
    widths, heights = (boxes[:, 2:] - boxes[:, :2]).T
    rules: Floats = boxes[
        (heights < _THICKEST_RULE) & (widths > np.maximum(_SHORTEST_RULE, 2 * heights))
    ]
    if not len(rules):
        return rules
    rules[:, 1] = rules[:, 3] = (rules[:, 1] + rules[:, 3]) / 2
    texts = objects.boxes[objects.of_kind(TEXT)]
    texts += np.outer(texts[:, 3] - texts[:, 1], (0, 0.25, 0, -0.2))
    # Most rules lie between lines, which their heights alone show.
    starts, ends = np.sort(texts[:, 1]), np.sort(texts[:, 3])
    rules = rules[np.searchsorted(starts, rules[:, 1]) > np.searchsorted(ends, rules[:, 1])]
    return rules.take(np.unique(overlapping(rules, texts)[0]), axis=0)


def _strikeout_annotations(page: pdfium.PdfPage) -> Floats:
    """The lines that a PDF editor's strikeout tool draws, as boxes of no height."""
    rules = []
    quad = pdfium_c.FS_QUADPOINTSF()
    for index in range(pdfium_c.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium_c.FPDFPage_GetAnnot(page, index)
        if pdfium_c.FPDFAnnot_GetSubtype(annotation) == pdfium_c.FPDF_ANNOT_STRIKEOUT:
            for line in range(pdfium_c.FPDFAnnot_CountAttachmentPoints(annotation)):
                pdfium_c.FPDFAnnot_GetAttachmentPoints(annotation, line, quad)
                xs = quad.x1, quad.x2, quad.x3, quad.x4
                middle = (quad.y1 + quad.y2 + quad.y3 + quad.y4) / 4
                rules.append((min(xs), middle, max(xs), middle))
        pdfium_c.FPDFPage_CloseAnnot(annotation)
    return np.array(rules).reshape(-1, 4)
