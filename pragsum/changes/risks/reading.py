"""All that a comparison needs to know of one report's risks."""

from dataclasses import dataclass

import numpy as np

from pragsum.changes.risks.sections import Paragraph, has_risk_factors, risk_paragraphs, risk_words
from pragsum.changes.risks.terms import Counts, Hashes, Text, with_pairs
from pragsum.documents.model import Document
from pragsum.documents.search import searchable
from pragsum.outline import outline_of

# In characters, on each side of a word for risk.
_AROUND = 150
# In terms. A text is sought in every stretch of a few such steps.
_STEP, _STEPS = 30, 3


@dataclass(frozen=True, slots=True)
class Risks:
    text: Text
    paragraphs: list[Paragraph]
    everywhere: Counts
    in_sections: Counts
    # Near a word for risk in any other part, as a risk may have moved there.
    in_passing: Counts
    # Whether they are set out as a Form 10-K's are.
    are_factors: bool

    def kept_wording(self, terms: Hashes) -> float:
        """The share of the pairs in another report's terms that these risks have too."""
        pairs = with_pairs(terms)[len(terms) :]
        return float((self.in_sections[pairs] > 0).mean()) if len(pairs) else 1.0

    def likeness(self, terms: Hashes) -> float:
        """The most that one stretch of the report has of these terms, rare ones counting more."""
        distinct = np.unique(terms)
        if not len(distinct):
            return 1.0
        steps = len(self.text.terms) // _STEP + 1
        weights = np.log(2 + steps / (self.everywhere[distinct] + 4))
        places = np.flatnonzero(np.isin(self.text.terms, distinct))
        has = np.zeros((len(distinct), steps + _STEPS), bool)
        for step in range(_STEPS):
            has[distinct.searchsorted(self.text.terms[places]), places // _STEP + step] = True
        return float((weights @ has).max() / weights.sum())


def read_risks(document: Document) -> Risks:
    text = Text(document)
    are_factors = has_risk_factors(document)
    paragraphs = risk_paragraphs(text, are_factors)
    return Risks(
        text,
        paragraphs,
        Counts([text.terms]),
        Counts(paragraph.terms for paragraph in paragraphs),
        Counts(text.terms_in(*stretch) for stretch in _other_mentions(document, paragraphs)),
        are_factors,
    )


def _other_mentions(document: Document, paragraphs: list[Paragraph]) -> list[list[int]]:
    report, outline = searchable(document), outline_of(document)
    is_passed_over = np.zeros(len(report.text), bool)
    for paragraph in paragraphs:
        is_passed_over[paragraph.start : paragraph.end] = True
    for span in outline.spans_of("audit_report", "appended"):
        is_passed_over[report.starts[span.start] : report.starts[span.end]] = True
    stretches: list[list[int]] = []
    for offset in report.find(risk_words(document.language).data["needles"]):
        if is_passed_over[offset]:
            continue
        if stretches and offset - _AROUND < stretches[-1][1]:
            stretches[-1][1] = offset + _AROUND
        else:
            stretches.append([max(0, offset - _AROUND), offset + _AROUND])
    return stretches
