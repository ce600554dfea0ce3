"""Caches a result for the latest document or blocks, by identity, as hashing them is slow."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

Source = TypeVar("Source")
Result = TypeVar("Result")


def cache_latest(function: Callable[[Source], Result]) -> Callable[[Source], Result]:
    latest: tuple[Source, Result] | None = None

    @wraps(function)
    def cached(document: Source) -> Result:
        nonlocal latest
        # Another thread may replace it meanwhile.
        held = latest
        if held is None or held[0] is not document:
            held = latest = document, function(document)
        return held[1]

    return cached
