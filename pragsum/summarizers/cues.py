"""What a sentence's wording shows, by the `cues` table of its language."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.model import Document
from pragsum.languages import language_data
from pragsum.ranking.cues import cues_of
from pragsum.summarizers.quoting import Sentence, prose_sentences
from pragsum.text.folding import fold_words

Flags = NDArray[np.bool_]
_TITLE_NUMBER = re.compile(r"(?:[\d.]+|[ivx]+\.)?\s*")
_EARLY_WORDS = 5


@cache
def cue(language: str | None, key: str, before: str = r"(?<!\w)") -> re.Pattern[str]:
    """The pattern of a language's list of cues, to match against text in lower case."""
    phrases = "|".join(language_data(language, "cues")[key])
    return re.compile(rf"{before}(?:{phrases})(?:(?<=\W)|\b)")


def has_cue(sentences: Sequence[Sentence], language: str | None, key: str) -> Flags:
    # A search skips ahead to a pattern's first character, which is faster than looking behind.
    starts, holds = cue(language, key).match, cue(language, key, before=r"\W").search
    texts = (sentence.text.lower() for sentence in sentences)
    return np.array([bool(starts(text) or holds(text)) for text in texts], bool)


def depends_on_previous(sentences: Sequence[Sentence], language: str | None) -> Flags:
    """For each sentence, whether it needs the one before it. The first never does."""
    return np.array([n > 0 and _needs_previous(each, language) for n, each in enumerate(sentences)])


def _needs_previous(sentence: Sentence, language: str | None) -> bool:
    """Whether it needs the sentence before it, as one that starts with "He" or "However" does."""
    opening = " ".join(sentence.text.lower().split(maxsplit=_EARLY_WORDS)[:_EARLY_WORDS])
    if cue(language, "pronouns").search(opening):
        return True
    first = cues_of(language).connective.match(fold_words(opening))
    return first is not None and first[0].split()[0] != "this"


def title_of(document: Document, heading: int) -> str:
    """A heading's text, in lower case and without its number."""
    title = document.blocks[heading].text.lower().rstrip(":. ") if heading >= 0 else ""
    return _TITLE_NUMBER.sub("", title, count=1)


def body_sentences(document: Document) -> list[Sentence]:
    """The prose without its lists of references, thanks and links."""
    sentences = prose_sentences(document)
    is_back_matter = cue(document.language, "back_matter").fullmatch
    headings = {sentence.heading for sentence in sentences}
    back = {heading for heading in headings if is_back_matter(title_of(document, heading))}
    return [sentence for sentence in sentences if sentence.heading not in back] or sentences
