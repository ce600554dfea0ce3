"""What one report's risks are about, and another's are not."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pragsum.changes.risks.quoting import title_of
from pragsum.changes.risks.reading import Risks
from pragsum.changes.risks.sections import Paragraph
from pragsum.changes.risks.terms import Hashes, with_pairs

# A subject that the other report only touches on is new, if this one says as much more on it.
_TIMES_MORE = 8
_LEAST_STRENGTH = 4.0
_COMMON_DISCOUNT = 0.5
_MOST_RECURRING = 80
# The stronger a subject, the more its quotation may resemble something in the other report.
_STRENGTHS, _MOST_LIKENESS = (_LEAST_STRENGTH, 10.0), (0.39, 0.6)
# A paragraph's first terms say what it is about.
_HEAD = 6
_LEAST_NEW_IN_HEAD = 0.5


class Limits(NamedTuple):
    """How unlike the other report a quotation must be."""

    most_likeness: float
    # The share of its terms that the other's sections on risks lack.
    least_new: float = 0


_NAMED = Limits(most_likeness=0.5, least_new=0.35)
_UNNAMED = Limits(most_likeness=0.33, least_new=0.6)


class Subject(NamedTuple):
    # How much this report has to say on it that the other has not: how particular it is.
    strength: float
    terms: Hashes
    paragraphs: list[int]
    limits: Limits


def new_subjects(own: Risks, other: Risks) -> list[Subject]:
    """The most particular first."""
    found = [*_recurring(own, other), *_named_once(own, other)]
    return sorted(found, key=lambda subject: -subject.strength)


def _recurring(own: Risks, other: Risks) -> Iterator[Subject]:
    """Words and pairs of words that the risks dwell on, and that the report now uses far more."""
    by_paragraph = [np.unique(with_pairs(paragraph.terms)) for paragraph in own.paragraphs]
    held = np.concatenate(by_paragraph)
    owners = np.repeat(np.arange(len(by_paragraph)), list(map(len, by_paragraph)))
    terms = np.unique(held)
    terms = terms[own.in_sections[terms] >= 2]
    mentions = own.in_sections[terms]
    growth = np.log((own.everywhere[terms] + 1) / (other.everywhere[terms] + 1))
    strengths = np.log2(1 + mentions) * growth * (mentions >= _TIMES_MORE * _as_risks(other, terms))
    strengths[np.isin(terms, own.text.lexicon.common)] *= _COMMON_DISCOUNT
    strengths[np.isin(terms, _company_terms(own, other))] = 0
    for row in np.argsort(-strengths, kind="stable")[:_MOST_RECURRING]:
        if (strength := float(strengths[row])) >= _LEAST_STRENGTH:
            limits = Limits(float(np.interp(strength, _STRENGTHS, _MOST_LIKENESS)))
            yield Subject(strength, terms[[row]], owners[held == terms[row]].tolist(), limits)


def _named_once(own: Risks, other: Risks) -> Iterator[Subject]:
    """A short list of risks names each one only in its title, or in its first words."""
    for index, paragraph in enumerate(own.paragraphs):
        for head, limits in _heads(own, paragraph):
            is_new, is_common = _as_risks(other, head) == 0, np.isin(head, own.text.lexicon.common)
            if not is_new.any() or not is_new[is_common].all():
                continue
            # A risk that most companies list is known by all its synonyms, so one shows it.
            if is_common.any() or is_new.mean() >= _LEAST_NEW_IN_HEAD:
                share = (_as_risks(other, paragraph.terms) == 0).mean()
                strength = _LEAST_STRENGTH * share * (_COMMON_DISCOUNT if is_common.any() else 1)
                yield Subject(
                    strength, head[is_new], [index], _NAMED if is_common.any() else limits
                )


def _heads(own: Risks, paragraph: Paragraph) -> list[tuple[Hashes, Limits]]:
    caption = own.text.terms_in(paragraph.start, paragraph.body_start)
    if title_of(own.text, paragraph) and 0 < len(caption) <= _HEAD:
        return [(caption, _NAMED)]
    # A sentence that stands alone may be a risk of its own, and no caption.
    return [(terms[:_HEAD], _UNNAMED) for terms in (caption, paragraph.terms[len(caption) :])]


def _company_terms(own: Risks, other: Risks) -> Hashes:
    """Those of its names, alone or in pairs. A new name is no new risk."""
    names = " ".join(report.text.document.company or "" for report in (own, other))
    is_name = np.isin(own.text.terms, own.text.lexicon.terms_in(names))
    return with_pairs(own.text.terms)[np.concatenate([is_name, is_name[:-1] | is_name[1:]])]


def _as_risks(report: Risks, terms: Hashes) -> NDArray[np.intp]:
    return report.in_sections[terms] + report.in_passing[terms]
