"""A risk is new if its subject is, and the other report says nothing like it anywhere.

New wording alone is not enough, as companies rewrite the same risks from time to time.
"""

from itertools import islice

import numpy as np

from pragsum.changes.risks.quoting import RiskQuote, quote_risk
from pragsum.changes.risks.reading import Risks
from pragsum.changes.risks.sections import Paragraph
from pragsum.changes.risks.subjects import FULL_STRENGTH, Subject, new_subjects
from pragsum.changes.risks.terms import with_pairs

_MOST_SUBJECTS = 150
# In terms: about a sentence.
_OPENING = 20
# Of the paragraphs on a subject, as many are tried for a quotation.
_MOST_TRIES = 8
_MOST_KEPT_IN_A_QUOTE = 0.5


def risks_only_in(own: Risks, other: Risks) -> list[RiskQuote]:
    """The most particular first, and each once, however many paragraphs it has."""
    subjects = new_subjects(own, other)[:_MOST_SUBJECTS]
    recurring = [term for one in subjects if len(one.paragraphs) > 1 for term in one.terms]
    quotes: list[RiskQuote] = []
    reported: set[int] = set()
    used: set[Paragraph] = set()
    for subject in subjects:
        left = [one for index in subject.paragraphs if (one := own.paragraphs[index]) not in used]
        if 2 * len(left) <= len(subject.paragraphs):
            continue
        if found := _quote(own, other, subject, left):
            paragraph, quote = found
            touched = set(np.intersect1d(recurring, with_pairs(quote.terms)).tolist())
            if 2 * len(touched & reported) < len(touched) or not touched:
                quotes.append(quote)
                reported |= touched
                used |= {paragraph, *(one for one in left if _is_about(one, subject))}
    return quotes


def _quote(
    own: Risks, other: Risks, subject: Subject, paragraphs: list[Paragraph]
) -> tuple[Paragraph, RiskQuote] | None:
    # One that opens with the subject is best, and of those one that has a caption.
    ranked = sorted(
        paragraphs, key=lambda one: (not _opens_with(one, subject), one.start == one.body_start)
    )
    most_kept = subject.limits.most_kept_wording
    fresh = (one for one in ranked if other.kept_wording(one.terms) <= most_kept)
    for paragraph in islice(fresh, _MOST_TRIES):
        quote = quote_risk(own.text, paragraph, subject.terms)
        if (
            quote
            and _is_unlike(quote, paragraph, subject, other)
            and not _is_retold(quote, subject, own, other)
        ):
            return paragraph, quote
    return None


def _opens_with(paragraph: Paragraph, subject: Subject) -> bool:
    return bool(np.isin(subject.terms, with_pairs(paragraph.terms[:_OPENING])).any())


def _is_about(paragraph: Paragraph, subject: Subject) -> bool:
    """And does not just mention the subject among others."""
    mentions = np.isin(with_pairs(paragraph.terms), subject.terms).sum()
    return mentions > 1 or _opens_with(paragraph, subject)


def _is_unlike(quote: RiskQuote, paragraph: Paragraph, subject: Subject, other: Risks) -> bool:
    # A caption is in general words, so it is judged with the text under it.
    terms = paragraph.terms[: len(quote.terms) + _OPENING] if quote.is_caption else quote.terms
    return (
        (quote.is_caption or not subject.is_caption)
        and other.kept_wording(quote.terms) <= _MOST_KEPT_IN_A_QUOTE
        and (other.in_sections[terms] == 0).sum() >= subject.limits.least_new * len(terms)
        and other.likeness(terms) < subject.limits.most_likeness
    )


def _is_retold(quote: RiskQuote, subject: Subject, own: Risks, other: Risks) -> bool:
    """A short list has one entry on competition, say, however a new design words it."""
    if own.are_factors or subject.strength >= FULL_STRENGTH:
        return False
    common = np.intersect1d(quote.terms[:_OPENING], own.text.lexicon.common)
    return bool(other.in_sections[common].any())
