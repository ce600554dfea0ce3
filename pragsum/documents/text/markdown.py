"""Markdown."""

from pragsum.documents.text.plain import read

__all__ = ["read"]
