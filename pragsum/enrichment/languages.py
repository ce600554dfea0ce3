"""Which language each of a file's sentences is in."""

from collections.abc import Sequence

from pragsum.enrichment.glossary import glossary_files
from pragsum.text.language_detection import detect_language

# Fewer words than this, with their names and figures, are too often taken for another language.
_FEWEST_WORDS = 6


def languages_of(sentences: Sequence[str]) -> list[str | None]:
    """The file's language, unless a sentence is clearly in another that has a glossary."""
    shipped = {path.parent.name for path in glossary_files()}
    text = "\n".join(sentences)
    whole = detect_language(text)
    if whole not in shipped and len(text.split(maxsplit=_FEWEST_WORDS)) < _FEWEST_WORDS:
        whole = None
    own = (
        detect_language(sentence) if len(sentence.split()) >= _FEWEST_WORDS else None
        for sentence in sentences
    )
    return [language if language in shipped else whole for language in own]
