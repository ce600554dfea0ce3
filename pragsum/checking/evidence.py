"""The figure check: ties a sentence's figures to its sources, and says where they differ."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from pragsum.checking.faults import Fault, figure_faults, reversed_direction
from pragsum.checking.index import SentenceIndex, without_pairs
from pragsum.checking.matching import Matcher, Matches
from pragsum.checking.mentions import Mention
from pragsum.checking.sources import MOST_FIGURES, ParsedSentence, Unit, read_sources
from pragsum.checking.statement_lines import read_lines
from pragsum.checking.word_lists import word_lists_of
from pragsum.figures.model import Statements
from pragsum.summary import Figure, Passage

_CLOSEST = 3
_MAX_LENGTH = 3000
_LIST_MARK = re.compile(r"^\s*(\d{1,2}[.)]|[-–•*])\s+")


@dataclass(frozen=True, slots=True)
class Verdict:
    fault: str | None
    # The index of the source text that supports it or comes closest.
    source: int | None = None
    # Given in its place where the support is a line of the statements.
    page: int | None = None
    support: str | None = None
    figures: int = 0
    # The share of its content words that the sources have.
    grounding: float = 1.0
    # The nearest source sentences, a line each, for a model to correct it by.
    near: str = ""
    # Why a sentence without a fault has not passed either.
    caveat: str | None = None
    # False where no model read its words, even if its figures are right.
    is_checked: bool = True

    def page_in(self, passages: Sequence[Passage]) -> int | None:
        """`passages` are those whose texts the evidence was given."""
        return self.page if self.source is None else passages[self.source].page


@dataclass(frozen=True)
class Finding:
    """A claim, and what the figure check found for it."""

    claim: ParsedSentence
    terms: list[str]
    matches: Matches
    # The source sentences that have its figures, and those that have its words; the best first.
    with_figures: list[ParsedSentence]
    nearest: list[ParsedSentence]
    # The gravest first.
    faults: list[Fault]

    @property
    def fault(self) -> str | None:
        return self.faults[0].message if self.faults else None


class Evidence:
    """Source texts, indexed once so that any number of sentences can be checked."""

    def __init__(
        self,
        texts: Sequence[str],
        language: str | None,
        figures: Mapping[str, Figure | None] | None = None,
        fiscal_year: int | None = None,
        statements: Statements | None = None,
    ) -> None:
        self.language, words = language, word_lists_of(language)
        self._years = (fiscal_year, fiscal_year - 1) if fiscal_year else ()
        end = statements.period_end if statements else None
        self.period_end = date.fromisoformat(end) if end else None
        figures = statements.figures if statements else figures or {}
        self._lines = list(read_lines(figures, statements, fiscal_year, words))
        is_named = statements and statements.is_annual and statements.company and fiscal_year
        self._is_report = bool(self._lines or is_named)
        self.index = SentenceIndex(
            [*read_sources(texts, words, _unit(statements)), *self._lines], words
        )

    def check(self, sentence: str) -> Verdict:
        """By the figures alone. `Checker` reads the words too."""
        return self.by_rules(self.examine(sentence, self.language))

    def by_rules(self, finding: Finding) -> Verdict:
        near = finding.nearest[:_CLOSEST]
        return self.verdict(finding, finding.fault or reversed_direction(finding.claim, near))

    def examine(self, sentence: str, language: str | None) -> Finding:
        claim = ParsedSentence(_LIST_MARK.sub("", sentence), word_lists_of(language))
        if len(sentence) > _MAX_LENGTH or len(claim.quantities) > MOST_FIGURES:
            return Finding(
                claim, [], {}, [], [], [Fault("it is too long to be one sentence", True)]
            )
        matcher = Matcher(claim, self.index, self._lines)
        matches, nearest = matcher.matches(), matcher.ranked()
        with_figures = _with_figures(matches)
        near = list(dict.fromkeys([*with_figures, *nearest[:_CLOSEST]]))
        open_matches = {
            claimed: match
            for claimed, match in matches.items()
            if match or not self._is_own_date(claimed)
        }
        faults = [*figure_faults(open_matches, near, self._lines, self._is_report)]
        faults += self._unknown_codes(claim)
        return Finding(claim, matcher.terms, matches, with_figures, nearest, faults)

    def verdict(
        self, finding: Finding, fault: str | None, used: Sequence[ParsedSentence] = ()
    ) -> Verdict:
        closest, stems = finding.nearest[:_CLOSEST], without_pairs(finding.terms)
        used = used or finding.with_figures or closest[:1]
        return Verdict(
            fault,
            used[0].source if used else None,
            used[0].page if used else None,
            " ".join(each.text for each in used) or None,
            sum(not claimed.quantity.is_date for claimed in finding.matches),
            sum(stem in self.index for stem in stems) / max(1, len(stems)),
            "\n".join(dict.fromkeys(each.text for each in (*used, *closest))),
        )

    def _is_own_date(self, claimed: Mention) -> bool:
        """The report's two years and their last day need not be printed beside a figure."""
        quantity, end = claimed.quantity, self.period_end
        if quantity.kind == "day" and end:
            return (quantity.value, claimed.facet("month").likely) == (end.day, str(end.month))
        return quantity.kind == "year" and quantity.value in self._years

    def _unknown_codes(self, claim: ParsedSentence) -> Iterator[Fault]:
        """A name with digits, such as "A320", must stand in the sources too."""
        for token in claim.tokens:
            is_code = not token.tags and re.fullmatch(r"[^\W\d]+\d+\w*", token.text)
            if is_code and not self.index.has_words(token.text):
                yield Fault(f"{claim.as_written(token)} is not in the report")


def _unit(statements: Statements | None) -> Unit | None:
    for statement in statements.statements.values() if statements else ():
        if statement and statement.power is not None:
            return 10.0**statement.power, statement.currency
    return None


def _with_figures(matches: Matches) -> list[ParsedSentence]:
    ties: dict[ParsedSentence, float] = defaultdict(float)
    for claimed, match in matches.items():
        for sentence in match.sentences if match and not claimed.quantity.is_date else ():
            ties[sentence] += 1 + (match.fit / 100 if match else 0)
    return sorted(ties, key=ties.__getitem__, reverse=True)
