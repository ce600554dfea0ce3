"""What shows that two reports are of one company, and what shows that they are not."""

from enum import IntEnum
from math import isclose, log10

from pragsum.companies.identity import ReportIdentity
from pragsum.companies.names import parse_name

# A shorter number may be a misreading, or stand in another country's register too.
_SHORTEST_IDENTIFIER = 5
_FEWEST_DIGITS = 3
# Of amounts that agree by chance, each digit makes it ten times less likely.
_FEWEST_MATCHES, _FEWEST_DIGITS_IN_ALL = 3, 12
# A subsidiary that is nearly the whole group may share its revenue and profit, but not these.
_OWN_FIGURES = ("total_assets", "equity")
# Neither an amendment nor a restatement moves most figures by as much.
_FAR_APART = 0.2


class Link(IntEnum):
    """From the weakest evidence to the strongest."""

    NONE = 0
    EARLIER_GROUPING = 1
    NAME = 2
    AMOUNTS = 3
    IDENTIFIER = 4


def keys_of(report: ReportIdentity) -> list[str]:
    """Two reports can be linked only if they share one, so that no others need be compared."""
    keys = [f"{scheme}:{number}" for scheme, number in _identifiers(report).items()]
    if report.name:
        keys.append(f"name:{parse_name(report.name).stem}")
    for years_back, amounts in enumerate((report.values, report.priors)):
        keys += [
            f"{figure}:{report.fiscal_year - years_back}:{amount:.0f}"
            for figure, amount in amounts.items()
            if report.fiscal_year and _digits(amount) > _FEWEST_DIGITS
        ]
    return keys


def link_between(one: ReportIdentity, other: ReportIdentity) -> Link:
    if are_rivals(one, other):
        return Link.NONE
    if _identifiers(one).items() & _identifiers(other).items():
        return Link.IDENTIFIER
    if _amounts_prove_it(one, other):
        return Link.AMOUNTS
    return Link.NAME if _share_a_name(one, other) and not are_unlike(one, other) else Link.NONE


def are_rivals(one: ReportIdentity, other: ReportIdentity) -> bool:
    """Whether they are two entities' accounts for one year, which no evidence can join."""
    if not (one.is_annual and other.is_annual and one.fiscal_year):
        return False
    if one.fiscal_year != other.fiscal_year:
        return False
    if _identifiers_differ(one, other):
        return True
    # A company that moves its year's end may report twice in one year.
    if one.period_end and other.period_end and one.period_end[:7] != other.period_end[:7]:
        return False
    has_two_names = bool(one.name and other.name) and not _share_a_name(one, other)
    return has_two_names and not all(a == b for a, b in _common_amounts(one, other).values())


def are_unlike(one: ReportIdentity, other: ReportIdentity) -> bool:
    """Whether something that is stronger than a shared name tells them apart."""
    if _identifiers_differ(one, other):
        return True
    names = [parse_name(report.name) for report in (one, other) if report.name]
    if len({name.stem for name in names}) == 1 and len({n.form for n in names} - {None}) > 1:
        return True
    pairs = _common_amounts(one, other).values()
    return len(pairs) >= _FEWEST_MATCHES and not any(_are_near(*pair) for pair in pairs)


def is_still_itself(before: ReportIdentity, now: ReportIdentity) -> bool:
    """Whether a report that was replaced or corrected can stay in its company."""
    return (before.name == now.name or _share_a_name(before, now)) and not are_unlike(before, now)


def _share_a_name(one: ReportIdentity, other: ReportIdentity) -> bool:
    if not (one.name and other.name):
        return False
    first, second = parse_name(one.name), parse_name(other.name)
    return first.stem == second.stem and len({first.form, second.form} - {None}) <= 1


def _identifiers(report: ReportIdentity) -> dict[str, str]:
    return {
        scheme: number
        for scheme, number in report.identifiers.items()
        if len(number) >= _SHORTEST_IDENTIFIER
    }


def _identifiers_differ(one: ReportIdentity, other: ReportIdentity) -> bool:
    """One that agrees outweighs one that differs, as a company may get a new file number."""
    own, others = _identifiers(one), _identifiers(other)
    return bool(own.keys() & others.keys()) and not own.items() & others.items()


def _common_amounts(one: ReportIdentity, other: ReportIdentity) -> dict[str, tuple[float, float]]:
    """By figure, what each says of the latest year that both report on."""
    if not (one.fiscal_year and other.fiscal_year) or one.currency != other.currency:
        return {}
    earlier, later = sorted((one, other), key=lambda report: report.fiscal_year or 0)
    repeated = {0: later.values, 1: later.priors}.get(abs(one.fiscal_year - other.fiscal_year), {})
    return {
        figure: (earlier.values[figure], amount)
        for figure, amount in repeated.items()
        if figure in earlier.values
    }


def _amounts_prove_it(one: ReportIdentity, other: ReportIdentity) -> bool:
    pairs = _common_amounts(one, other)
    matches = {abs(a) for a, b in pairs.values() if a == b and _digits(a) >= _FEWEST_DIGITS}
    own = [pairs[figure][0] == pairs[figure][1] for figure in _OWN_FIGURES if figure in pairs]
    differing = sum(a != b for a, b in pairs.values())
    return (
        len(matches) >= _FEWEST_MATCHES
        and sum(map(_digits, matches)) >= _FEWEST_DIGITS_IN_ALL
        and (all(own) and differing <= len(matches) if own else not differing)
    )


def _are_near(one: float, other: float) -> bool:
    """Thousands that were taken for units are a fault of reading, and tell nothing apart."""
    if not (one and other):
        return one == other
    thousands = round(log10(abs(one / other)) / 3)
    return isclose(
        abs(one), abs(other) * 1000**thousands, rel_tol=0.001 if thousands else _FAR_APART
    )


def _digits(amount: float) -> int:
    return len(f"{abs(amount):.0f}".rstrip("0"))
