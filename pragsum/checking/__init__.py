"""Checks sentences against a source: figures by rule, and words by an entailment model."""

from pragsum.checking.evidence import Evidence, Verdict

__all__ = ["Evidence", "Verdict"]
