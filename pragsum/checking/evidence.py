"""Checks a sentence against its sources, and ties it to the one that supports it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log

from pragsum.checking.amounts import fits_share, how_it_differs, is_exact, is_same_amount
from pragsum.checking.conflicts import conflicts
from pragsum.checking.context_matching import find_better_figure, fit, label_fit
from pragsum.checking.mentions import Mention
from pragsum.checking.reversals import reversed_words
from pragsum.checking.sources import MOST_FIGURES, ParsedSentence, read_key_figures, read_sources
from pragsum.checking.word_lists import word_lists_of
from pragsum.summary import Figure

_CLOSEST = 3
_MOST_PLACES = 12
# A match with a fault wins over one without only if it fits better by this much.
_MARGIN = 1.0
_MAX_LENGTH = 3000


@dataclass(frozen=True, slots=True)
class Verdict:
    fault: str | None
    # The source that supports it or comes closest, by its place or as a key figure's name.
    source: int | None = None
    key_figure: str | None = None
    support: str | None = None
    figures: int = 0
    # The share of its content words that the sources have.
    grounding: float = 1.0
    # The nearest source sentences, a line each, for a model to correct it by.
    near: str = ""


@dataclass(frozen=True)
class _Match:
    sentence: ParsedSentence
    stated: Mention
    fit: float
    faults: dict[str, str]


_Matches = dict[Mention, _Match | None]


class Evidence:
    """Source texts, indexed once so that any number of sentences can be checked."""

    def __init__(
        self,
        texts: Sequence[str],
        language: str | None,
        figures: Mapping[str, Figure | None] | None = None,
        fiscal_year: int | None = None,
    ) -> None:
        self._words = word_lists_of(language)
        self._years = (fiscal_year, fiscal_year - 1) if fiscal_year else ()
        self._key_figures = list(read_key_figures(figures or {}, fiscal_year, self._words))
        self._sentences = [*read_sources(texts, self._words), *self._key_figures]
        self._by_stem: dict[str, list[ParsedSentence]] = defaultdict(list)
        for sentence in self._sentences:
            for stem in sorted(sentence.stems):
                self._by_stem[stem].append(sentence)

    def check(self, sentence: str) -> Verdict:
        claim = ParsedSentence(re.sub(r"^\s*(\d{1,2}[.)]|[-–•*])\s+", "", sentence), self._words)
        if len(sentence) > _MAX_LENGTH or len(claim.quantities) > MOST_FIGURES:
            return Verdict("it is too long to be one sentence")
        claimed = [each for each in claim.mentions if each.quantity.numeral.form != "ordinal"]
        closest = self._closest(claim)
        matches = {each: self._best_match(each, claim, closest) for each in claimed}
        used = _supporting(matches, closest)
        known = sum(stem in self._by_stem for stem in claim.stems)
        return Verdict(
            self._fault(claim, matches, [*used, *closest]),
            used[0].source if used else None,
            used[0].key_figure if used else None,
            " ".join(each.text for each in used) or None,
            len(claimed),
            known / max(1, len(claim.stems)),
            "\n".join(dict.fromkeys(each.text for each in (*used, *closest))),
        )

    def _closest(self, claim: ParsedSentence) -> list[ParsedSentence]:
        scores: dict[ParsedSentence, float] = defaultdict(float)
        for stem in sorted(claim.stems):
            for sentence in (found := self._by_stem.get(stem, [])):
                rarity = log(1 + len(self._sentences) / len(found))
                scores[sentence] += rarity / (len(sentence.stems) + 8) ** 0.5
        return sorted(scores, key=scores.__getitem__, reverse=True)[:_CLOSEST]

    def _with_figures(self, figures: list[Mention]) -> list[ParsedSentence]:
        return [
            sentence
            for sentence in self._sentences
            if any(is_same_amount(one, each) for each in sentence.quantities for one in figures)
        ]

    def _best_match(
        self, claimed: Mention, claim: ParsedSentence, closest: list[ParsedSentence]
    ) -> _Match | None:
        # A figure may stand all over a report, and the likeliest places are enough.
        found = self._with_figures([claimed])
        found.sort(key=lambda each: (not each.key_figure, -len(each.stems & claim.stems)))
        matches = [
            _Match(
                sentence,
                stated,
                fit(claimed, stated) + 0.5 * is_exact(claimed.quantity, stated.quantity),
                dict(conflicts(claimed, stated)),
            )
            for sentence in found[:_MOST_PLACES]
            for stated in sentence.mentions
            if is_same_amount(claimed, stated.quantity) and _is_related(claimed, stated, sentence)
        ]
        if not matches and claimed.quantity.numeral.form == "share":
            matches = [
                _Match(sentence, stated, label_fit(claimed, stated), {})
                for sentence in (*closest, *self._with_figures(claimed.neighbors)[:_MOST_PLACES])
                for stated in sentence.mentions
                if any(fits_share(claimed, percent) for percent in _percentages(stated))
            ]
        return _preferred(claimed, matches)

    def _fault(
        self, claim: ParsedSentence, matches: _Matches, near: list[ParsedSentence]
    ) -> str | None:
        near = list(dict.fromkeys(near))
        return (
            self._unsupported_figure(matches, near)
            or self._unknown_code(claim)
            or _misplaced_figure(matches, near)
            or self._reversal(claim, near)
        )

    def _unsupported_figure(self, matches: _Matches, near: list[ParsedSentence]) -> str | None:
        for claimed, match in matches.items():
            if match and match.faults:
                return f"{claimed.written} {next(iter(match.faults.values()))}"
            quantity = claimed.quantity
            if not match and not (quantity.kind == "year" and quantity.value in self._years):
                return _missing_figure_message(claimed, near)
        return None

    def _unknown_code(self, claim: ParsedSentence) -> str | None:
        """A name with digits, such as "A320", must stand in the sources too."""
        for token in claim.tokens:
            is_code = not token.tags and re.fullmatch(r"[^\W\d]+\d+\w*", token.text)
            if is_code and token.stem and token.stem not in self._by_stem:
                return f"{claim.text[token.start :][: len(token.text)]} is not in the report"
        return None

    def _reversal(self, claim: ParsedSentence, near: list[ParsedSentence]) -> str | None:
        word = next(reversed_words(claim, near, self._key_figures), None)
        return f'the report says the opposite of "{word}"' if word else None


def _misplaced_figure(matches: _Matches, near: list[ParsedSentence]) -> str | None:
    chosen = {claimed: match.stated for claimed, match in matches.items() if match}
    rivals = [mention for sentence in near for mention in sentence.mentions if mention.written]
    for claimed in chosen:
        is_share = claimed.quantity.numeral.form == "share"
        if not is_share and (rival := find_better_figure(claimed, chosen, rivals)):
            return f"{claimed.written} belongs elsewhere; here the report has {rival.written}"
    return None


def _supporting(matches: _Matches, closest: list[ParsedSentence]) -> list[ParsedSentence]:
    """The sentences that have the claim's figures, the best first; or else the closest one."""
    ties = defaultdict(float, {each: 0.1 / rank for rank, each in enumerate(closest, start=1)})
    for claimed, match in matches.items():
        if match:
            ties[match.sentence] += 0.05 if claimed.quantity.is_date else 1 + match.fit / 100
    ranked = sorted(ties, key=ties.__getitem__, reverse=True)
    return [each for each in ranked if ties[each] >= 1] or ranked[:1]


def _preferred(claimed: Mention, matches: list[_Match]) -> _Match | None:
    """The best match without a fault, unless one with a fault fits clearly better."""
    matches.sort(key=lambda match: -match.fit)
    agreeing = next((match for match in matches if not match.faults), None)
    if agreeing is None:
        return next(iter(matches), None)
    for match in matches:
        # A use that says nothing of the sign or direction doesn't outweigh one that does.
        is_of_its_item = claimed.facet("item").likely and "item" not in match.faults
        is_unanswered = is_of_its_item and any(
            name in match.faults and not agreeing.stated.facet(name).possible
            for name in ("sign", "direction")
        )
        if match.fit > agreeing.fit + (-_MARGIN if is_unanswered else _MARGIN):
            return match
    return agreeing


def _is_related(claimed: Mention, stated: Mention, sentence: ParsedSentence) -> bool:
    """A short or rough number, or a key figure, matches only if the labels share a word."""
    quantity = claimed.quantity
    is_short = quantity.kind == "count" and quantity.value < 100
    is_rough = quantity.numeral.value < 10 * quantity.numeral.step
    is_rough &= not is_exact(quantity, stated.quantity)
    needs_words = is_short or is_rough or sentence.key_figure
    if not needs_words or not claimed.label or not stated.label:
        return True
    return label_fit(claimed, stated) > 0


def _percentages(stated: Mention) -> list[float]:
    if stated.quantity.kind == "percent" and not stated.prior:
        return [stated.quantity.value]
    if stated.prior and (before := stated.prior.quantity.readings[0].value):
        return [abs(stated.quantity.readings[0].value / before - 1) * 100]
    return []


def _missing_figure_message(claimed: Mention, near: list[ParsedSentence]) -> str:
    for sentence in near:
        for stated in sentence.mentions:
            aspect = how_it_differs(claimed.quantity, stated.quantity)
            if aspect and stated.written and not is_same_amount(claimed, stated.quantity):
                return f"{claimed.written} has another {aspect} in the report: {stated.written}"
    return f"{claimed.written} is not in the report's passages"
