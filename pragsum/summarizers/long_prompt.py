"""A baseline: the LLM is given the whole report, up to 60,000 words."""

from pragsum.documents.model import Document
from pragsum.llm.naming import variant_name
from pragsum.profile import Profile
from pragsum.summary import Draft

_MOST_WORDS = 60_000


def variant(profile: Profile) -> str:
    return variant_name(profile, ())


def summarize(document: Document, profile: Profile, words: int) -> Draft:
    from pragsum.llm.verifying import recorded
    from pragsum.llm.writing import SummaryWriter, first_words

    writer = SummaryWriter.open(document, profile, words)
    messages = writer.request([first_words(document.text, _MOST_WORDS)])
    return recorded(writer.write(messages, "summary"), writer)
