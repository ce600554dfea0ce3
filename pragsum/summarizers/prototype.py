"""The paper's extractive method: the chunks nearest to the prototype, in the report's order."""

from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.summarizers.spans import passages_from_spans
from pragsum.summary import Passage


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    return passages_from_spans(document, profile.retrieve(document), words)
