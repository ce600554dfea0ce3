"""A long document is read in parts, so that time and memory grow no faster than its size."""

from collections.abc import Sequence
from itertools import chain

from pragsum.documents.model import Content


def join_contents(parts: Sequence[Content]) -> Content:
    """For formats without pages."""
    if len(parts) == 1:
        return parts[0]
    return Content(
        tuple(chain.from_iterable(part.blocks for part in parts)),
        tuple(chain.from_iterable(part.facts for part in parts)),
        tuple(dict.fromkeys(chain.from_iterable(part.furniture for part in parts))),
    )
