"""Retrieval by a query in words, as plain RAG does it, where ours goes by the prototype."""

from pragsum.llm.writing import Writer
from pragsum.profile import Profile
from pragsum.retrieval.chunking import Span, split_text
from pragsum.retrieval.search import rank


def query_of(writer: Writer) -> str:
    return writer.render("query")[-1].content


def nearest_chunks(writer: Writer, count: int) -> list[Span]:
    """By the starter's embedder, so that nothing a home has learned helps. The best come first."""
    profile, text, embedder = writer.llm.profile, writer.document.text, Profile().embedder
    spans = split_text(text, profile.chunk_size, profile.chunk_minimum)
    vectors = embedder.embed([query_of(writer), *(text[start:end] for start, end in spans)])
    return [spans[row] for row in rank(vectors[1:], vectors[0])[:count]]


def retrieved_texts(writer: Writer) -> list[str]:
    text = writer.document.text
    return [text[start:end] for start, end in nearest_chunks(writer, writer.llm.profile.top_k)]
