"""Sentences that read as the whole company's, but are about a part of it or another matter."""

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.model import Document
from pragsum.outline.model import PARTS, Part
from pragsum.topics.cues import CUES
from pragsum.topics.reading import Reading
from pragsum.topics.terms import read_terms
from pragsum.topics.ties import states_figure

_GROUP_FIGURES = ("revenue", "operating_profit", "pretax_profit", "net_profit")
# In characters. A longer section has lost the heading that ends it.
_LONGEST_SEGMENT_SECTION = 20_000


def hides_segment(reading: Reading) -> NDArray[np.bool_]:
    """It stands under a heading on segments, and names neither a segment nor the group."""
    blocks = _segment_blocks(reading.document)
    is_under = np.array([unit.block in blocks for unit in reading.units])
    figures = [states_figure(reading.amounts, reading.figures.get(f)) for f in _GROUP_FIGURES]
    # A segment that it names only in passing may be another.
    says_whose = reading.terms.opening_cues[:, CUES.index("segment")] + np.sum(figures, axis=0) > 0
    is_hidden: NDArray[np.bool_] = is_under & ~says_whose
    return is_hidden


def tells_cash_flow(reading: Reading) -> NDArray[np.bool_]:
    """An account of cash flow names the profit and many causes, but doesn't explain the result."""
    has = reading.terms.has
    names = has("cash_flow") > has("revenue")
    goes_on = np.roll(names, 1) & reading.goes_on & (has("profit", "loss") == 0)
    tells: NDArray[np.bool_] = names | goes_on
    return tells


def is_in(reading: Reading, *parts: Part) -> NDArray[np.bool_]:
    return np.isin(reading.parts, [PARTS.index(part) for part in parts])


def _segment_blocks(document: Document) -> set[int]:
    """Each heading's section reaches to the next heading of its level or above."""
    headings = {i: b for i, b in enumerate(document.blocks) if b.kind == "heading" and b.level}
    terms = read_terms([block.text for block in headings.values()] or [""], document.language)
    on_segments = terms.has("segment") > terms.has("whole_company", "revenue", "profit")
    blocks = set()
    for (start, heading), is_segment in zip(headings.items(), on_segments, strict=False):
        room = _LONGEST_SEGMENT_SECTION * is_segment
        for index in range(start + 1, len(document.blocks)):
            if room <= 0 or (index in headings and headings[index].level <= heading.level):
                break
            blocks.add(index)
            room -= len(document.blocks[index].text)
    return blocks
