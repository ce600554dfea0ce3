"""Finding the few places in a report that deserve a close look."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial

from stringzilla import Str

from pragsum.documents.caching import cache_latest
from pragsum.documents.model import Block, Document
from pragsum.languages import language_data
from pragsum.text.folding import fold


class SearchableDocument:
    """A document made ready for substring searches that ignore case and accents.

    The searches run on a copy of one byte a character: its offsets are those of the text, and it
    is several times quicker to make than `str.lower` is.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self.blocks = document.blocks
        self._encoding: str = language_data(document.language, "search")["encoding"]
        self.text, self.starts, fold_text = _joined(document.blocks)
        self.folded = fold_text(self._encoding)

    def find(self, needles: Iterable[str], end: int | None = None) -> list[int]:
        """The offsets at which any needle stands, in order."""
        # This searches several times faster than `bytes.find`, and copies nothing.
        offsets, find = [], Str(self.folded)[:end].find
        for needle in _needles(tuple(needles), self._encoding):
            offset = find(needle)
            while offset >= 0:
                offsets.append(offset)
                offset = find(needle, offset + len(needle))
        return sorted(offsets)

    def holds(self, needles: Iterable[str], start: int = 0, end: int | None = None) -> bool:
        stretch = self.folded[max(0, start) : end]
        return any(map(stretch.__contains__, _needles(tuple(needles), self._encoding)))

    def block_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def page_at(self, offset: int) -> int | None:
        index = self.block_at(offset)
        return self.blocks[index].page_at(offset - self.starts[index])

    def around(self, offset: int, before: int, after: int) -> str:
        return self.text[max(0, offset - before) : offset + after]


searchable = cache_latest(SearchableDocument)


@cache_latest
def _joined(blocks: tuple[Block, ...]) -> tuple[str, list[int], Callable[[str], bytes]]:
    """The same blocks are searched for the company and year, and again once those are known."""
    document = Document(blocks)
    text = document.text
    return text, document.block_starts, cache(partial(_fold, text))


def fold_bytes(text: str, language: str | None) -> bytes:
    """As a `SearchableDocument` in that language folds its text."""
    return _fold(text, language_data(language, "search")["encoding"])


def _fold(text: str, encoding: str) -> bytes:
    return text.encode(encoding, "replace").translate(_folding(encoding))


@lru_cache(256)
def _needles(needles: tuple[str, ...], encoding: str) -> tuple[bytes, ...]:
    return tuple(_fold(needle, encoding) for needle in needles)


@cache
def _folding(encoding: str) -> bytes:
    characters = bytes(range(256)).decode(encoding, "replace").replace("\n", " ").replace("\t", " ")
    return "".join((fold(one) or one)[0] for one in characters).encode(encoding, "replace")
