"""Words such as "rose" or "profit" that say the opposite of the source."""

from collections.abc import Iterator, Sequence

from pragsum.checking.amounts import is_same_amount
from pragsum.checking.context_matching import COPIED_TOKENS, shared_neighbors
from pragsum.checking.parsing import neighbors
from pragsum.checking.sources import ParsedSentence
from pragsum.checking.tokens import Token

_OPPOSITES = {
    "direction": {"up": {"down"}, "down": {"up"}, "better": {"worse"}, "worse": {"better"}},
    "sign": {"profit": {"loss"}, "loss": {"profit", "result"}, "result": {"loss"}},
}
# How far a verb may stand from its item, in tokens.
_REACH = 3


def reversed_words(
    claim: ParsedSentence, near: Sequence[ParsedSentence], key_figures: Sequence[ParsedSentence]
) -> Iterator[str]:
    for place, token in enumerate(claim.tokens):
        is_reversed = any(
            token.tags.get(facet) in opposites and _is_flipped_copy(claim, place, facet, near)
            for facet, opposites in _OPPOSITES.items()
        )
        if is_reversed or _opposes_sources(claim, place, [*near, *key_figures]):
            yield claim.text[token.start : token.start + len(token.text)]


def _is_flipped_copy(
    claim: ParsedSentence, place: int, facet: str, near: Sequence[ParsedSentence]
) -> bool:
    """Whether a source has the same words around the opposite word."""
    opposites, around = (
        _OPPOSITES[facet][claim.tokens[place].tags[facet]],
        neighbors(claim.tokens, place),
    )
    best = {True: 0, False: 0}
    for source in near:
        if _has_other_figures(source, claim):
            continue
        for at, token in enumerate(source.tokens):
            if told := token.tags.get(facet):
                echo = shared_neighbors(around, neighbors(source.tokens, at))
                best[told in opposites] = max(best[told in opposites], echo)
    return best[True] >= min(COPIED_TOKENS, sum(map(len, around))) and best[True] > best[False] + 1


def _has_other_figures(source: ParsedSentence, claim: ParsedSentence) -> bool:
    """A sentence with other figures is about something else, however alike its words."""
    ours, theirs = (
        [each for each in sentence.mentions if each.written and not each.quantity.is_date]
        for sentence in (claim, source)
    )
    is_shared = any(is_same_amount(one, other.quantity) for one in ours for other in theirs)
    return bool(ours and theirs) and not is_shared


def _opposes_sources(claim: ParsedSentence, place: int, sources: Sequence[ParsedSentence]) -> bool:
    """Whether a claim with no figure, as "Sales fell", opposes all that the sources say."""
    direction = claim.tokens[place].tags.get("direction")
    if direction not in ("up", "down") or any(token.is_figure for token in claim.tokens):
        return False
    subject = claim.tokens[max(0, place - _REACH) : place]
    told = _directions_told({token.tags.get("item") for token in subject} - {None}, sources)
    return told == _OPPOSITES["direction"][direction] and not any(
        _may_mean(token, direction)
        for source in sources
        if source.stems & claim.stems - {token.stem for token in subject}
        for token in source.tokens
    )


def _directions_told(items: set[str | None], sources: Sequence[ParsedSentence]) -> set[str | None]:
    return {
        stated.trend or stated.facet("direction").likely
        for source in sources
        for stated in source.mentions
        if stated.facet("item").likely in items and stated.facet("sign").likely != "loss"
    } - {None}


def _may_mean(token: Token, direction: str) -> bool:
    return token.tags.get("direction") in (direction, "better", "worse")
