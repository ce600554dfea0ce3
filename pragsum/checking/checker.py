"""The whole check of a sentence: its figures by rule, and all its words by an entailment model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from pragsum.checking.entailment import ENGLISH_ONLY, EntailmentModel
from pragsum.checking.evidence import Evidence, Finding, Verdict
from pragsum.checking.grounding import other_part_of_year, place_with_its_words, unknown_name
from pragsum.checking.premises import claim_text, premise_text, premises
from pragsum.checking.sources import ParsedSentence
from pragsum.documents.model import Document
from pragsum.figures import read_statements
from pragsum.languages import known_languages
from pragsum.summary import Passage
from pragsum.text.language_detection import detect_language
from pragsum.text.sentences import split_sentences

# The model's chances of entailment. One synonym can move it from 0.99 to 0.1, so a claim that it
# neither confirms nor denies is left open, and fails only below `_POSSIBLE`.
_POSSIBLE = 0.05
_LIKELY = 0.5
# Asked where a rule doubts the claim, and of each further try, as tries add up to a chance hit.
_VERY_LIKELY = 0.75
# Its chances of contradiction: from which a claim is denied, and from which no more is tried.
_DENIED = 0.35
_SETTLED = 0.9
_FEWEST_WORDS_FOR_A_LANGUAGE = 8
_JOINT = re.compile(r"[,;] (?:and|but|while|whereas|although|though) |; ")
_FEWEST_WORDS_IN_A_PART = 3
_LEFT_OPEN = "the report comes close, but may not mean the same"


class _Reading(NamedTuple):
    result: Literal["entailed", "possible", "open", "denied"]
    sentences: list[ParsedSentence]


@dataclass(frozen=True)
class Checker:
    evidence: Evidence
    # The model, or why there is none.
    model: EntailmentModel | str
    company: str | None = None
    fiscal_year: int | None = None

    @classmethod
    def of(
        cls,
        document: Document,
        texts: list[str],
        model: EntailmentModel | str,
        is_report: bool = True,
    ) -> "Checker":
        """Checks against these texts from a document, and against a report's statements."""
        statements = read_statements(document) if is_report else None
        evidence = Evidence(texts, document.language, None, document.fiscal_year, statements)
        is_annual = is_report and document.is_annual
        return cls(evidence, model, document.company if is_annual else None, document.fiscal_year)

    def check(self, sentence: str, language: str | None = None) -> Verdict:
        """`language` is that of the text around the sentence, where it is not the source's."""
        language = _language_of(sentence, language or self.evidence.language)
        finding = self.evidence.examine(sentence, language)
        for quoted in finding.nearest:
            if quoted.text == finding.claim.text:
                return self.evidence.verdict(finding, None, [quoted])
        if {language, self.evidence.language} - {"en", None}:
            return self._by_figures(finding, ENGLISH_ONLY)
        if isinstance(self.model, str):
            return self._by_figures(finding, self.model)
        for fault in finding.faults:
            if fault.is_sure:
                return self.evidence.verdict(finding, fault.message)
        return self._by_model(finding, self.model)

    def _by_figures(self, finding: Finding, reason: str) -> Verdict:
        verdict = self.evidence.by_rules(finding)
        if verdict.fault:
            return verdict
        extent = "only figures were checked" if verdict.figures else "no check was possible"
        return replace(verdict, caveat=f"{extent}, as {reason}", is_checked=False)

    def _by_model(self, finding: Finding, model: EntailmentModel) -> Verdict:
        index = self.evidence.index
        doubt = (
            finding.fault
            or unknown_name(finding, index, self.company)
            or other_part_of_year(finding)
        )
        reading = self._read(finding, model, _VERY_LIKELY if doubt else _LIKELY)
        verdict = self.evidence.verdict(finding, None, reading.sentences)
        if reading.result == "entailed":
            return verdict
        if doubt:
            return replace(verdict, fault=doubt)
        if support := self._support_of_parts(finding, model):
            return self.evidence.verdict(finding, None, support)
        if reading.result == "denied":
            return replace(verdict, fault="the report says otherwise")
        if reading.result == "possible" and index.has_most(finding.terms, reading.sentences):
            return replace(verdict, caveat=_LEFT_OPEN)
        if place := place_with_its_words(finding, index, self.company):
            return replace(self.evidence.verdict(finding, None, [place]), caveat=_LEFT_OPEN)
        return replace(verdict, fault="the report does not say so")

    def _read(
        self, finding: Finding, model: EntailmentModel, least: float, tries: int | None = None
    ) -> _Reading:
        """Tries premises until one entails the claim."""
        index, reading = self.evidence.index, _Reading("open", [])
        for number, sentences in enumerate(islice(premises(finding, index), tries)):
            premise = self._opening(finding) + premise_text(sentences, finding, index)
            entailment, contradiction = model.chances(premise, claim_text(finding, premise))
            # In a long source, a later premise may be about something else.
            is_near = number == 0 or index.is_short
            if entailment >= (least if is_near else _VERY_LIKELY) and contradiction < _DENIED:
                return _Reading("entailed", sentences)
            if is_near and contradiction >= _SETTLED:
                return _Reading("denied", sentences)
            # A few sentences of a long source may lack a part of the claim, and so seem to deny it.
            if index.is_short and contradiction >= _DENIED:
                reading = _Reading("denied", sentences)
            elif entailment >= (_POSSIBLE if is_near else _LIKELY) and contradiction < _DENIED:
                reading = _Reading("possible", sentences)
            elif number == 0:
                reading = _Reading("open", sentences)
        return reading

    def _support_of_parts(self, finding: Finding, model: EntailmentModel) -> list[ParsedSentence]:
        """The sources of a sentence that joins several facts, if each is borne out alone."""
        parts = _JOINT.split(finding.claim.text)
        if len(parts) < 2 or min(len(part.split()) for part in parts) < _FEWEST_WORDS_IN_A_PART:
            return []
        support: list[ParsedSentence] = []
        for part in parts:
            own = self.evidence.examine(f"{part[0].upper()}{part[1:].rstrip('.')}.", "en")
            reading = self._read(own, model, _VERY_LIKELY, tries=2)
            if reading.result != "entailed":
                return []
            support += reading.sentences
        return list(dict.fromkeys(support))

    def _opening(self, finding: Finding) -> str:
        """Tells the model who "we" are, and when "this year" is."""
        year = f" for {self.fiscal_year}" if self.fiscal_year else ""
        has_day = any(each.quantity.kind == "day" for each in finding.matches)
        if has_day and (end := self.evidence.period_end):
            year = f" for the year ended {end.day} {end:%B %Y}"
        return f"From the annual report of {self.company}{year}: " if self.company else ""


def _language_of(sentence: str, surrounding: str | None) -> str | None:
    """A short sentence is easily taken for a related language, but seldom if it is English."""
    detected = detect_language(sentence)
    is_long = len(sentence.split()) >= _FEWEST_WORDS_FOR_A_LANGUAGE
    is_reliable = is_long or (surrounding == "en" and detected in known_languages())
    return detected if detected and is_reliable else surrounding


def passages_of(document: Document) -> Iterator[Passage]:
    """Each block, cut where a sentence starts on a new page."""
    for block in document.blocks:
        spans = split_sentences(block.text, document.language) if block.page_turns else []
        turns = [b for (a, _), (b, _) in pairwise(spans) if block.page_at(a) != block.page_at(b)]
        for start, end in pairwise((0, *turns, len(block.text))):
            yield Passage(block.text[start:end], block.page_at(start))
