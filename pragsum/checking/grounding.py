"""Whether the source has a claim's words, which the model alone does not judge well."""

import re

from pragsum.checking.evidence import Finding
from pragsum.checking.index import SentenceIndex
from pragsum.checking.sources import ParsedSentence
from pragsum.text.folding import fold_keeping_offsets

# How many sentences on either side of one count as the same place.
_REACH = 3
_MOST_PLACES = 5
_LEAST_SHARE = 0.67
# The model reads a shorter claim well, and its few words may be found together by chance.
_FEWEST_WORDS = 5
# A claim of so many words joins several facts, and rewords more of them.
_DENSE_CLAIM = 7
_LEAST_SHARE_IF_DENSE = 0.55
_AND = re.compile(r", | and ")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z][^\W\d_]+")


def unknown_name(finding: Finding, index: SentenceIndex, company: str | None) -> str | None:
    """The fault of a name that the source has nowhere."""
    for name in _names_in(finding, company):
        if not index.has_words(name):
            return f"{name} is not in the report"
    return None


def other_part_of_year(finding: Finding) -> str | None:
    """The fault of a quarter or a half that the nearest sentences don't have."""
    near = finding.with_figures or finding.nearest[:_MOST_PLACES]
    told = {token.tags.get("part") for each in near for token in each.tokens} - {None}
    claimed = {token.tags.get("part") for token in finding.claim.tokens} - {None}
    is_other = told and claimed and (told.isdisjoint(claimed) or not finding.with_figures)
    return "the report has another part of the year" if is_other and claimed - told else None


def _names_in(finding: Finding, company: str | None) -> list[str]:
    """Its capitalized words, other than the company's own name."""
    own = (company or "").lower()
    return [name for name in _NAME.findall(finding.claim.text) if name.lower() not in own]


def place_with_its_words(
    finding: Finding, index: SentenceIndex, company: str | None
) -> ParsedSentence | None:
    """A sentence around which stand all the claim's names and most of its other words.

    Each cause must stand in one sentence, as its words alone may be found anywhere.
    """
    claim = finding.claim
    marker = claim.words.cause.search(fold_keeping_offsets(claim.text))
    words = index.stems(claim.text)
    names = index.stems(" ".join(_names_in(finding, company)))
    causes = (
        [index.stems(each) for each in _AND.split(claim.text[marker.end() :])] if marker else []
    )
    if len(words) + len(finding.matches) < _FEWEST_WORDS:
        return None
    is_dense = len(words) >= _DENSE_CLAIM and not index.is_short
    least = _LEAST_SHARE_IF_DENSE if is_dense else _LEAST_SHARE
    for center in (*finding.with_figures, *finding.nearest[:_MOST_PLACES]):
        at = index.places[center]
        reach = len(index.sentences) if index.is_short else _REACH
        around = index.sentences[max(0, at - reach) : at + reach + 1]
        around = [each for each in around if each.source is not None] + finding.with_figures
        if (
            _share(words, around, index) >= least
            and _share(names, around, index) == 1
            and all(
                any(_share(cause, [each], index) >= _LEAST_SHARE for each in around)
                for cause in causes
            )
        ):
            return center
    return None


def _share(stems: list[str], sentences: list[ParsedSentence], index: SentenceIndex) -> float:
    found = {stem for sentence in sentences for stem in index.shared(stems, sentence)}
    # A short source doesn't show which words are rare.
    weights = {stem: 1.0 if index.is_short else index.weight(stem) for stem in stems}
    missing = sum(weight for stem, weight in weights.items() if stem not in found)
    return 1 - missing / (sum(weights.values()) or 1)
