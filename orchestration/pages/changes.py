"""What changed in a report since the one before, each change with its place in both."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from orchestration.pages.addresses import SourceLinks
from orchestration.pages.visits import Visit
from pragsum.changes.model import Change, Comparison
from pragsum.changes.view import NO_CHANGES, ChangeSection, sections_of
from pragsum.figures.definitions import FIGURES
from resources.postgres.database import Database
from resources.store import briefs, changes, companies, reports

# In characters: enough of a quotation to tell which of the two reports has it.
_OPENING = 60


class Side(NamedTuple):
    label: str
    address: str


@dataclass(frozen=True)
class LinkedChanges:
    comparison: Comparison
    database: Database
    old: SourceLinks
    new: SourceLinks
    when_none: str = NO_CHANGES

    @property
    def sections(self) -> tuple[ChangeSection, ...]:
        return sections_of(self.comparison)

    def sides(self, change: Change) -> list[Side]:
        """The place that says most comes first: the quotation's, or else the later report's."""
        quotes_old = bool(change.quotation) and not self._is_in_new(change.quotation)
        old = self.old, self.comparison.old_year or "earlier report", change.old_page, quotes_old
        new = self.new, self.comparison.new_year or "later report", change.new_page, not quotes_old
        sides = []
        for links, name, page, is_quoted in (old, new) if quotes_old else (new, old):
            if address := self._address(change, links, page, change.quotation * is_quoted):
                sides.append(Side(f"{name}, page {page}" if page else str(name), address))
        return sides

    def _address(
        self, change: Change, links: SourceLinks, page: int | None, quotation: str
    ) -> str | None:
        if quotation:
            return links.quotation(quotation, page)
        if change.subject in FIGURES:
            return links.figure(change.subject)
        if brief := briefs.load(self.database, links.report_id):
            if change.kind == "auditor" and (auditor := brief.details["auditor"]):
                return links.quotation(auditor.text, auditor.page)
            for warning in brief.warnings:
                if warning.kind == change.subject and warning.text:
                    return links.quotation(warning.text, warning.page)
        return links.place(page=page) if page else None

    def _is_in_new(self, quotation: str) -> bool:
        return " ".join(quotation.split())[:_OPENING] in self._new_text

    @cached_property
    def _new_text(self) -> str:
        return reports.text(self.database, self.new.report_id).replace("\n", " ").replace("\t", " ")


def changes_of(
    visit: Visit, report_id: str, path: str, view: Mapping[str, object]
) -> LinkedChanges | None:
    """None for a report that has not been compared with one before it."""
    previous_id = companies.place_of(visit.database, report_id).previous_report_id
    if not previous_id or (comparison := changes.comparison(visit.database, report_id)) is None:
        return None
    old, new = (SourceLinks(path, each, view) for each in (previous_id, report_id))
    return LinkedChanges(comparison, visit.database, old, new)
