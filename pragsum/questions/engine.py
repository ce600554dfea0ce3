"""One search, from the user's request to its hits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from pragsum.questions import candidates, ordering
from pragsum.questions.chunks import Chunk
from pragsum.questions.citing import Citing
from pragsum.questions.collection import Collection, Report, by_owner
from pragsum.questions.indexing import IndexedPage
from pragsum.questions.leads import Lead, find_leads
from pragsum.questions.matching import Matches
from pragsum.questions.ordering import Ranked
from pragsum.questions.question import Question, read_question
from pragsum.questions.request import SearchRequest
from pragsum.questions.reranking import Reranker
from pragsum.questions.results import Hit, Results
from pragsum.questions.scope import Scope, filtered_scope, narrowed_scope
from pragsum.questions.terms import phrase_of, stemming_language
from pragsum.retrieval.embedders import Embedder
from pragsum.retrieval.vectors import Vectors

# Every page of this many reports is scored. Among more, the indexes find candidates.
_FEW_REPORTS = 12
# A word on this share of other companies' pages is no name.
_COMMON_SHARE = 0.01
# With this many words that no concept has, a query may be a quotation.
_LEAST_QUOTED_WORDS = 2
_RERANKED = 20
# Reciprocal rank fusion's constant. A small one trusts each order's first places.
_FUSION = 5
_NO_REPORT = (
    "No report passes the filters. To see what there is: "
    'pragsum sql "select company, fiscal_year, language from reports"'
)


class _Found(NamedTuple):
    hits: list[Hit]
    # By which one company's best hit is compared with another's.
    strength: tuple[bool, bool, float] = (False, False, 0)


@dataclass
class Search:
    request: SearchRequest
    collection: Collection
    embedder: Embedder
    reranker: Reranker | None = None

    def run(self) -> Results:
        scope = self._scope()
        if not scope.reports:
            return Results(notes=[_NO_REPORT])
        if self.request.per_company:
            hits, note = self._best_of_each_company(scope)
        else:
            hits, note = self._find(scope, self.request.count).hits, None
        gaps = self._gaps(scope, hits)
        return Results(hits, [scope.note, *gaps, note, None if hits else "No passage was found."])

    def _gaps(self, scope: Scope, hits: Sequence[Hit]) -> list[str]:
        # A query that stands in a report word for word asks for no company and no year.
        if hits and hits[0].match == "phrase":
            return []
        gaps = scope.gaps()
        if scope.required_names and self.request.by != "meaning":
            names = " or ".join(f'"{name}"' for name in scope.required_names)
            gaps.append(f"Only pages that mention {names} were searched.")
        return gaps

    @cached_property
    def _reports(self) -> dict[str, Report]:
        return {report.report_id: report for report in self.collection.reports()}

    def _scope(self) -> Scope:
        given = filtered_scope(self.request, list(self._reports.values()))
        if self.request.is_quoted or not given.reports:
            return given
        named = narrowed_scope(self.request, given, self._is_common)
        return given if named.note and self._is_quotation_from_outside(named, given) else named

    def _is_common(self, words: Sequence[str], owners: set[str]) -> bool:
        sample = [p for p in self.collection.sample() if self._owner(p) not in owners]
        phrases = [phrase_of(words, language) for language in _languages(self._reports.values())]
        counts = Matches([page.terms for page in sample], phrases).counts(phrases)
        return int((counts > 0).sum()) > max(1, _COMMON_SHARE * len(sample))

    def _owner(self, page: IndexedPage) -> str:
        return self._reports[page.report_id].owner

    def _is_quotation_from_outside(self, named: Scope, given: Scope) -> bool:
        """ "Companies Act 2006" is a phrase to find, though it has a year."""
        if "?" in self.request.text:
            return False
        question = self._question(named)
        own_words = sum(clause.is_asked and not clause.concept for clause in question.clauses)
        if self.request.by == "meaning" or own_words < _LEAST_QUOTED_WORDS:
            return False

        def is_quoted_in(scope: Scope) -> bool:
            asked = self._question(scope)
            lookups = candidates.phrase_lookups(asked.words, asked.languages, 5)
            pages = self.collection.look_up(lookups, self._ids(scope))
            return bool(ordering.having_phrase(pages, asked, self.collection, 1))

        return is_quoted_in(given) and not is_quoted_in(named)

    def _question(self, scope: Scope) -> Question:
        text, languages = self.request.text, _languages(scope.reports)
        question = read_question(text, languages, scope.mentions)
        if len(scope.names) < 2:
            return question
        # In "How much does Alder sell to Birch?", the answer is a page of one that names the other.
        for each in scope.companies:
            own = frozenset(r.report_id for r in scope.reports if r.owner in each.owners)
            question = question.with_name(text[each.start : each.end], not_in=own)
        return question

    def _ids(self, scope: Scope) -> list[str] | None:
        is_all = len(scope.reports) == len(self._reports)
        return None if is_all else [report.report_id for report in scope.reports]

    def _best_of_each_company(self, scope: Scope) -> tuple[list[Hit], str | None]:
        """Of more companies than the limit, those come first that one wide search finds."""
        count, owned = self.request.count, by_owner(scope.reports)
        owners, note = list(owned), None
        if len(owners) > count:
            note = f"These are {count:,} of {len(owners):,} companies. Raise the limit for more."
            question = self._question(scope)
            _, ranked, _ = self._rank(scope, question, self._embed(question), 3 * count)
            owners = list(dict.fromkeys([*(self._owner(each.page) for each in ranked), *owners]))
        found = [
            self._find(replace(scope, reports=owned[owner], names_companies=True), 1)
            for owner in owners[:count]
        ]
        found.sort(key=lambda each: each.strength, reverse=True)
        return [hit for each in found for hit in each.hits], note

    def _embed(self, question: Question) -> Vectors:
        query: Vectors = self.embedder.embed_queries([" ".join(question.subject)])[0]
        return query

    def _find(self, scope: Scope, count: int) -> _Found:
        question = self._question(scope)
        query = self._embed(question)
        found, ranked, citing = self._rank(scope, question, query, count)
        if not ranked:
            return _Found([])

        def cite(chosen: Sequence[Ranked]) -> list[list[Hit]]:
            chunks: Sequence[Chunk] = found.chunks
            if found.sample is not None:
                chunks = self.collection.chunks_on(query, [each.page for each in chosen])
            return citing.hits(chosen, chunks)

        if self.reranker:
            ranked = _reranked(ranked, cite(ranked[:_RERANKED]), self.request.text, self.reranker)
        if self.request.by != "meaning":
            ranked = ordering.with_leads(ranked, self._leads(scope, question, found), question)
        # A report that has not been embedded yet has no passages.
        batches = (cite(ranked[first : first + count]) for first in range(0, len(ranked), count))
        by_page = list(islice(filter(None, chain.from_iterable(batches)), count))
        # A page's further passages come only once every page has had its best.
        most_per_page = 1 if self.request.by == "words" else None
        hits = ordering.in_turns([own[:most_per_page] for own in by_page])
        best = ranked[0]
        strength = bool(best.lead and best.lead.answers), best.match == "phrase", best.share
        return _Found(hits[:count], strength)

    def _rank(
        self, scope: Scope, question: Question, query: Vectors, count: int
    ) -> tuple[candidates.Candidates, list[Ranked], Citing]:
        by, collection = self.request.by, self.collection
        if len(scope.reports) <= _FEW_REPORTS:
            ids = [report.report_id for report in scope.reports]
            found = candidates.from_few_reports(collection, query, ids)
        else:
            among = self._ids(scope)
            found = candidates.from_many_reports(collection, question, query, among, count, by)
        ranking = ordering.rank_pages(question, found, scope.weight_of, by)
        ranked, weights = ranking.pages, ranking.clause_weights * (by != "meaning")
        if by != "meaning":
            if scope.required_names:
                ranked = ordering.naming_any(ranked, scope.required_names, question)
            ranked = ordering.with_phrases_first(ranked, question, collection, count)
        return found, ranked, Citing(collection, self._reports, question, weights)

    def _leads(
        self, scope: Scope, question: Question, found: candidates.Candidates
    ) -> list[list[Lead]]:
        """For each report that is meant, where it is clear whose figures are asked for."""
        has_one_owner = all(each.owner == scope.reports[0].owner for each in scope.reports)
        if self.request.is_quoted or not (scope.names_companies or has_one_owner):
            return []
        meant = [report for report in scope.reports if report.report_id in scope.preferred]
        leads = []
        for report in meant[:_FEW_REPORTS]:
            if pages := [page for page in found.pages if page.report_id == report.report_id]:
                facts = self.collection.facts(report.report_id)
                own = find_leads(question, pages, facts, stemming_language(report.language))
                shows_values = scope.may_show_values(report)
                leads.append([lead if shows_values else replace(lead, answers=[]) for lead in own])
        return leads


def _reranked(
    ranked: Sequence[Ranked], hits: Sequence[Sequence[Hit]], text: str, reranker: Reranker
) -> list[Ranked]:
    """The model's order and the given one, fused."""
    passages = [f"{own[0].section or ''}\n{own[0].text}" if own else "" for own in hits]
    scores = reranker(text, passages)
    by_model = sorted(range(len(hits)), key=lambda at: -scores[at])
    fused = {at: 1 / (_FUSION + at) + 1 / (_FUSION + place) for place, at in enumerate(by_model)}
    order = sorted(fused, key=lambda at: (ranked[at].match != "phrase", -fused[at]))
    return [*(ranked[at] for at in order), *ranked[len(hits) :]]


def _languages(reports: Iterable[Report]) -> list[str]:
    return sorted(set(map(stemming_language, {report.language for report in reports})))
