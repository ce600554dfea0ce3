"""A baseline: the LLM is given the whole report, up to 60,000 words."""

from pragsum.documents.model import Document
from pragsum.llm.method_names import variant_name
from pragsum.profile import Profile
from pragsum.summary import Draft

_MOST_WORDS = 60_000


def variant(profile: Profile) -> str:
    return variant_name(profile, ())


def summarize(document: Document, profile: Profile, words: int) -> Draft:
    from pragsum.llm.summary_writer import SummaryWriter, first_words
    from pragsum.llm.verification import recorded

    writer = SummaryWriter.open(document, profile, words)
    messages = writer.request([first_words(document.text, _MOST_WORDS)])
    return recorded(writer.write(messages, "summary"), writer)
