"""Whether one place in the source has a claim's words, where the model can't confirm the claim."""

import re

from pragsum.checking.evidence import Finding
from pragsum.checking.index import SentenceIndex
from pragsum.checking.sources import ParsedSentence
from pragsum.text.folding import fold_keeping_offsets

# How many sentences on either side of one count as the same place.
_REACH = 3
_MOST_PLACES = 5
_LEAST_SHARE = 0.65
# The model reads a shorter claim well, and its few words may be found together by chance.
_FEWEST_WORDS = 5
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z][^\W\d_]+")


def names_in(finding: Finding, company: str | None) -> list[str]:
    """Its capitalized words, other than the company's own name."""
    own = (company or "").lower()
    return [name for name in _NAME.findall(finding.claim.text) if name.lower() not in own]


def place_with_its_words(
    finding: Finding, index: SentenceIndex, company: str | None
) -> ParsedSentence | None:
    """A sentence around which stand all the claim's names and most of its other words.

    A cause must stand in one sentence, as its words alone may be found anywhere.
    """
    claim = finding.claim
    marker = claim.words.cause.search(fold_keeping_offsets(claim.text))
    words = _stems(claim.text, index)
    names = _stems(" ".join(names_in(finding, company)), index)
    cause = _stems(claim.text[marker.end() :], index) if marker else []
    if len(words) + len(finding.matches) < _FEWEST_WORDS:
        return None
    for center in (*finding.with_figures, *finding.nearest[:_MOST_PLACES]):
        at = index.places[center]
        around = index.sentences[max(0, at - _REACH) : at + _REACH + 1]
        around = [each for each in around if each.source is not None] + finding.with_figures
        if (
            _share(words, around, index) >= _LEAST_SHARE
            and _share(names, around, index) == 1
            and any(_share(cause, [each], index) >= _LEAST_SHARE for each in around)
        ):
            return center
    return None


def _stems(text: str, index: SentenceIndex) -> list[str]:
    return [term for term in index.terms(text) if " " not in term]


def _share(stems: list[str], sentences: list[ParsedSentence], index: SentenceIndex) -> float:
    found = {stem for sentence in sentences for stem in index.shared(stems, sentence)}
    missing = sum(index.weight(stem) for stem in stems if stem not in found)
    return 1 - missing / (sum(map(index.weight, stems)) or 1)
