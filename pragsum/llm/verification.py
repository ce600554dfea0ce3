"""Puts what a model wrote through the check, and gives each sentence its page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from rapidfuzz.fuzz import token_set_ratio

from pragsum.checking import Verdict
from pragsum.checking.checker import Checker, passages_of
from pragsum.checking.entailment import find_model
from pragsum.checking.model import outcome_of
from pragsum.documents.model import Document
from pragsum.errors import UnreadableError
from pragsum.languages import known_languages, language_data
from pragsum.llm.examples import BLANK
from pragsum.llm.messages import UnusableReplyError
from pragsum.llm.reply_text import (
    finished_text,
    is_refusal,
    is_repeat,
    plain_paragraphs,
    unfinished_sentence,
)
from pragsum.llm.runs import current_run
from pragsum.llm.summary_writer import SummaryWriter
from pragsum.ranking.judgments import leans_on_previous
from pragsum.summary import Claim, Draft, Passage
from pragsum.text.folding import fold_keeping_offsets, fold_words
from pragsum.text.language_detection import detect_language
from pragsum.text.sentences import sentences_of

# Where no model can read it, a sentence needs this share of its words in the passages.
_LEAST_GROUNDING = 0.25
_FEWEST_WORDS_FOR_A_LANGUAGE = 8
# How alike a corrected sentence must be to the first, of 100.
_LEAST_LIKENESS = 40
_LONGEST_GREETING = 8
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*\w")
_NAME = re.compile(r"(?<=[\w,] )[^\W\d_]{3,}")


@dataclass
class Sources:
    writer: SummaryWriter
    passages: Sequence[Passage]
    checker: Checker = field(init=False)
    # Names that the examples have, and the report has not.
    example_names: set[str] = field(init=False)

    def __post_init__(self) -> None:
        document, shown = self.writer.document, " ".join(self.writer.examples)
        profile = self.writer.llm.profile
        # A dry run's text is a placeholder, which is not worth fetching a model for.
        name = profile.settings.check.model if current_run().estimate is None else ""
        model, _ = find_model(name, profile.home, document.language)
        self.checker = Checker.of(
            document, [each.text for each in self.passages], model, profile.preset.is_report
        )
        names = {word for word in _NAME.findall(shown) if word.istitle()}
        if language_data(document.language, "prose")["capitalizes_nouns"]:
            names = set()
        own = fold_keeping_offsets(document.text) if names else ""
        self.example_names = {n for n in names if own and fold_keeping_offsets(n) not in own}

    def check(self, sentence: str) -> Verdict:
        """Declarations and greetings are fixed formulas, which need no support in the passages."""
        is_formula = self._is_formula(sentence)
        checker = replace(self.checker, model="it is a formula") if is_formula else self.checker
        verdict = checker.check(sentence)
        fault = self._other_fault(sentence, verdict) or verdict.fault
        is_unproven = not (is_formula or verdict.is_checked or verdict.figures)
        if not fault and is_unproven and verdict.grounding < _LEAST_GROUNDING:
            fault = "no passage supports it"
        return replace(verdict, fault=fault)

    def cite(self, claim: Claim, verdict: Verdict) -> Claim:
        """A claim that stays says so if the check left something open."""
        if (outcome := outcome_of(verdict)) in ("unconfirmed", "unchecked"):
            claim = replace(claim, outcome=outcome, fault=verdict.caveat)
        return replace(claim, page=verdict.page_in(self.passages), support=verdict.support)

    def passage_of(self, verdict: Verdict) -> Passage | None:
        return None if verdict.source is None else self.passages[verdict.source]

    def _other_fault(self, sentence: str, verdict: Verdict) -> str | None:
        if BLANK in sentence or self.example_names.intersection(re.findall(r"\w+", sentence)):
            return "it is taken from an example"
        if self._is_in_wrong_language(sentence, verdict):
            return "it is in the wrong language"
        for address in _ADDRESS.findall(sentence):
            if not any(address in passage.text for passage in self.passages):
                return f"{address} is not in the report"
        return None

    def _is_in_wrong_language(self, sentence: str, verdict: Verdict) -> bool:
        language = self.writer.document.language
        if not language or len(sentence.split()) < _FEWEST_WORDS_FOR_A_LANGUAGE:
            return False
        is_quoted = sentence.rstrip(".") in (verdict.support or "")
        return not is_quoted and detect_language(sentence) in set(known_languages()) - {language}

    def _is_formula(self, sentence: str) -> bool:
        style = self.writer.llm.profile.settings.abstractive.style
        is_greeting = len(sentence.split()) <= _LONGEST_GREETING and not sentence.endswith(".")
        return style == "declaration" or (style == "letter" and is_greeting)


def verify_summary(text: str, sources: Sources) -> Draft:
    """A sentence that fails is dropped, unless it passes when it is asked for again."""
    writer = sources.writer
    claims: list[Claim] = []
    kept: list[tuple[int, Claim, Passage | None]] = []
    seen: set[str] = set()
    paragraphs = plain_paragraphs(text, writer.document.language)
    unfinished = unfinished_sentence(paragraphs, writer.document.language)
    for paragraph, sentence in _sentences(paragraphs, writer.document):
        if sum(len(claim.text.split()) for _, claim, _ in kept) >= writer.words:
            break
        if sentence in seen or is_repeat(sentence, [claim.text for _, claim, _ in kept]):
            continue
        seen.add(sentence)
        if claims and claims[-1].outcome == "dropped" and _refers_back(sentence, writer.document):
            claims.append(Claim(sentence, "dropped", "it refers to a sentence that was dropped"))
            continue
        claim, verdict = _check_or_rewrite(sentence, sentence == unfinished, seen, sources)
        seen.add(claim.text)
        claims.append(claim)
        if claim.outcome != "dropped":
            kept.append((paragraph, claim, sources.passage_of(verdict)))
    if not kept and current_run().estimate is None:
        writer.llm.forget()
        cause = f" (the first, as {claims[0].fault})" if claims else ""
        raise UnusableReplyError(
            f"every sentence that {writer.llm.endpoint.model} wrote failed the check{cause}; "
            "try once more, or name a stronger model"
        )
    return writer.draft(list(_by_page(kept)) or sources.passages, claims)


def check_baseline(text: str, writer: SummaryWriter) -> Draft:
    """Checks a baseline's text against the whole report, and leaves it as it was written."""
    document, lines = writer.document, [line for line in text.splitlines() if line]
    passages = [Passage(line, kinds=("paragraph",)) for line in lines]
    if current_run().estimate is not None:
        return writer.draft(passages, ())
    sources = Sources(writer, list(passages_of(document)))
    claims: list[Claim] = []
    pages: dict[int, set[int | None]] = {}
    for line, sentence in _sentences(lines, document):
        verdict = sources.check(sentence)
        claim = Claim(sentence, "failed" if verdict.fault else "passed", verdict.fault)
        claims.append(sources.cite(claim, verdict))
        pages.setdefault(line, set()).add(None if verdict.fault else claims[-1].page)
    for line, cited in pages.items():
        passages[line] = replace(passages[line], page=cited.pop() if len(cited) == 1 else None)
    return writer.draft(passages, claims)


def _check_or_rewrite(
    sentence: str, is_unfinished: bool, seen: set[str], sources: Sources
) -> tuple[Claim, Verdict]:
    verdict = sources.check(sentence)
    if is_unfinished:
        verdict = replace(verdict, fault=verdict.fault or "it is unfinished")
    may_rewrite = sources.writer.llm.profile.settings.abstractive.rewrite
    if verdict.fault and may_rewrite and (again := _ask_again(sentence, verdict, sources)):
        second = sources.check(again)
        if not second.fault and again not in seen:
            return sources.cite(Claim(again, "rewritten", verdict.fault), second), second
    claim = Claim(sentence, "dropped" if verdict.fault else "passed", verdict.fault)
    return sources.cite(claim, verdict), verdict


def _ask_again(sentence: str, verdict: Verdict, sources: Sources) -> str | None:
    writer, language = sources.writer, sources.writer.document.language
    messages = writer.render("rewrite", sentence=sentence, fault=verdict.fault, source=verdict.near)
    room = writer.tokens_for(len(sentence.split()) + 10)
    try:
        reply = writer.llm.ask(
            messages, purpose="rewrite", max_tokens=room, allow_cut_off=True, placeholder=sentence
        )
    except UnreadableError:
        return None
    text = finished_text(reply.answers[0], language)
    paragraphs = plain_paragraphs(text, language)
    offered = [each.strip('"“” ') for _, each in _sentences(paragraphs, writer.document)]
    best = max(offered, key=lambda each: token_set_ratio(each, sentence), default="")
    is_answer = len(best.split()) > 2 and token_set_ratio(best, sentence) >= _LEAST_LIKENESS
    return best if is_answer and not is_refusal(text, language) else None


def _refers_back(sentence: str, document: Document) -> bool:
    return leans_on_previous(fold_words(sentence), document.language)


def _sentences(paragraphs: Sequence[str], document: Document) -> Iterator[tuple[int, str]]:
    for number, paragraph in enumerate(paragraphs):
        yield from ((number, each) for each in sentences_of(paragraph, document.language))


def _by_page(kept: Sequence[tuple[int, Claim, Passage | None]]) -> Iterator[Passage]:
    for (_, page), group in groupby(kept, key=lambda each: (each[0], each[1].page)):
        _, claims, sources = zip(*group, strict=True)
        sections = {source and source.section for source in sources}
        text = " ".join(claim.text for claim in claims)
        yield Passage(text, page, sections.pop() if len(sections) == 1 else None, ("paragraph",))
