"""The four ways to chunk that the retrieval study compares, and its cleaning."""

import re
from collections.abc import Sequence

import numpy as np

from pragsum.retrieval.chunking import CHUNK_MINIMUM, Span, split_text
from pragsum.retrieval.embedders import Embedder
from pragsum.text.sentences import split_sentences

# Semantic chunks end at this share of the breaks between sentences: where the meaning moves most.
_BREAK_SHARE = 0.05
_NEEDLESS = re.compile(r"[^A-Za-z0-9\s.,;:!?%$'()-]")


def chunk(text: str, strategy: str, size: int, language: str | None, model: Embedder) -> list[str]:
    """Only `recursive` and `fixed` go by `size`, and only `semantic` asks the model."""
    if strategy == "recursive":
        spans = split_text(text, size)
    elif strategy == "fixed":
        spans = _joined([(at, min(at + size, len(text))) for at in range(0, len(text), size)])
    elif strategy == "sentence":
        spans = _joined(split_sentences(text, language))
    elif strategy == "semantic":
        spans = _by_meaning(text, _joined(split_sentences(text, language)), model)
    else:
        raise ValueError(f"There is no chunking strategy {strategy!r}.")
    return [text[start:end] for start, end in spans]


def clean(text: str) -> str:
    """Drops all that is not ASCII, and punctuation that prose can do without."""
    return " ".join(_NEEDLESS.sub("", text).split())


def _joined(spans: Sequence[Span]) -> list[Span]:
    """A span under the minimum joins the next, or at the end the one before."""
    joined: list[Span] = []
    for start, end in spans:
        if joined and joined[-1][1] - joined[-1][0] < CHUNK_MINIMUM:
            start = joined.pop()[0]
        joined.append((start, end))
    if len(joined) > 1 and joined[-1][1] - joined[-1][0] < CHUNK_MINIMUM:
        joined[-2:] = [(joined[-2][0], joined[-1][1])]
    return joined


def _by_meaning(text: str, sentences: list[Span], model: Embedder) -> list[Span]:
    if len(sentences) < 2:
        return sentences
    vectors = model.embed([text[start:end] for start, end in sentences])
    likeness = (vectors[:-1] * vectors[1:]).sum(axis=1)
    breaks = (np.flatnonzero(likeness < np.quantile(likeness, _BREAK_SHARE)) + 1).tolist()
    return [
        (sentences[first][0], sentences[after - 1][1])
        for first, after in zip([0, *breaks], [*breaks, len(sentences)], strict=True)
    ]
