"""Whether a figure stands among the same words in the summary as in its source."""

from collections.abc import Iterable, Mapping, Sequence

from pragsum.checking.amounts import is_same_amount
from pragsum.checking.conflicts import conflicts
from pragsum.checking.mentions import Mention
from pragsum.checking.parsing import neighbors
from pragsum.checking.sources import Sentence

_ECHO_WEIGHT = 0.25
# By how much another figure must fit better: alone, and where the two have changed places.
_MARGIN = 1.6
_SWAP_MARGIN = 1.2
# So many neighboring tokens alike show that the words were copied from there.
_COPIED = 5
# The weight from which a word is part of a figure's own label.
_BOUND = 0.7
_OPPOSITES = {
    "direction": {"up": "down", "down": "up", "better": "worse", "worse": "better"},
    "sign": {"profit": "loss", "loss": "profit", "result": "loss"},
}
_SIDES = {"better": "up", "worse": "down", "result": "profit"}


def fit(claimed: Mention, stated: Mention) -> float:
    return label_fit(claimed, stated) + _ECHO_WEIGHT * _echo(claimed, stated)


def label_fit(claimed: Mention, stated: Mention) -> float:
    return sum(weight * stated.label.get(stem, 0) for stem, weight in claimed.label.items())


def better_figure(
    claimed: Mention, chosen: Mapping[Mention, Mention], rivals: Iterable[Mention]
) -> Mention | None:
    """Another figure that the source gives in the words which the summary puts around this one."""
    own = chosen[claimed]
    for rival in rivals:
        if rival is own or is_same_amount(claimed, rival.quantity):
            continue
        if rival.quantity.is_date != claimed.quantity.is_date:
            continue
        echo = _echo(claimed, rival)
        is_copy = echo >= min(_COPIED, len(claimed.left + claimed.right))
        if is_copy and echo - _echo(claimed, own) >= 3:
            if label_fit(claimed, rival) >= label_fit(claimed, own) - 0.3:
                return rival
        if rival.quantity.kind != own.quantity.kind or claimed.quantity.is_date:
            continue
        gain = fit(claimed, rival) - fit(claimed, own)
        if gain <= 0 or dict(conflicts(claimed, rival)).keys() - {"sign", "direction"}:
            continue
        holders = [other for other in chosen if is_same_amount(other, rival.quantity)]
        if not holders and (gain > _MARGIN or _is_named_instead(claimed, own, rival)):
            return rival
        gains = (fit(other, own) - fit(other, rival) for other in holders)
        if any(theirs > 0.2 and gain + theirs > _SWAP_MARGIN for theirs in gains):
            return rival
    return None


def _is_named_instead(claimed: Mention, own: Mention, rival: Mention) -> bool:
    """As "Marine revenue" is for "Aerospace revenue": all of one label, and not the other."""
    ours, owns, rivals = (
        {stem for stem, weight in each.label.items() if weight >= _BOUND}
        for each in (claimed, own, rival)
    )
    return bool(rivals - owns and owns - claimed.label.keys() and rivals <= ours)


def reversed_word(claim: Sentence, sources: Sequence[Sentence]) -> str | None:
    """A word such as "rose" or "profit" where the source, in the same words, has its opposite."""
    for facet, opposites in _OPPOSITES.items():
        for place, token in enumerate(claim.tokens):
            if (value := token.tags.get(facet)) not in opposites:
                continue
            side, around = _SIDES.get(value, value), neighbors(claim.tokens, place)
            best = {True: 0, False: 0}
            for source in sources:
                for at, other in enumerate(source.tokens):
                    if told := other.tags.get(facet):
                        is_alike = _SIDES.get(told, told) == side or (
                            told != opposites[value]
                            and {told, value} & {"better", "worse"} != set()
                        )
                        echo = _shared(around, neighbors(source.tokens, at))
                        best[is_alike] = max(best[is_alike], echo)
            if best[False] >= min(_COPIED, sum(map(len, around))) and best[False] > best[True] + 1:
                return claim.text[token.start : token.start + len(token.text)]
    return None


def _echo(claimed: Mention, stated: Mention) -> int:
    return _shared((claimed.left, claimed.right), (stated.left, stated.right))


def _shared(ours: Sequence[Sequence[str]], theirs: Sequence[Sequence[str]]) -> int:
    count = 0
    for one, other in zip(ours, theirs, strict=True):
        for a, b in zip(one, other, strict=False):
            if a != b:
                break
            count += 1
    return count
