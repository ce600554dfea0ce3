"""ROUGE-1, -2 and -L as Google's rouge-score gives them, but for text in any script."""

import unicodedata
from collections.abc import Sequence

import regex
from rapidfuzz.distance import LCSseq

from pragsum.metrics.overlap import BIGRAMS, UNIGRAMS, NumberedReferences, Overlap

# Scripts without spaces between words are compared character by character.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = r"[\p{L}\p{N}]"
_SPACED = rf"[{_LETTER}--[{_UNSPACED}]]"
_WORD = regex.compile(rf"(?V1){_SPACED}[{_SPACED}\p{{M}}]*|{_LETTER}\p{{M}}*")
# Greek drops its accents in capitals.
_GREEK_ACCENTS = regex.compile(r"(?<=\p{Greek})\p{M}+")


class Rouge:
    """F1 against the best reference for each metric, with no stemming."""

    def __init__(self, references: Sequence[str]) -> None:
        self._references = NumberedReferences(list(map(tokenize, references)), (UNIGRAMS, BIGRAMS))

    def score(self, summary: str) -> list[float]:
        references = self._references
        ours = references.number(tokenize(summary))
        subsequences = [
            Overlap.from_counts(LCSseq.similarity(ours, theirs), len(ours), len(theirs))
            for theirs in references.sequences
        ]
        grams = [references.gram_overlaps(ours, gaps) for gaps in (UNIGRAMS, BIGRAMS)]
        return [max((o.f1 for o in overlaps), default=0.0) for overlaps in (*grams, subsequences)]


def tokenize(text: str) -> list[str]:
    words = []
    for run in text.lower().split():
        if run.isascii() and run.isalnum():
            words.append(run)
        else:
            # Twice, as either step can undo the other: Unicode's compatibility caseless match.
            folded = _decompose(_decompose(run).casefold()).casefold()
            words += _WORD.findall(_GREEK_ACCENTS.sub("", folded))
    return words


def _decompose(text: str) -> str:
    return unicodedata.normalize("NFKD", text)
