"""Measures summaries: against references, against their source, and by themselves."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pragsum.metrics.registry import FAMILIES, METRICS

if TYPE_CHECKING:
    from pragsum.metrics.scorer import Score, Scorer, score

__all__ = ["FAMILIES", "METRICS", "Score", "Scorer", "score"]


# Imported on first use, so that the settings and the planner can import the registry cheaply.
def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.scorer"), name)
