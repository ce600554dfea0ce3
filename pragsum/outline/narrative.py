"""Whether a file tells of the year in words."""

from pragsum.documents.model import Document
from pragsum.outline.building import outline_of
from pragsum.outline.letters import prose_length
from pragsum.outline.model import Part
from pragsum.outline.patterns import patterns_of
from pragsum.text.folding import fold_words

# In characters of prose.
_SHORTEST_NARRATIVE = 1_500
_NARRATIVE: tuple[Part, ...] = ("letter", "highlights", "business", "review", "outlook", "other")


def has_narrative(document: Document) -> bool:
    """Whether the file has a letter or a review, and doesn't just refer to one elsewhere."""
    outline = outline_of(document)
    if outline.has_letter:
        return True
    if sum(prose_length(document, s) for s in outline.spans_of("review")) >= _SHORTEST_NARRATIVE:
        return True
    referral = patterns_of(document.language).referral
    review = (document.blocks[index].text for index in outline.blocks_of("review"))
    if any(referral.search(fold_words(text)) for text in review):
        return False
    prose = sum(prose_length(document, span) for span in outline.spans_of(*_NARRATIVE))
    return prose >= min(_SHORTEST_NARRATIVE, len(document.text) / 3)
