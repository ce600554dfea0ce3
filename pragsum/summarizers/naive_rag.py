"""A baseline: the LLM is given the chunks nearest to the request for a summary."""

from pragsum.documents.model import Document
from pragsum.llm.naming import variant_name
from pragsum.profile import Profile
from pragsum.summary import Draft


def variant(profile: Profile) -> str:
    return variant_name(profile, ("query",))


def summarize(document: Document, profile: Profile, words: int) -> Draft:
    from pragsum.llm.retrieving import retrieved_texts
    from pragsum.llm.verifying import recorded
    from pragsum.llm.writing import SummaryWriter

    writer = SummaryWriter.open(document, profile, words)
    return recorded(writer.write(writer.request(retrieved_texts(writer)), "summary"), writer)
