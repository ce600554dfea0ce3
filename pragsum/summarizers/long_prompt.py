"""A baseline: the LLM is given the whole report, up to 60,000 words."""

from pragsum.documents.model import Document
from pragsum.llm.summary_writer import SummaryWriter, first_words
from pragsum.llm.verification import check_baseline
from pragsum.profile import Profile
from pragsum.summary import Draft

_MOST_WORDS = 60_000


def summarize(document: Document, profile: Profile, words: int) -> Draft:

    writer = SummaryWriter.open(document, profile, words)
    messages = writer.request([first_words(document.text, _MOST_WORDS)])
    return check_baseline(writer.write(messages, "summary"), writer)
