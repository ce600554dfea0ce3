"""What a comparison shows, and in which words. Each format only lays this out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from textwrap import shorten

from pragsum.briefs.model import Since
from pragsum.changes.model import Change, ChangeKind, Comparison
from pragsum.rendering.outline import Part
from pragsum.rendering.printable import printable

NO_CHANGES = "No changes were found."
_TITLES: dict[ChangeKind, str] = {
    "new_warning": "New warnings",
    "cleared_warning": "Cleared warnings",
    "auditor": "New auditor",
    "restated": "Comparatives that differ from what was first reported",
    "figure": "The figures that moved most",
    "new_risk": "New risks",
    "dropped_risk": "Dropped risks",
    "outlook": "This year's result, and last year's outlook",
}
# A brief has its own figures and warnings, so it needs only a line on each.
_IN_A_BRIEF: dict[ChangeKind, tuple[str, int]] = {
    "new_warning": ("New warning", 5),
    "cleared_warning": ("Cleared", 5),
    "auditor": ("Changed", 1),
    "restated": ("Restated", 1),
    "figure": ("Moved most", 1),
    "new_risk": ("New risk", 2),
    "dropped_risk": ("Dropped risk", 1),
}
# In characters.
_LONGEST_IN_A_BRIEF = 280


@dataclass(frozen=True, slots=True)
class ChangeItem:
    """Its strings are plain text on one line, which each format must still escape."""

    statement: str
    quotation: str
    old_page: int | None
    new_page: int | None
    # What a page needs to link it to its places in the two reports.
    change: Change

    def cited(self, old_year: int | None, new_year: int | None) -> str:
        has_years = old_year and new_year and old_year != new_year
        names = (old_year, new_year) if has_years else ("earlier", "later")
        pages = [
            f"{name} report, page {page}"
            for name, page in zip(names, (self.old_page, self.new_page), strict=True)
            if page
        ]
        quoted = f"“{self.quotation}”" if self.quotation else ""
        citation = f"({'; '.join(pages)})" if pages else ""
        return " ".join(filter(None, (self.statement, quoted, citation)))


@dataclass(frozen=True, slots=True)
class ChangeSection:
    title: str
    items: tuple[ChangeItem, ...]


def sections_of(changes: Iterable[Change]) -> tuple[ChangeSection, ...]:
    by_kind: dict[ChangeKind, list[Change]] = {kind: [] for kind in _TITLES}
    for change in changes:
        by_kind[change.kind].append(change)
    return tuple(
        ChangeSection(_TITLES[kind], tuple(_items(own))) for kind, own in by_kind.items() if own
    )


def _items(changes: list[Change]) -> Iterator[ChangeItem]:
    """The reason for several restated figures stands once, after the last of them."""
    for change, following in zip_longest(changes, changes[1:]):
        if change.kind != "restated" or not change.quotation:
            yield _item(change)
            continue
        yield _item(replace(change, quotation=""))
        if not following or following.quotation != change.quotation:
            reason = Change("restated", "The reason given:", change.quotation)
            yield _item(replace(reason, new_page=change.reason_page))


def _item(change: Change) -> ChangeItem:
    words = printable(change.statement), printable(change.quotation)
    return ChangeItem(*words, change.old_page, change.new_page, change)


def comparison_parts(comparison: Comparison, name: str) -> Iterator[Part]:
    """`name` is the later file's, and is the title where the company is not known."""
    years = comparison.old_year, comparison.new_year
    span = f", {years[0]} to {years[1]}" if all(years) and years[0] != years[1] else ""
    yield Part("title", printable(f"{comparison.company or name}{span}"))
    for section in sections_of(comparison):
        yield Part("section", section.title)
        yield from (Part("item", item.cited(*years)) for item in section.items)
    if not comparison.changes:
        yield Part("paragraph", NO_CHANGES)
    yield from (Part("note", note) for note in comparison.notes)


def changes_in_brief(comparison: Comparison) -> list[Change]:
    """Those that `since_last_year` gives a line, in the same order."""
    return [
        change
        for kind, (_, most) in _IN_A_BRIEF.items()
        for change in [change for change in comparison if change.kind == kind][:most]
    ]


def since_last_year(comparison: Comparison) -> Since:
    """The short section of a brief in a home."""
    years = comparison.old_year, comparison.new_year
    lines = []
    for kind, (label, most) in _IN_A_BRIEF.items():
        own = [change for change in comparison if change.kind == kind]
        lines += [f"{label}: {_shortened(change).cited(*years)}" for change in own[:most]]
        if len(own) > most and kind != "figure":
            lines[-1] += f" And {len(own) - most} more."
    is_after_a_gap = years[0] and years[1] and years[1] - years[0] > 1
    title = f"Since {years[0]}" if is_after_a_gap else "Since last year"
    return Since(title, tuple(lines or [NO_CHANGES]))


def _shortened(change: Change) -> ChangeItem:
    item = _item(change)
    if item.statement:
        return replace(item, statement=item.statement.rstrip(":.") + ".", quotation="")
    return replace(item, quotation=shorten(item.quotation, _LONGEST_IN_A_BRIEF, placeholder=" […]"))
