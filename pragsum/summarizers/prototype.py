"""The paper's extractive method: the chunks nearest to the prototype, in the report's order."""

from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.summarizers.quoting import quote_best, sentences_in
from pragsum.summarizers.spans import passages_from_spans
from pragsum.summary import Passage

# The best chunks are taken up to this multiple of the limit, and the excess is cut from the end:
# among chunks that are about as good, the later ones are the less likely to belong.
_OVERSUPPLY = 1.75


def summarize(document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
    if not profile.preset.is_report:
        ranked = sentences_in(document, profile.retrieve(document))
        return quote_best(document, ranked, profile.preset.length)
    text, chosen, supply = document.text, [], 0
    for start, end in profile.retrieve(document):
        size = len(text[start:end].split())
        if supply >= words and supply + size > _OVERSUPPLY * words:
            break
        chosen.append((start, end))
        supply += size
    return passages_from_spans(document, sorted(chosen), words)
