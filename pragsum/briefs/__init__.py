"""The brief: one cited page on a report, with its warnings, its figures and five topics."""

from typing import TYPE_CHECKING, Any

from pragsum.briefs.model import Brief

if TYPE_CHECKING:
    from pragsum.briefs.making import make_brief

__all__ = ["Brief", "make_brief"]


# On first use, so that a file is being read meanwhile.
def __getattr__(name: str) -> Any:
    if name != "make_brief":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from pragsum.briefs.making import make_brief

    return make_brief
