"""Which part of a report each block is in: for the summary, statements, brief and search."""

from pragsum.outline.building import outline_of
from pragsum.outline.model import PARTS, STATEMENTS, Entity, Outline, Part, Span
from pragsum.outline.narrative import has_narrative

__all__ = [
    "PARTS", "STATEMENTS", "Entity", "Outline", "Part", "Span", "has_narrative", "outline_of",
]  # fmt: skip
