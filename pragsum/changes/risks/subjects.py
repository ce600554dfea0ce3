"""What one report's risks are about, and another's are not."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pragsum.changes.risks.quoting import title_of
from pragsum.changes.risks.reading import Risks
from pragsum.changes.risks.terms import Counts, Hashes, with_pairs
from pragsum.text.sentences import is_finished

# A subject that the other report only touches on is new, if this one says as much more on it.
_TIMES_MORE = 8
_LEAST_STRENGTH = 4.0
_COMMON_DISCOUNT, _REWORDING_DISCOUNT = 0.5, 0.6
_MOST_RECURRING = 80
# A subject in a caption counts as if it were mentioned so many more times.
_CAPTION_BONUS = 2
# From this strength on, a subject needs the least help from its quotation.
FULL_STRENGTH = 10.0
# A paragraph's first terms say what it is about.
_HEAD = 6
_LEAST_NEW_IN_HEAD = 0.5


class Limits(NamedTuple):
    """How unlike the other report a quotation and its paragraph must be."""

    most_likeness: float
    # The share of the quotation's terms that the other's sections on risks lack.
    least_new: float
    # A new name or fact in one of the other report's paragraphs makes no new risk.
    most_kept_wording: float = 0.35


_WEAK, _STRONG = Limits(0.35, 0.25, 0.19), Limits(0.6, 0)
_NAMED, _UNNAMED, _A_FACTOR = Limits(0.5, 0.35), Limits(0.33, 0.6), Limits(0.33, 0.17, 0.18)


class Subject(NamedTuple):
    # How much this report has to say on it that the other has not: how particular it is.
    strength: float
    terms: Hashes
    paragraphs: list[int]
    limits: Limits
    # Whether only its paragraph's caption may be quoted.
    is_caption: bool = False


def new_subjects(own: Risks, other: Risks) -> list[Subject]:
    """The most particular first."""
    found = [*_recurring(own, other), *_named_once(own, other), *_risk_factors(own, other)]
    return sorted(found, key=lambda subject: -subject.strength)


def _recurring(own: Risks, other: Risks) -> Iterator[Subject]:
    """Words and pairs of words that the risks dwell on, and that the report now uses far more."""
    by_paragraph = [np.unique(with_pairs(paragraph.terms)) for paragraph in own.paragraphs]
    held = np.concatenate(by_paragraph)
    owners = np.repeat(np.arange(len(by_paragraph)), list(map(len, by_paragraph)))
    terms = np.unique(held)
    terms = terms[own.in_sections[terms] >= 2]
    captions = Counts(own.text.terms_in(one.start, one.body_start) for one in own.paragraphs)
    mentions = own.in_sections[terms] + _CAPTION_BONUS * (captions[terms] > 0)
    growth = np.log((own.everywhere[terms] + 1) / (other.everywhere[terms] + 1))
    strengths = np.log2(1 + mentions) * growth * (mentions >= _TIMES_MORE * _as_risks(other, terms))
    strengths[np.isin(terms, own.text.lexicon.common)] *= _COMMON_DISCOUNT
    strengths[np.isin(terms, _pairs_of_known_words(own, other))] *= _REWORDING_DISCOUNT
    strengths[np.isin(terms, _seemingly_new(own, other))] = 0
    for row in np.argsort(-strengths, kind="stable")[:_MOST_RECURRING]:
        if (strength := float(strengths[row])) >= _LEAST_STRENGTH:
            strong = min(1, (strength - _LEAST_STRENGTH) / (FULL_STRENGTH - _LEAST_STRENGTH))
            limits = Limits(*(a + strong * (b - a) for a, b in zip(_WEAK, _STRONG, strict=True)))
            yield Subject(strength, terms[[row]], owners[held == terms[row]].tolist(), limits)


def _named_once(own: Risks, other: Risks) -> Iterator[Subject]:
    """A short list of risks names each one only in its title, or in its first words."""
    for index, paragraph in enumerate(own.paragraphs):
        head, limits = own.text.terms_in(paragraph.start, paragraph.body_start), _NAMED
        if not (title_of(own.text, paragraph) and 0 < len(head) <= _HEAD):
            head, limits = paragraph.terms[:_HEAD], _UNNAMED
        is_new, is_common = _as_risks(other, head) == 0, np.isin(head, own.text.lexicon.common)
        if not is_new.any() or not is_new[is_common].all():
            continue
        strength = _LEAST_STRENGTH * (_as_risks(other, paragraph.terms) == 0).mean()
        # A risk that most companies list is known by all its synonyms, so one of them shows it.
        if is_common.any():
            yield Subject(strength * _COMMON_DISCOUNT, head[is_new], [index], _NAMED)
        elif is_new.mean() >= _LEAST_NEW_IN_HEAD:
            yield Subject(strength, head[is_new], [index], limits)


def _risk_factors(own: Risks, other: Risks) -> Iterator[Subject]:
    """A sentence that stands over its own paragraph, as in a Form 10-K, all in new wording."""
    for index, paragraph in enumerate(own.paragraphs if own.are_factors else ()):
        caption = own.text.text[paragraph.start : paragraph.body_start].strip()
        if not is_finished(caption) or caption.startswith("•"):
            continue
        if other.kept_wording(paragraph.terms) <= _A_FACTOR.most_kept_wording:
            strength = _LEAST_STRENGTH * (other.in_sections[paragraph.terms] == 0).mean()
            yield Subject(strength, paragraph.terms[:1], [index], _A_FACTOR, is_caption=True)


def _pairs_of_known_words(own: Risks, other: Risks) -> Hashes:
    """A new pair of two words that the other's risks have is often just a new turn of phrase."""
    terms = np.concatenate([paragraph.terms for paragraph in own.paragraphs])
    is_known = other.in_sections[terms] > 0
    return with_pairs(terms)[len(terms) :][is_known[:-1] & is_known[1:]]


def _seemingly_new(own: Risks, other: Risks) -> Hashes:
    """The company's names, and the other report's words as they are without their ligatures."""
    names = " ".join(report.text.document.company or "" for report in (own, other))
    is_one = np.isin(own.text.terms, np.append(own.text.lexicon.terms_in(names), other.text.pieces))
    has_one = np.concatenate([is_one, is_one[:-1] | is_one[1:]])
    seemingly_new: Hashes = with_pairs(own.text.terms)[has_one]
    return seemingly_new


def _as_risks(report: Risks, terms: Hashes) -> NDArray[np.intp]:
    return report.in_sections[terms] + report.in_passing[terms]
