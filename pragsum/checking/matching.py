"""Ties each figure of a claim to the source figure that it repeats, rounds or follows from."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from pragsum.checking.amounts import fits_share, is_exact, is_same_amount
from pragsum.checking.arithmetic import changes_of, combinations_of
from pragsum.checking.conflicts import conflicts
from pragsum.checking.context_matching import fit, label_fit
from pragsum.checking.index import SentenceIndex
from pragsum.checking.mentions import Mention
from pragsum.checking.sources import ParsedSentence

_MOST_PLACES = 12
# A match with a fault wins over one without only if it fits better by this much.
_MARGIN = 1.0
# What it adds to a match's fit that its sentence has all of the claim's words.
_WORDS_WEIGHT = 4.0
# With this share of the claim's words, a sentence that has one of its figures is no chance hit.
_TELLING_SHARE = 0.15
# From this aptness on, a figure matches though its label has other words.
_CLEARLY_APT = 2.0
# So many of the nearest sentences may be preferred to the first, with this share of its words.
_MOST_RIVALS = 40
_RIVAL_SHARE = 0.8
# The more figures are combined, the more results fit by chance.
_MOST_OPERANDS = 5
# A line of the statements is named by a claim that has this share of its label's words.
_NAMING_SHARE = 0.5


@dataclass(frozen=True)
class Match:
    # Two where the figure is worked out from both.
    sentences: tuple[ParsedSentence, ...]
    stated: Mention
    fit: float
    faults: dict[str, str]
    # For a figure that is worked out: a sentence that states it, with {} in its place.
    working: str = ""


Matches = dict[Mention, Match | None]


class Matcher:
    def __init__(self, claim: ParsedSentence, index: SentenceIndex, lines: list[ParsedSentence]):
        self._claim, self._index, self._lines = claim, index, lines
        self._claimed = [each for each in claim.mentions if each.quantity.numeral.form != "ordinal"]
        self.terms = index.terms(claim.text)
        self.nearest = index.nearest(self.terms)
        printing = [each for one in self._claimed for each in index.with_digits_of(one.quantity)]
        self._pool = list(
            dict.fromkeys([*self.nearest, *lines, *printing] if self._claimed else [])
        )
        self._figures = {
            sentence: {
                claimed
                for claimed in self._claimed
                if any(is_same_amount(claimed, each) for each in sentence.quantities)
            }
            for sentence in self._pool
        }
        self._weight = sum(map(index.weight, self.terms)) or 1.0

    def ranked(self) -> list[ParsedSentence]:
        """The nearest sentences, first those with the claim's figures or that tell of a change."""
        if any(not claimed.quantity.is_date for claimed in self._claimed):
            apt = [
                each
                for each in self.nearest
                if any(not claimed.quantity.is_date for claimed in self._figures[each])
                and self._share_of_words(each) >= _TELLING_SHARE
            ]
        else:
            rivals = self.nearest[:_MOST_RIVALS] if self._claim.has_direction else []
            least = _RIVAL_SHARE * max(map(self._share_of_words, rivals), default=0)
            apt = [
                each
                for each in rivals
                if each.has_direction and self._share_of_words(each) >= least
            ]
        return list(dict.fromkeys([*apt, *self.nearest]))

    def matches(self) -> Matches:
        found = {
            claimed: _preferred(claimed, [*self._printed(claimed), *self._changes(claimed)])
            for claimed in self._claimed
        }
        for claimed, match in found.items():
            is_open = not match or match.faults or match.fit < _CLEARLY_APT
            if is_open and not claimed.quantity.is_date:
                combined = self._combined(claimed, found)
                found[claimed] = _preferred(claimed, [*filter(None, [match]), *combined])
        return found

    def _aptness(self, sentence: ParsedSentence, claimed: Mention) -> float:
        """By the claim's words and other figures that the sentence has."""
        others = [each for each in self._figures[sentence] if each is not claimed]
        figures = sum(0.2 if each.quantity.is_date else 1 for each in others)
        is_hard_to_read = "\t" in sentence.text or sentence.words.listing.search(sentence.text)
        return _WORDS_WEIGHT * self._share_of_words(sentence) + figures - bool(is_hard_to_read)

    def _share_of_words(self, sentence: ParsedSentence) -> float:
        return sum(self._index.shared(self.terms, sentence).values()) / self._weight

    def _likeliest(self, found: list[ParsedSentence], claimed: Mention) -> list[ParsedSentence]:
        found.sort(key=lambda each: -self._aptness(each, claimed))
        lines = [each for each in found[_MOST_PLACES:] if each.source is None]
        return found[:_MOST_PLACES] + lines

    def _printed(self, claimed: Mention) -> Iterator[Match]:
        found = [each for each in self._pool if claimed in self._figures[each]]
        for sentence in self._likeliest(found, claimed):
            is_near = self._index.is_short or sentence in self.nearest[:_MOST_PLACES]
            is_apt = self._aptness(sentence, claimed) > _CLEARLY_APT
            for stated in sentence.mentions:
                if self._ignores_scale(claimed, stated, sentence):
                    continue
                if is_same_amount(claimed, stated.quantity) and (
                    is_apt or _is_related(claimed, stated, is_near and sentence.source is not None)
                ):
                    score = fit(claimed, stated) + 0.5 * is_exact(claimed.quantity, stated.quantity)
                    score += self._aptness(sentence, claimed)
                    yield Match((sentence,), stated, score, dict(conflicts(claimed, stated)))

    def _ignores_scale(self, claimed: Mention, stated: Mention, sentence: ParsedSentence) -> bool:
        """Whether it takes "$2,260,000" for $2.26 million, in a table that is in thousands."""
        scaled = stated.quantity.alternative
        if not (sentence.unit and scaled) or claimed.quantity.factor <= 1:
            return False
        is_sure = sentence.names_unit or any(
            is_exact(scaled, each) for line in self._lines for each in line.quantities
        )
        return is_sure and not is_same_amount(claimed, scaled)

    def _changes(self, claimed: Mention) -> Iterator[Match]:
        """A rough share, such as "a third", may also stand for a printed percentage."""
        is_share = claimed.quantity.numeral.form == "share"
        if claimed.quantity.is_date or claimed.role in ("level", "start") or claimed.is_prior:
            return
        is_part = claimed.role != "change" and claimed.right[0] in self._claim.words.of
        found = [each for each in self._pool if each.quantities]
        for sentence in self._likeliest(found, claimed):
            for stated in sentence.mentions:
                printed = [(stated, "")] if is_share and not stated.prior else []
                for change, working in printed if is_part else (*printed, *changes_of(stated)):
                    if _has_amount(claimed, change) and _names(claimed, stated, sentence):
                        score = label_fit(claimed, change) + self._aptness(sentence, claimed)
                        faults = {} if is_share else dict(conflicts(claimed, change))
                        yield Match((sentence,), change, score, faults, working)

    def _combined(self, claimed: Mention, found: Matches) -> Iterator[Match]:
        """From the claim's other figures, and the lines of the statements that it names."""
        operands = {
            match.stated: match.sentences[0]
            for other, match in found.items()
            if match and not match.working and other is not claimed and not other.quantity.is_date
        }
        for line in self._named_lines(claimed):
            for stated in line.mentions[: 2 if claimed.is_prior or claimed.year else 1]:
                operands.setdefault(stated, line)
        for one, other in permutations(list(operands)[: 2 * _MOST_OPERANDS], 2):
            sentences = tuple(dict.fromkeys((operands[one], operands[other])))
            for result, working in combinations_of(one, other):
                if _has_amount(claimed, result) and claimed.role != "change":
                    score = label_fit(claimed, result) + self._aptness(sentences[0], claimed)
                    yield Match(sentences, result, score, {}, working)

    def _named_lines(self, claimed: Mention) -> list[ParsedSentence]:
        """A percentage may be of revenue without saying so."""
        lines = self._lines
        shares = {
            line: len(line.stems & self._claim.stems) / (len(line.stems) or 1) for line in lines
        }
        named = [each for each in lines if shares[each] >= _NAMING_SHARE]
        named.sort(key=lambda each: -shares[each])
        items = {f"={token.tags.get('item')}" for token in self._claim.tokens}
        items |= {"=revenue"} if claimed.quantity.kind == "percent" else set()
        by_item = [
            next((line for line in lines if item in line.mentions[0].label), None)
            for item in sorted(items)
        ]
        return list(dict.fromkeys([*filter(None, by_item), *named]))[:_MOST_OPERANDS]


def _has_amount(claimed: Mention, worked_out: Mention) -> bool:
    if claimed.quantity.numeral.form == "share":
        quantity = worked_out.quantity
        return quantity.kind == "percent" and fits_share(claimed, quantity.value)
    return is_same_amount(claimed, worked_out.quantity)


def _names(claimed: Mention, stated: Mention, sentence: ParsedSentence) -> bool:
    """Whether the claim speaks of the stated figure: by its label, or by giving it too."""
    is_given = any(is_same_amount(each, stated.quantity) for each in claimed.neighbors)
    return is_given or label_fit(claimed, stated) > (0.5 if sentence.source is None else 0)


def _preferred(claimed: Mention, matches: list[Match]) -> Match | None:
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


def _is_related(claimed: Mention, stated: Mention, is_near: bool) -> bool:
    """A short number, or a rounded one, matches only if the labels share a word."""
    quantity = claimed.quantity
    is_short = quantity.kind == "count" and quantity.value < 100
    is_rough = quantity.numeral.value < (10 if is_near else 100) * quantity.numeral.step
    is_rough &= not is_exact(quantity, stated.quantity)
    if not (is_short or is_rough) or not claimed.label or not stated.label:
        return True
    return label_fit(claimed, stated) > 0
