"""What the rules find wrong with a claim's figures, once each is tied to its source."""

from collections.abc import Iterator
from typing import NamedTuple

from pragsum.checking.amounts import how_it_differs, is_exact, is_same_amount
from pragsum.checking.arithmetic import changes_of
from pragsum.checking.context_matching import find_better_figure
from pragsum.checking.matching import Match, Matches
from pragsum.checking.mentions import Mention
from pragsum.checking.sources import ParsedSentence
from pragsum.checking.statement_lines import write_amount

# A reader can count this far for themselves, as in "its three divisions".
_LARGEST_COUNTED = 12
# A rate may be rounded by a point and this share of itself.
_RATE_TOLERANCE = 0.1
# Speakers leave a currency out, lawyers write 3x as "3 to 1", and points are put as a percentage.
_LOOSE_UNITS = ({"money", "count"}, {"times", "count"}, {"percent", "points"})
_OPPOSITES = {"up": "down", "down": "up"}


class Fault(NamedTuple):
    message: str
    # False where it rests on a guess at grammar, so that the entailment model may overrule it.
    is_sure: bool = False


def figure_faults(
    matches: Matches, near: list[ParsedSentence], lines: list[ParsedSentence], is_report: bool
) -> Iterator[Fault]:
    """`near` are the source sentences nearest the claim, and `lines` those of the statements."""
    found = {claimed: match for claimed, match in matches.items() if match}
    for claimed in matches:
        if claimed not in found:
            yield Fault(_missing_message(claimed, near), not _may_be_implied(claimed, near))
    for claimed, match in found.items():
        for facet, message in match.faults.items():
            # A speaker may give adjusted figures alone. A report also has the statutory ones.
            is_sure = is_report and facet == "basis" and _is_unqualified(claimed)
            is_sure = (
                is_sure or facet == "payment" or (facet == "period" and _is_dated(match, lines))
            )
            yield Fault(f"{claimed.written} {message}", is_sure)
    for claimed in found:
        yield from _other_changes(claimed, found)
    yield from _misplaced_figures(found, near)


def reversed_direction(claim: ParsedSentence, sources: list[ParsedSentence]) -> str | None:
    """For a claim with no figure, such as "Sales fell", where no model can read it."""
    if not sources or any(token.is_figure for token in claim.tokens):
        return None
    agreed = {token.tags.get("direction") for token in sources[0].tokens}
    for place, token in enumerate(claim.tokens):
        direction = token.tags.get("direction", "")
        opposite = None if direction in agreed else _OPPOSITES.get(direction)
        items = {each.tags.get("item") for each in claim.tokens[max(0, place - 3) : place]} - {None}
        told = {
            stated.trend or stated.facet("direction").likely
            for source in sources
            for stated in source.mentions
            if stated.facet("item").likely in items and stated.facet("sign").likely != "loss"
        }
        if opposite and told - {None} == {opposite}:
            return f'the report says the opposite of "{claim.as_written(token)}"'
    return None


def _missing_message(claimed: Mention, near: list[ParsedSentence]) -> str:
    for sentence in near:
        for stated in sentence.mentions:
            aspect = how_it_differs(claimed.quantity, stated.quantity)
            if aspect and stated.written and not is_same_amount(claimed, stated.quantity):
                return f"{claimed.written} has another {aspect} in the report: {stated.written}"
    return f"{claimed.written} is not in the report"


def _may_be_implied(claimed: Mention, near: list[ParsedSentence]) -> bool:
    """Whether a faithful sentence may have the figure though no source prints it."""
    quantity = claimed.quantity
    is_counted = quantity.kind == "count" and quantity.value <= _LARGEST_COUNTED
    if quantity.is_date or (is_counted and quantity.numeral.form == "words"):
        return True
    return any(
        {quantity.kind, stated.kind} in _LOOSE_UNITS and is_exact(quantity, stated)
        for sentence in near
        for stated in sentence.quantities
    )


def _is_unqualified(claimed: Mention) -> bool:
    return bool(claimed.facet("item").likely) and not claimed.facet("basis").possible


def _is_dated(match: Match, lines: list[ParsedSentence]) -> bool:
    """Whether a column's header, a label such as "2023:" or the statements give a figure's year."""
    stated = match.stated
    is_labeled = bool(match.sentences[0].header) or stated.left[:1] == (":",)
    in_lines = (each for line in lines for each in line.mentions if each.year == stated.year)
    return bool(stated.year) and (
        is_labeled or any(is_same_amount(stated, each.quantity) for each in in_lines)
    )


def _other_changes(claimed: Mention, found: dict[Mention, Match]) -> Iterator[Fault]:
    """A rate that stands somewhere in the source, but is not that of the amount beside it."""
    is_rate = claimed.role == "change" and claimed.quantity.kind == "percent"
    if not is_rate or claimed.facet("basis").possible:
        return
    printed_with = found[claimed].sentences[0].quantities
    for level in (each for each in claimed.same_topic if each in found and not each.is_prior):
        is_printed = [
            any(is_same_amount(figure, each) for each in printed_with)
            for figure in (level, level.prior or level)
        ]
        # The claim may give the earlier amount itself, as in "up 4% to £5m from £4m".
        base = level if level.prior and len(claimed.same_topic) == 2 else found[level].stated
        if all(is_printed) or (is_printed[0] and base is not level):
            continue
        for rate in (change.quantity for change, _ in changes_of(base)):
            gap = abs(rate.value - claimed.quantity.value)
            if rate.kind == "percent" and gap > _tolerance(rate.value, base):
                right = f"the change to {level.written} is {write_amount(rate)}"
                yield Fault(f"{claimed.written} belongs elsewhere; {right}", is_sure=True)


def _tolerance(rate: float, level: Mention) -> float:
    """In points. A rate that is worked out from rounded amounts is only as exact as they are."""
    numerals = [each.quantity.numeral for each in (level, level.prior) if each]
    rounding = sum(each.step / 2 / each.value for each in numerals if each.value and each.end)
    return 1 + _RATE_TOLERANCE * rate + (100 + rate) * rounding


def _misplaced_figures(found: dict[Mention, Match], near: list[ParsedSentence]) -> Iterator[Fault]:
    chosen = {claimed: match.stated for claimed, match in found.items() if not match.working}
    rivals = [mention for sentence in near for mention in sentence.mentions if mention.written]
    for claimed in chosen:
        is_share = claimed.quantity.numeral.form == "share"
        if not is_share and (rival := find_better_figure(claimed, chosen, rivals)):
            yield Fault(f"{claimed.written} belongs elsewhere; here the report has {rival.written}")
