"""The baseline: the report's first words."""

from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.summarizers.spans import passages_from_spans
from pragsum.summary import Passage


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    return passages_from_spans(document, [(0, len(document.text))], words)
