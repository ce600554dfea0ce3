"""Exact words, for search: a static embedder blurs names, and reads all numbers alike."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pragsum.text.folding import ASCII_FOLDING, fold_forms

# A longer run is cut into several words, in a query as in a report.
_LONGEST = 64
_WORD = re.compile(rf"[^\W_]{{1,{_LONGEST}}}")
# Postgres keeps 256 positions for a word, and a megabyte for all the words of one value.
_MOST_CHUNKS = 255
_MOST_BYTES = 250_000


def words_of(text: str) -> list[str]:
    """Letters and digits, whatever their case and accents."""
    # Without this, "Acme™" would read "acmetm".
    return _WORD.findall(fold_forms(text.replace("™", " ")))


def holds_phrase(words: Sequence[str], phrase: Sequence[str]) -> bool:
    return f" {' '.join(phrase)} " in f" {' '.join(words)} "


def word_lists(chunks: Sequence[str]) -> list[tuple[int, str]]:
    """For each run of chunks: its first, and which of them hold each word, as a `tsvector`."""
    return [(run.start, _word_list(chunks[run.start : run.stop])) for run in _runs(chunks)]


def _runs(chunks: Sequence[str]) -> Iterator[range]:
    first = size = 0
    for position, chunk in enumerate(chunks):
        if position - first == _MOST_CHUNKS or size > _MOST_BYTES:
            yield range(first, position)
            first, size = position, 0
        size += len(chunk.encode())
    if chunks:
        yield range(first, len(chunks))


def _word_list(chunks: Sequence[str]) -> str:
    tokens = defaultdict(list)
    for place, chunk in zip(map(str, range(1, len(chunks) + 1)), chunks, strict=True):
        for token in set(chunk.encode().translate(ASCII_FOLDING).split()):
            tokens[token].append(place)
    # Each distinct token is read once. Postgres sorts a word's places, and drops repeats.
    places: dict[str, list[str]] = defaultdict(list)
    for token, held in tokens.items():
        is_word = token.isalnum() and len(token) <= _LONGEST
        for word in [token.decode()] if is_word else words_of(token.decode()):
            places[word] += held
    return " ".join([f"'{word}':{','.join(held)}" for word, held in places.items()])
