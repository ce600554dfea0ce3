"""Whether a figure stands among the same words in the summary as in its source."""

from collections.abc import Iterable, Mapping

from pragsum.checking.amounts import is_same_amount
from pragsum.checking.conflicts import conflicts
from pragsum.checking.mentions import Mention

_CONTEXT_WEIGHT = 0.25
# By how much another figure must fit better: alone, and where the two have changed places.
_MARGIN = 1.6
_SWAP_MARGIN = 1.2
# This many equal neighboring tokens show that the words were copied.
_COPIED_TOKENS = 5
# The weight from which a word is part of a figure's own label.
_LABEL_WEIGHT = 0.7


def fit(claimed: Mention, stated: Mention) -> float:
    return label_fit(claimed, stated) + _CONTEXT_WEIGHT * _shared_context(claimed, stated)


def label_fit(claimed: Mention, stated: Mention) -> float:
    return sum(weight * stated.label.get(stem, 0) for stem, weight in claimed.label.items())


def find_better_figure(
    claimed: Mention, chosen: Mapping[Mention, Mention], rivals: Iterable[Mention]
) -> Mention | None:
    """Another figure that the source gives in the words which the summary puts around this one."""
    own = chosen[claimed]
    # Where the sentence's other figures come from, this one is likely to come from too.
    others = [chosen[each] for each in claimed.neighbors if each in chosen and each.label]
    is_corroborated = any(each in own.neighbors for each in others)
    for rival in rivals:
        if rival is own or is_same_amount(claimed, rival.quantity):
            continue
        if rival.quantity.is_date == claimed.quantity.is_date and (
            _is_copied_from(claimed, own, rival)
            or _fits_better(claimed, rival, chosen, is_corroborated)
        ):
            return rival
    return None


def _is_copied_from(claimed: Mention, own: Mention, rival: Mention) -> bool:
    """Whether the words around the figure are those that the source has around the rival."""
    shared = _shared_context(claimed, rival)
    is_copy = shared >= min(_COPIED_TOKENS, len(claimed.left + claimed.right))
    is_as_apt = label_fit(claimed, rival) >= label_fit(claimed, own) - 0.3
    # "Profit was 4% lower" starts as "profit was £18m" does.
    is_copy &= not (claimed.role == own.role == "change" != rival.role)
    return is_copy and shared - _shared_context(claimed, own) >= 3 and is_as_apt


def _fits_better(
    claimed: Mention, rival: Mention, chosen: Mapping[Mention, Mention], is_corroborated: bool
) -> bool:
    own = chosen[claimed]
    is_beside = rival in own.neighbors
    is_alike = rival.quantity.kind == own.quantity.kind and not claimed.quantity.is_date
    if not is_alike or (is_corroborated and not is_beside):
        return False
    gain = fit(claimed, rival) - fit(claimed, own)
    is_named_instead = _is_named_instead(claimed, own, rival)
    # In "the UK gave £9m and Europe £5m", the verb stands by the first figure alone.
    least = -_MARGIN if is_named_instead and is_beside else 0
    if gain <= least or dict(conflicts(claimed, rival)).keys() - {"sign", "direction"}:
        return False
    if (swap_gain := _gain_of_swap(own, rival, chosen)) is not None:
        return swap_gain > 0.2 and gain + swap_gain > _SWAP_MARGIN
    return (
        gain > _MARGIN
        or is_named_instead
        or (not is_corroborated and _is_in_place(claimed, rival, chosen))
    )


def _gain_of_swap(own: Mention, rival: Mention, chosen: Iterable[Mention]) -> float | None:
    """If the summary also has the rival's amount, how much better `own` fits in its place."""
    holders = (other for other in chosen if is_same_amount(other, rival.quantity))
    return max((fit(other, own) - fit(other, rival) for other in holders), default=None)


def _is_in_place(claimed: Mention, rival: Mention, chosen: Mapping[Mention, Mention]) -> bool:
    """Whether the rival stands, for the same year, with the other figures of the claim's topic."""
    sources = (chosen[each] for each in claimed.same_topic if each in chosen)
    return rival.is_prior == claimed.is_prior and any(rival in each.same_topic for each in sources)


def _is_named_instead(claimed: Mention, own: Mention, rival: Mention) -> bool:
    """Whether the claim has the rival's label ("Marine sales") and not its own ("Air sales")."""
    ours, owns, rivals = (
        {stem for stem, weight in each.label.items() if weight >= _LABEL_WEIGHT}
        for each in (claimed, own, rival)
    )
    return bool(rivals - owns and owns - claimed.label.keys() and rivals <= ours)


def _shared_context(claimed: Mention, stated: Mention) -> int:
    count = 0
    for one, other in ((claimed.left, stated.left), (claimed.right, stated.right)):
        for a, b in zip(one, other, strict=False):
            if a != b:
                break
            count += 1
    return count
