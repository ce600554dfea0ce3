"""The baseline: the document's first words."""

from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.summarizers.quoting import prose_sentences, quote_best
from pragsum.summarizers.spans import passages_from_spans
from pragsum.summary import Passage


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    if not profile.preset.is_report:
        return quote_best(document, prose_sentences(document), profile.preset.length)
    return passages_from_spans(document, [(0, len(document.text))], words)
