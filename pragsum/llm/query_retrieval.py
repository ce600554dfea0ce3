"""Retrieval by a query in words, as plain RAG does it, where ours goes by the prototype."""

from pragsum.llm.summary_writer import SummaryWriter
from pragsum.profile import Profile
from pragsum.retrieval.chunking import Span, split_text
from pragsum.retrieval.search import rank


def query_of(writer: SummaryWriter) -> str:
    return writer.render("query")[-1].content


def nearest_chunks(writer: SummaryWriter, count: int) -> list[Span]:
    """By the starter's embedder, so that nothing a home has learned helps. The best come first."""
    profile, text, embedder = writer.llm.profile, writer.document.text, Profile().embedder
    spans = split_text(text, profile.settings.chunks.size, profile.settings.chunks.minimum)
    [query] = embedder.embed_queries([query_of(writer)])
    vectors = embedder.embed([text[start:end] for start, end in spans])
    return [spans[row] for row in rank(vectors, query)[:count]]


def retrieved_texts(writer: SummaryWriter) -> list[str]:
    text, count = writer.document.text, writer.llm.profile.settings.retrieval.top_k
    return [text[start:end] for start, end in nearest_chunks(writer, count)]
