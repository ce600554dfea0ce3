"""Short, cited summaries of company annual reports."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pragsum.errors import PragsumError

if TYPE_CHECKING:
    from pragsum.api import brief, check, compare, search, statements, summarize, summarize_many
    from pragsum.metrics import score

__all__ = [
    "PragsumError",
    "brief",
    "check",
    "compare",
    "score",
    "search",
    "statements",
    "summarize",
    "summarize_many",
]


# On first use, so that commands that summarize nothing start at once.
def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'pragsum' has no attribute {name!r}")
    return getattr(import_module("pragsum.metrics" if name == "score" else "pragsum.api"), name)
