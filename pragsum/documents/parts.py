"""A long document is read in parts, so that time and memory grow no faster than its size."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from pragsum.documents.model import Content
from pragsum.errors import UnreadableError
from pragsum.runtime.workers import heartbeat

MAX_TEXT_BYTES = 200 * 1000 * 1000
# In characters. The longest annual reports have half as many, and are read whole.
_LONGEST_WHOLE = 8_000_000
_PART_LENGTH = 2_000_000
# Where a part may end, the best first.
_CUTS = ("\n\n", "\r\n\r\n", ".\n", "\n", "\r", ". ", " ")


def check_text_size(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise UnreadableError(
            f"the file has {size / 1e6:,.0f} MB of text, and the limit is "
            f"{MAX_TEXT_BYTES / 1e6:,.0f} MB; split it into smaller files"
        )


def read_in_parts(text: str, read: Callable[[str], Content]) -> Content:
    check_text_size(len(text))
    if len(text) <= _LONGEST_WHOLE:
        return read(text)
    return join_contents([read(part) for part in _parts(text)])


def _parts(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        heartbeat()
        end = start + _PART_LENGTH
        if end < len(text):
            places = ((text.rfind(cut, end - _PART_LENGTH // 2, end), cut) for cut in _CUTS)
            end = next((place + len(cut) for place, cut in places if place >= 0), end)
        yield text[start:end]
        start = end


def join_contents(parts: Sequence[Content]) -> Content:
    """Joins the parts of one document. Page numbers are not adjusted."""
    if len(parts) == 1:
        return parts[0]
    return Content(
        tuple(chain.from_iterable(part.blocks for part in parts)),
        tuple(chain.from_iterable(part.facts for part in parts)),
        tuple(dict.fromkeys(chain.from_iterable(part.furniture for part in parts))),
    )
