"""Turns ranked pages into hits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pragsum.questions.chunks import Chunk, chunks_by_page
from pragsum.questions.collection import Collection, Report
from pragsum.questions.ordering import Ranked
from pragsum.questions.pages import Page
from pragsum.questions.passages import Passage, Wanted, passages_of
from pragsum.questions.question import Question
from pragsum.questions.results import Hit
from pragsum.questions.scoring import Scores
from pragsum.questions.terms import Phrase, stemming_language, words_of


@dataclass(frozen=True)
class Citing:
    collection: Collection
    reports: Mapping[str, Report]
    question: Question
    # Zero where passages are chosen by their meaning alone.
    clause_weights: Scores

    def hits(self, ranked: Sequence[Ranked], chunks: Sequence[Chunk]) -> list[list[Hit]]:
        """For each page, a hit for each of its passages, the best first."""
        pages = [each.page for each in ranked]
        texts = self.collection.texts([page.key for page in pages])
        phrases, unmarked = self._phrases()
        hits: list[list[Hit]] = []
        for each, own in zip(ranked, chunks_by_page(pages, chunks), strict=True):
            report = self.reports[each.page.report_id]
            if (page := texts.get(each.page.key)) is None:
                hits.append([])
                continue
            wanted = Wanted(phrases, self._quotations(each), unmarked)
            passages = passages_of(page, own, wanted, stemming_language(report.language))
            hits.append(
                [_hit(report, page, each, passage, passage is passages[0]) for passage in passages]
            )
        return hits

    def _phrases(self) -> tuple[dict[Phrase, tuple[int, float]], frozenset[int]]:
        clauses = list(enumerate(self.question.clauses))
        phrases = {
            phrase: (number, float(self.clause_weights[number]))
            for number, clause in reversed(clauses)
            for phrase in clause.phrases
            if self.clause_weights[number]
        }
        unmarked = [
            at for at, each in clauses if not (each.is_asked or each.concept or each.not_in)
        ]
        return phrases, frozenset(unmarked)

    def _quotations(self, ranked: Ranked) -> list[Sequence[str]]:
        own = [words_of(text) for text in ranked.lead.quotations] if ranked.lead else []
        return [*own, self.question.words] if ranked.match == "phrase" else [*own]


def _hit(report: Report, page: Page, ranked: Ranked, passage: Passage, is_best: bool) -> Hit:
    start, end = passage.span
    numbers = [] if page.number is None else [page.number, page.number + 1]
    return Hit(
        report.report_id,
        report.company,
        report.fiscal_year,
        report.language,
        page.number,
        numbers[: 2 if end > len(page.text) else 1],
        page.section_at(passage.excerpt[0]),
        page.part,
        ranked.match if is_best else "meaning",
        passage.chunk.similarity,
        passage.chunk.position,
        (page.text + page.run_on)[start:end],
        page.start + start,
        [(first - start, last - start) for first, last in passage.marks],
        (passage.excerpt[0] - start, passage.excerpt[1] - start),
        ranked.lead.answers if ranked.lead and is_best else [],
    )
