"""A baseline: the LLM is given the chunks nearest to the request for a summary."""

from pragsum.documents.model import Document
from pragsum.llm.query_retrieval import retrieved_texts
from pragsum.llm.summary_writer import SummaryWriter
from pragsum.llm.verification import check_baseline
from pragsum.profile import Profile
from pragsum.summary import Draft


def summarize(document: Document, profile: Profile, words: int) -> Draft:

    writer = SummaryWriter.open(document, profile, words)
    return check_baseline(writer.write(writer.request(retrieved_texts(writer)), "summary"), writer)
