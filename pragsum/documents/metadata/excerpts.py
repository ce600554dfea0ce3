"""The parts of a report that name its company and year. Their size bounds the cost."""

from collections.abc import Iterator
from dataclasses import dataclass

from pragsum.documents.model import Content, Document
from pragsum.documents.search import SearchableDocument

_TITLE_PAGE = 300
_COVER = 2500
_FURNITURE_LINES = 12
_SHORT_LINE = 130
_SAMPLE = 16_000
_MOST_CUES_READ = 12


@dataclass(frozen=True, slots=True)
class Excerpts:
    """Each text has a block a line."""

    search: SearchableDocument
    whole: str
    title_page: str
    cover: str
    furniture: str
    # Even samples of the headings and other short lines, and of the running text.
    lines: str
    prose: str


def take_excerpts(content: Content, language: str | None) -> Excerpts:
    search = SearchableDocument(Document(content.blocks, language))
    whole = search.text
    texts = [block.text for block in content.blocks if block.kind != "table_row"]
    return Excerpts(
        search=search,
        whole=whole,
        title_page=whole[:_TITLE_PAGE],
        cover=whole[:_COVER],
        furniture="\n".join([line[:_SHORT_LINE] for line in content.furniture[:_FURNITURE_LINES]]),
        lines=_sample([text for text in texts if len(text) <= _SHORT_LINE]),
        prose=_sample([text for text in texts if len(text) > _SHORT_LINE]),
    )


def ends_of(cue: str, text: str) -> Iterator[int]:
    """Where a cue's first few occurrences end."""
    position = 0
    for _ in range(_MOST_CUES_READ):
        if (start := text.find(cue, position)) < 0:
            return
        yield (position := start + len(cue))


def evenly(offsets: list[int], most: int) -> list[int]:
    return offsets[:: 1 + len(offsets) // most]


def _sample(texts: list[str]) -> str:
    step = 1 + sum(map(len, texts)) // _SAMPLE
    return "\n".join(texts[::step])[: 2 * _SAMPLE]
