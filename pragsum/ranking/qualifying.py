"""Adds to the chosen lines the footnotes and headings that qualify their figures."""

from bisect import bisect_left
from collections.abc import Sequence

from pragsum.documents.model import BlockKind, Document
from pragsum.outline.model import NO_LABEL
from pragsum.ranking.lines import Line
from pragsum.ranking.units import Unit


def with_qualifiers(
    document: Document, units: Sequence[Unit], runs: list[list[Line]]
) -> list[list[Line]]:
    """Each stands at its own place in the report's order, in the run before it or after it."""
    chosen = [line for run in runs for line in run]
    quoted = {line.unit.block for line in chosen}
    needed = {line.qualifier: line for line in chosen if line.qualifier is not None}
    runs = [list(run) for run in runs]
    for block in sorted(needed.keys() - quoted):
        line = _line_of(document, units, block, needed[block].unit)
        if block < needed[block].unit.block:
            run = next(run for run in runs if run[-1].unit.block > block)
        else:
            run = next(run for run in reversed(runs) if run[0].unit.block < block)
        run.insert(bisect_left(run, block, key=lambda each: each.unit.block), line)
    return runs


def _line_of(document: Document, units: Sequence[Unit], block: int, qualified: Unit) -> Line:
    text, is_heading = document.blocks[block].text, document.blocks[block].kind == "heading"
    # As a paragraph, a footnote keeps its star, which a list item would show as a bullet.
    kind: BlockKind = "heading" if is_heading else "paragraph"
    unit = Unit(text, kind, block, 0, qualified.section, NO_LABEL, qualified.depth)
    index = min(bisect_left(units, block, key=lambda each: each.block), len(units) - 1)
    return Line(unit, index, "heading" if is_heading else "sentence", len(text.split()), "")
