"""A report's summaries and references, each sentence with its place in the report."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec

from pragsum.metrics.extraction import SourceIndex
from pragsum.metrics.words import tokenize
from pragsum.text.line_wrapping import split_unwrapped

# Raise it when a page's content changes, and homes make theirs anew.
CODE_VERSION = "1"

# Text alone; or a sentence, the source's words at which its match starts and ends, and the
# percentage of its words that stand there.
Piece = str | tuple[str, int, int, int]


@dataclass(frozen=True)
class Texts:
    source: str
    language: str | None
    # Each with its method, or its file's path.
    summaries: Sequence[tuple[str, str]]
    references: Sequence[tuple[str, str]]


def pack_page(texts: Texts) -> bytes:
    words = tokenize(texts.source)
    index = SourceIndex(words)

    def placed(named: Sequence[tuple[str, str]]) -> list[dict[str, object]]:
        return [
            {
                "name": name,
                "words": len(text.split()),
                "pieces": list(_pieces(text, texts.language, index, len(words))),
            }
            for name, text in named
        ]

    page = {
        "length": len(words),
        "summaries": placed(texts.summaries),
        "references": placed(texts.references),
    }
    return zlib.compress(msgspec.json.encode(page))


def _pieces(given: str, language: str | None, index: SourceIndex, length: int) -> Iterator[Piece]:
    # Once its lines are trimmed, a text differs from its sentences only in the breaks it was
    # wrapped at.
    text = "\n".join(line.strip() for line in given.strip().splitlines())
    flat, done = text.replace("\n", " "), 0
    for match in index.matches(split_unwrapped(text, language)):
        if (at := flat.find(match.sentence, done)) < 0:
            continue
        if at > done:
            yield text[done:at]
        start = round(match.position * max(0, length - match.words))
        yield match.sentence, start, min(length, start + match.words), round(100 * match.strength)
        done = at + len(match.sentence)
    yield text[done:]
