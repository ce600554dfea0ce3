"""One report: its brief, its statements, its summary, and what changed since the one before."""

from collections.abc import Callable
from pathlib import PurePosixPath

from markupsafe import Markup
from starlette.responses import Response

from orchestration.pages.addresses import REPORTS, SourceLinks, address
from orchestration.pages.changes import changes_of
from orchestration.pages.source import source_panel
from orchestration.pages.visits import Visit
from pragsum.briefs.html import linked_brief
from pragsum.briefs.view import view_of
from pragsum.changes.view import changes_in_brief
from pragsum.figures.model import STATEMENT_TITLES
from pragsum.rendering import statements as formats
from pragsum.rendering.amounts import written_unit
from pragsum.rendering.cited_summary import cited_sections
from resources.operations.since import with_since
from resources.store import briefs, companies, statements, summaries
from resources.store.reports import Report


def file_name(report: Report) -> str:
    return PurePosixPath(report.path).name


def _brief(visit: Visit, report: Report, links: SourceLinks) -> Markup | None:
    if not (brief := briefs.load(visit.database, report.report_id)):
        return None
    brief, since_links = with_since(visit.database, report.report_id, brief), []
    if linked := changes_of(visit, report.report_id, links.path, links.view):
        sides = map(linked.sides, changes_in_brief(linked.comparison))
        since_links = [each[0].address if each else None for each in sides]
    return linked_brief(brief, view_of(brief, file_name(report)), links, since_links)


def _statements(visit: Visit, report: Report, links: SourceLinks) -> Markup | None:
    read = statements.load(visit.database, report.report_id)
    helpers = {"titles": STATEMENT_TITLES, "formats": formats, "unit": written_unit}
    return visit.part("statements.html", read=read, links=links, **helpers) if read else None


def _summary(visit: Visit, report: Report, links: SourceLinks) -> Markup | None:
    if not (draft := summaries.default_draft(visit.database, report.report_id)):
        return None
    sections = cited_sections(draft, report.language)
    return visit.part("summary.html", sections=sections, draft=draft, report=report, links=links)


def _changes(visit: Visit, report: Report, links: SourceLinks) -> Markup | None:
    linked = changes_of(visit, report.report_id, links.path, links.view)
    return visit.part("changes.html", changes=linked) if linked else None


_TABS: dict[str, Callable[[Visit, Report, SourceLinks], Markup | None]] = {
    "brief": _brief,
    "changes": _changes,
    "statements": _statements,
    "summary": _summary,
}


def show_report(visit: Visit) -> Response:
    report = visit.report()
    place = companies.place_of(visit.database, report.report_id)
    tabs = [tab for tab in _TABS if tab != "changes" or place.previous_report_id]
    # A news item or an email has only its summary.
    tabs = tabs if report.preset == "report" else ["summary"]
    tab = visit.text("tab") if visit.text("tab") in tabs else tabs[0]
    path, view = address(REPORTS, report.report_id), {"tab": tab if tab != tabs[0] else None}
    return visit.page(
        "report.html",
        report=report,
        name=report.company or file_name(report),
        company_id=place.company_id,
        path=path,
        tabs=tabs,
        tab=tab,
        content=_TABS[tab](visit, report, SourceLinks(path, report.report_id, view)),
        source=source_panel(visit, path, view),
        opening=SourceLinks(path, report.report_id, view).place() if report.words else None,
    )
