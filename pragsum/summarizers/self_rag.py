"""A baseline after Self-RAG: retrieve, keep what is relevant, write, critique, and write again.

The original is a model trained to emit reflection tokens as it writes each segment. Here any model
is asked the same questions in prompts, retrieval always happens, and the whole text is one segment.
"""

import re

from pragsum.documents.model import Document
from pragsum.llm.messages import Message
from pragsum.llm.query_retrieval import query_of, retrieved_texts
from pragsum.llm.summary_writer import SummaryWriter
from pragsum.llm.verification import check_baseline
from pragsum.profile import Profile
from pragsum.summary import Draft

_CRITIQUE_TOKENS = 300


def summarize(document: Document, profile: Profile, words: int) -> Draft:

    writer = SummaryWriter.open(document, profile, words)
    retrieved, query = retrieved_texts(writer), query_of(writer)
    passages = [each for each in retrieved if _is_relevant(each, query, writer)] or retrieved
    request = writer.request(passages)
    text = writer.write(request, "summary")
    critique = writer.llm.ask(
        writer.render("critique", passages=passages, draft=text),
        purpose="critique",
        max_tokens=min(_CRITIQUE_TOKENS, writer.tokens_for(words // 4)),
        allow_cut_off=True,
    ).text
    if not re.match(r"\W*supported\b", critique, re.IGNORECASE):
        again = (*request, Message("assistant", text), *writer.render("revise", critique=critique))
        text = writer.write(again, "revision")
    return check_baseline(text, writer)


def _is_relevant(passage: str, query: str, writer: SummaryWriter) -> bool:
    messages = writer.render("relevance", passage=passage, query=query)
    reply = writer.llm.ask(
        messages, purpose="relevance", max_tokens=4, allow_cut_off=True, placeholder="yes"
    )
    return not re.match(r"\W*no\b", reply.text, re.IGNORECASE)
