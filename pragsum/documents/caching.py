"""Caches a function's result for the latest document, by identity, as hashing one is slow."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from pragsum.documents.model import Document

Result = TypeVar("Result")


def cache_latest(function: Callable[[Document], Result]) -> Callable[[Document], Result]:
    latest: tuple[Document, Result] | None = None

    @wraps(function)
    def cached(document: Document) -> Result:
        nonlocal latest
        # Another thread may replace it meanwhile.
        held = latest
        if held is None or held[0] is not document:
            held = latest = document, function(document)
        return held[1]

    return cached
