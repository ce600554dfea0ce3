"""Caches a result for the latest document or blocks, by identity, as hashing them is slow."""

from collections.abc import Callable
from functools import update_wrapper
from typing import Generic, TypeVar

Source = TypeVar("Source")
Result = TypeVar("Result")


class LatestCache(Generic[Source, Result]):
    def __init__(self, function: Callable[[Source], Result]) -> None:
        self._function = function
        self._latest: tuple[Source, Result] | None = None
        update_wrapper(self, function, updated=())

    def __call__(self, source: Source) -> Result:
        # Another thread may replace it meanwhile.
        held = self._latest
        if held is None or held[0] is not source:
            held = self._latest = source, self._function(source)
        return held[1]

    def remember(self, source: Source, result: Result) -> None:
        """For a caller that has the result already, as a home's record does."""
        self._latest = source, result


def cache_latest(function: Callable[[Source], Result]) -> LatestCache[Source, Result]:
    return LatestCache(function)
