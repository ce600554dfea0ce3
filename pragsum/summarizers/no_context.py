"""A baseline: the LLM is told the company and the year, and sees none of the report."""

from pragsum.documents.model import Document
from pragsum.llm.summary_writer import SummaryWriter
from pragsum.llm.verification import check_baseline
from pragsum.profile import Profile
from pragsum.summary import Draft


def summarize(document: Document, profile: Profile, words: int) -> Draft:

    writer = SummaryWriter.open(document, profile, words)
    return check_baseline(writer.write(writer.request([]), "summary"), writer)
