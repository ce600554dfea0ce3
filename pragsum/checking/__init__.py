"""The figure check: whether a sentence's figures stand in its sources, and mean the same there."""

from pragsum.checking.evidence import Evidence, Verdict

__all__ = ["Evidence", "Verdict"]
