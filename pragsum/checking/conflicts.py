"""How a summary's use of a figure may differ from the source's, though the amount is the same."""

from collections.abc import Iterator

from pragsum.checking.amounts import is_same_amount
from pragsum.checking.mentions import Mention

_QUALIFIERS = {"underlying", "adjusted", "like_for_like"}
_OTHER_THINGS = {
    "payment": "another dividend",
    "dilution": "another count of shares",
    "part": "another part of the year",
    "month": "another month",
}


def conflicts(claimed: Mention, stated: Mention) -> Iterator[tuple[str, str]]:
    """Each facet that differs, and the fault's message without the figure."""
    if _differs_in_sign(claimed, stated):
        yield "sign", "has the opposite sign in the report"
    if _differs_in_direction(claimed, stated):
        yield "direction", "moved the other way in the report"
    if fault := _basis_fault(claimed, stated):
        yield "basis", fault
    if _differs_in_item(claimed, stated):
        yield "item", "is the figure of another item in the report"
    for name, thing in _OTHER_THINGS.items():
        if claimed.facet(name).contradicts(stated.facet(name)):
            yield name, f"is for {thing} in the report"
    if _differs_in_period(claimed, stated):
        yield "period", "is for another year in the report"
    if _differs_in_role(claimed, stated):
        was = "a change, not a level" if stated.role == "change" else "a level, not a change"
        yield "role", f"is {was}, in the report"
    if {claimed.hedge, stated.hedge} == {"over", "under"} and (
        claimed.quantity.value == stated.quantity.value
    ):
        yield "hedge", "is the opposite bound in the report"


def _differs_in_sign(claimed: Mention, stated: Mention) -> bool:
    for one, other in ((claimed, stated), (stated, claimed)):
        sign, direction = other.facet("sign"), other.facet("direction")
        is_marked = one.facet("sign").likely == "loss" and one.quantity.mark
        # "-5%" and "down 5%" say the same.
        is_fall = direction.likely == "down" and (
            other.role == "change" or (not other.role and other.quantity.kind == "percent")
        )
        if is_marked and "loss" not in sign.possible and not is_fall:
            return True
        if is_marked and one is claimed and not other.quantity.mark and one.role == "change":
            return one.facet("direction").likely == "up"
    return claimed.facet("sign").contradicts(stated.facet("sign"))


def _differs_in_direction(claimed: Mention, stated: Mention) -> bool:
    in_summary, in_source = claimed.facet("direction"), stated.facet("direction")
    if not in_summary.likely or in_summary.likely in in_source.possible:
        return False
    if stated.trend and not (stated.role == "change" and in_source.likely):
        return stated.trend not in in_summary.possible
    return in_summary.contradicts(in_source)


def _basis_fault(claimed: Mention, stated: Mention) -> str | None:
    in_summary, in_source = claimed.facet("basis"), stated.facet("basis")
    called, basis = in_summary.likely, in_source.likely
    qualifiers = in_source.possible & _QUALIFIERS
    if basis in _QUALIFIERS:
        is_vague = basis == "underlying"
        names = {"adjusted" if is_vague else basis, "underlying"}
        names |= {str(called)} & (_QUALIFIERS if is_vague else qualifiers)
        if not called and any(
            names & ours.facet("basis").possible and theirs.facet("basis").likely == basis
            for ours, theirs in _given_together(claimed, stated)
        ):
            return None
        is_miscalled = called == "statutory" and "statutory" not in in_source.possible
        if is_miscalled or not names & in_summary.possible:
            return f"is {basis.replace('_', '-')} in the report, and must be called so"
    elif called in _QUALIFIERS and not qualifiers:
        return f"is not called {called.replace('_', '-')} in the report"
    return None


def _differs_in_item(claimed: Mention, stated: Mention) -> bool:
    in_summary, in_source = claimed.facet("item"), stated.facet("item")
    # A margin may be put as a profit's share of sales.
    margins = [(facet.likely or "").startswith("margin") for facet in (in_summary, in_source)]
    if claimed.quantity.kind == "percent" and margins[0] != margins[1]:
        return in_summary.contradicts(in_source) and "change" in (claimed.role, stated.role)
    return in_summary.contradicts(in_source)


def _differs_in_period(claimed: Mention, stated: Mention) -> bool:
    if claimed.year and stated.year and "change" not in (claimed.role, stated.role):
        return claimed.year != stated.year
    if stated.prior:
        is_that_year = claimed.year and claimed.year == stated.prior.year
        return claimed.is_prior or bool(is_that_year)
    if stated.is_prior:
        is_beside = any(theirs.prior is stated for _, theirs in _given_together(claimed, stated))
        is_told = claimed.is_prior or claimed.may_be_prior or claimed.year or is_beside
        return bool(claimed.prior) or not is_told
    return False


def _differs_in_role(claimed: Mention, stated: Mention) -> bool:
    for change, other in ((claimed, stated), (stated, claimed)):
        moved = change.facet("direction").likely
        if change.role == "change" and other.role != "change" and moved:
            is_still = not (other.facet("direction").possible or other.quantity.mark)
            if _is_level(other, is_still):
                return True
            if is_still and change is claimed and other.quantity.kind == "percent":
                return bool(other.facet("item").likely)
    return False


def _is_level(mention: Mention, is_still: bool) -> bool:
    if mention.role == "level" and mention.facet("direction").likely:
        return True
    return mention.quantity.kind == "money" and bool(mention.prior or mention.is_prior or is_still)


def _given_together(claimed: Mention, stated: Mention) -> Iterator[tuple[Mention, Mention]]:
    """The other figures of the source's topic that the summary's sentence has too."""
    for theirs in stated.same_topic:
        for ours in claimed.neighbors:
            if is_same_amount(ours, theirs.quantity):
                yield ours, theirs
