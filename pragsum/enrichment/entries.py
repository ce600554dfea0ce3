"""The entries of a glossary, and a search's hits among them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Entry:
    """A term's definition or, with no term, a passage. The paper calls it a document."""

    term: str
    text: str
    # The file, or the shipped glossary.
    source: str = ""
    language: str | None = None
    # Names match in any letter case, and abbreviations only as they are written.
    names: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()
    # Patterns for the words around a name, which stands in them as "@".
    needs: str = ""
    unless: str = ""


@dataclass(frozen=True, slots=True)
class Hit:
    """A proposition near one of a sentence's own, and the entry that it comes from."""

    similarity: float
    proposition: str
    entry: Entry
