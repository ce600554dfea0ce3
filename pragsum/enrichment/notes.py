"""With no LLM, a definition is added to the sentence as a short note."""

import re
from collections.abc import Sequence

from pragsum.enrichment.entries import Entry
from pragsum.enrichment.patterns import patterns_of
from pragsum.text.sentences import sentences_of

_MOST_WORDS = 40


def note_of(entry: Entry) -> str:
    """A definition's first sentence, less an opening such as "The term is". A passage is whole."""
    text = entry.text
    if entry.term:
        [first, *_] = sentences_of(text, entry.language or "en")
        before, after = (patterns_of("en")[key] for key in ("before_term", "after_term"))
        opening = rf"{before}?{re.escape(entry.term)}s?(?: \([^)]*\))?,? {after}"
        text = re.sub(f"^{opening}", "", first, flags=re.IGNORECASE)
    words = text.rstrip(".").split()
    return " ".join(words[:_MOST_WORDS]) + "…" * (len(words) > _MOST_WORDS)


def with_notes(sentence: str, found: Sequence[tuple[str, Entry]]) -> str:
    """`found` has each entry's name as the sentence writes it, or "" where it doesn't."""
    notes = [
        f"{name}: {note_of(entry)}" if (name := written or entry.term) else note_of(entry)
        for written, entry in found
    ]
    return f"{sentence} [{'; '.join(notes)}]" if notes else sentence
