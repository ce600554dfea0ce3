"""A report's summaries and references, each sentence with its place in the report."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import msgspec

from pragsum.metrics.extraction import SourceIndex
from pragsum.metrics.words import tokenize
from pragsum.rendering.figures import figure_rows
from pragsum.rendering.outline import WARNING_TITLES
from pragsum.summary import Figure, Passage, RedFlag
from pragsum.text.line_wrapping import split_unwrapped

# Raise it when a page's content changes, and homes make theirs anew.
CODE_VERSION = "2"

# Text alone; or a sentence, the source's words at which its match starts and ends, and the
# percentage of its words that stand there; or the `place` that a passage is cited to.
Piece = str | tuple[str, int, int, int] | dict[str, str]


@dataclass(frozen=True)
class Texts:
    source: str
    language: str | None
    # Each with its method, or its file's path.
    summaries: Sequence[tuple[str, str]]
    references: Sequence[tuple[str, str]]
    # By method, for the summaries that have any.
    passages: Mapping[str, Sequence[Passage]] = field(default_factory=dict)
    figures: Mapping[str, Figure | None] = field(default_factory=dict)
    warnings: Sequence[RedFlag] = ()


def pack_page(texts: Texts) -> bytes:
    words = tokenize(texts.source)
    index = SourceIndex(words)

    def placed(name: str, text: str, passages: Sequence[Passage] = ()) -> dict[str, object]:
        pieces: list[Piece] = []
        for passage in passages or [Passage(text)]:
            if passages:
                pieces.append({"place": _place(passage.section, passage.page)})
            pieces += _pieces(passage.text, texts.language, index, len(words))
        headings = [
            line
            for passage in passages
            for line, kind in zip(passage.text.split("\n"), passage.kinds, strict=False)
            if kind == "heading"
        ]
        return {"name": name, "words": len(text.split()), "pieces": pieces, "headings": headings}

    page = {
        "length": len(words),
        "summaries": [
            placed(name, text, texts.passages.get(name, ())) for name, text in texts.summaries
        ],
        "references": [placed(name, text) for name, text in texts.references],
        "figures": figure_rows(texts.figures) if any(texts.figures.values()) else (),
        "warnings": [
            (_place(WARNING_TITLES[warning.kind], warning.page), warning.text or "")
            for warning in texts.warnings
        ],
    }
    return zlib.compress(msgspec.json.encode(page))


def _place(title: str | None, page: int | None) -> str:
    return " · ".join(filter(None, (title, f"page {page}" if page else None)))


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
