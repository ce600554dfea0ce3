"""The whole check of a sentence: its figures by rule, and all its words by an entailment model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import NamedTuple

from pragsum.checking.entailment import ENGLISH_ONLY, EntailmentModel
from pragsum.checking.evidence import Evidence, Finding, Verdict
from pragsum.checking.grounding import names_in, place_with_its_words
from pragsum.checking.premises import premise_text, premises
from pragsum.checking.sources import ParsedSentence
from pragsum.documents.model import Document
from pragsum.figures import read_statements
from pragsum.summary import Passage
from pragsum.text.language_detection import detect_language
from pragsum.text.sentences import split_sentences

_LIKELY = 0.5
# Asked where a rule doubts the claim, and of each further try, as tries add up to a chance hit.
_VERY_LIKELY = 0.8
_SETTLED = 0.9
_FEWEST_WORDS_FOR_A_LANGUAGE = 8
_JOINT = re.compile(r"[,;] (?:and|but|while|whereas|although|though) |; ")
_FEWEST_WORDS_IN_A_PART = 3


class _Reading(NamedTuple):
    is_entailed: bool
    is_contradicted: bool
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
        is_long = len(sentence.split()) >= _FEWEST_WORDS_FOR_A_LANGUAGE
        detected = detect_language(sentence) if is_long else None
        language = detected or language or self.evidence.language
        finding = self.evidence.examine(sentence, language)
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
        if verdict.figures:
            return replace(verdict, caveat=f"only figures were checked, as {reason}")
        return replace(verdict, caveat=f"no check was possible, as {reason}", is_checked=False)

    def _by_model(self, finding: Finding, model: EntailmentModel) -> Verdict:
        index, doubt = self.evidence.index, finding.fault or self._unknown_name(finding)
        reading = self._read(finding, model, _VERY_LIKELY if doubt else _LIKELY)
        if reading.is_entailed or doubt:
            fault = None if reading.is_entailed else doubt
            return self.evidence.verdict(finding, fault, reading.sentences)
        if support := self._support_of_parts(finding, model):
            return self.evidence.verdict(finding, None, support)
        if reading.is_contradicted:
            return self.evidence.verdict(finding, "the report says otherwise", reading.sentences)
        # Of a long source the model saw little, and a reader may have joined what it did not.
        if not index.is_short and (place := place_with_its_words(finding, index, self.company)):
            verdict = self.evidence.verdict(finding, None, [place])
            return replace(
                verdict, caveat="the report has most of the words, but may not mean the same"
            )
        return self.evidence.verdict(finding, "the report does not say so", reading.sentences)

    def _read(
        self, finding: Finding, model: EntailmentModel, least: float, tries: int | None = None
    ) -> _Reading:
        """Tries premises until one entails the claim. Only the first is near enough to deny it."""
        index, first = self.evidence.index, None
        for sentences in islice(premises(finding, index), tries):
            premise = self._opening + premise_text(sentences, finding, index)
            chances = model.chances(premise, finding.claim.text)
            if chances.entailment >= (_VERY_LIKELY if first and not index.is_short else least):
                return _Reading(True, False, sentences)
            if first is None:
                first = _Reading(False, chances.contradiction >= _LIKELY, sentences)
                if chances.contradiction >= _SETTLED:
                    break
        return first or _Reading(False, False, [])

    def _support_of_parts(self, finding: Finding, model: EntailmentModel) -> list[ParsedSentence]:
        """The sources of a sentence that joins several facts, if each is borne out alone."""
        parts = _JOINT.split(finding.claim.text)
        if len(parts) < 2 or min(len(part.split()) for part in parts) < _FEWEST_WORDS_IN_A_PART:
            return []
        support: list[ParsedSentence] = []
        for part in parts:
            own = self.evidence.examine(f"{part[0].upper()}{part[1:].rstrip('.')}.", "en")
            reading = self._read(own, model, _VERY_LIKELY, tries=2)
            if not reading.is_entailed:
                return []
            support += reading.sentences
        return list(dict.fromkeys(support))

    def _unknown_name(self, finding: Finding) -> str | None:
        for name in names_in(finding, self.company):
            if not self.evidence.index.has_words(name):
                return f"{name} is not in the report"
        return None

    @property
    def _opening(self) -> str:
        """Tells the model who "we" are, and when "this year" is."""
        year = f" for {self.fiscal_year}" if self.fiscal_year else ""
        return f"From the annual report of {self.company}{year}: " if self.company else ""


def passages_of(document: Document) -> Iterator[Passage]:
    """Each block, cut where a sentence starts on a new page."""
    for block in document.blocks:
        spans = split_sentences(block.text, document.language) if block.page_turns else []
        turns = [b for (a, _), (b, _) in pairwise(spans) if block.page_at(a) != block.page_at(b)]
        for start, end in pairwise((0, *turns, len(block.text))):
            yield Passage(block.text[start:end], block.page_at(start))
