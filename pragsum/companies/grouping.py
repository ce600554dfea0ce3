"""Puts reports into companies, and gives each company an id that it keeps."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, product

from pragsum.companies.evidence import Link, are_rivals, are_unlike, keys_of, link_between
from pragsum.companies.identity import ReportIdentity
from pragsum.companies.names import id_from_name

# Of the reports that share a key, in the order of their years, each is compared with the next few.
_NEIGHBORS = 12
# Of a company's reports, as many are asked whether another's can join them.
_WITNESSES = 40


@dataclass(frozen=True, slots=True)
class Member:
    identity: ReportIdentity
    # The company that it has been in so far.
    held_id: str | None = None
    # The company that the user has put it in.
    given_id: str | None = None


def group_reports(
    members: Mapping[str, Member], is_taken: Callable[[str], bool] = lambda _: False
) -> dict[str, str | None]:
    """Each report's company. A report that no name or link places has none.

    `members` are in the order in which they came: of two companies that turn out to be one, the
    older keeps its id. `is_taken` tells the ids of the companies that are not among them.
    """
    given = {report: one.given_id for report, one in members.items() if one.given_id}
    free = {report: one for report, one in members.items() if report not in given}
    placed: dict[str, str | None] = dict(given)
    used = {members[report].held_id for report in given}
    # Those that have an id choose first, so that no newcomer takes it.
    for group in sorted(_groups(free), key=lambda group: not any(free[r].held_id for r in group)):
        own = [free[report] for report in group]
        company_id = (
            _held_id(own, used - set(given.values()))
            or _id_to_follow(own, [members[report] for report in given])
            or _new_id(own, lambda wanted: wanted in used or is_taken(wanted))
        )
        used.add(company_id)
        placed |= dict.fromkeys(group, company_id)
    return placed


def _groups(members: Mapping[str, Member]) -> list[list[str]]:
    """Joins along the strongest links first, unless two groups contradict each other."""
    group_of = {report: [report] for report in members}
    for link, one, other in sorted(_links(members), key=lambda each: -each[0]):
        larger, smaller = sorted((group_of[one], group_of[other]), key=len, reverse=True)
        if larger is not smaller and _can_join(members, larger, smaller, link):
            larger += smaller
            group_of |= dict.fromkeys(smaller, larger)
    groups: dict[str, list[str]] = defaultdict(list)
    for report in members:
        groups[group_of[report][0]].append(report)
    return list(groups.values())


def _links(members: Mapping[str, Member]) -> Iterator[tuple[Link, str, str]]:
    by_key: dict[str, list[str]] = defaultdict(list)
    by_company: dict[str, list[str]] = defaultdict(list)
    for report in sorted(members, key=lambda each: (members[each].identity.fiscal_year or 0, each)):
        for key in keys_of(members[report].identity):
            by_key[key].append(report)
        if held_id := members[report].held_id:
            by_company[held_id].append(report)
    for one, other in _neighbors(by_key.values()):
        if link := link_between(members[one].identity, members[other].identity):
            yield link, one, other
    # A company stays whole when the report that linked its two names is removed.
    yield from ((Link.EARLIER_GROUPING, *pair) for pair in _neighbors(by_company.values()))


def _neighbors(lists: Iterable[list[str]]) -> list[tuple[str, str]]:
    return sorted(
        {
            (report, following)
            for reports in lists
            for place, report in enumerate(reports, start=1)
            for following in reports[place : place + _NEIGHBORS]
        }
    )


def _can_join(members: Mapping[str, Member], one: list[str], other: list[str], link: Link) -> bool:
    sides = ([members[report].identity for report in side[:_WITNESSES]] for side in (one, other))
    pairs = list(product(*sides))
    if any(are_rivals(*pair) for pair in pairs):
        return False
    if link == Link.EARLIER_GROUPING:
        return not any(are_unlike(a, b) for a, b in pairs if a.fiscal_year == b.fiscal_year)
    return link > Link.NAME or not any(are_unlike(*pair) for pair in pairs)


def _held_id(group: list[Member], used: set[str | None]) -> str | None:
    return next((one.held_id for one in group if one.held_id and one.held_id not in used), None)


def _id_to_follow(group: list[Member], given: list[Member]) -> str | None:
    """A report that lands later joins those that the user has placed, where it belongs with them.

    One that lands with them does not, as the user may have placed them to part them from it.
    """
    links: Counter[str] = Counter()
    for new, placed in product(group[:_WITNESSES], given):
        if placed.held_id and (link := link_between(new.identity, placed.identity)):
            links[placed.held_id] = max(links[placed.held_id], link)
    return links.most_common(1)[0][0] if links else None


def _new_id(group: list[Member], is_taken: Callable[[str], bool]) -> str | None:
    name = name_of([one.identity for one in group])
    if not name or not (plain := id_from_name(name)):
        return None
    candidates = (plain if number == 1 else f"{plain}-{number}" for number in count(1))
    return next(candidate for candidate in candidates if not is_taken(candidate))


def name_of(reports: Iterable[ReportIdentity]) -> str | None:
    """The latest, and of one year's the fullest."""
    named = [(one.fiscal_year or 0, len(one.name), one.name) for one in reports if one.name]
    return max(named)[2] if named else None
