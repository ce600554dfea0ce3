"""Files to hand over: the same that the commands write."""

from pathlib import PurePosixPath

from starlette.responses import Response

from orchestration.pages.report import file_name
from orchestration.pages.visits import NotFoundError, Visit, download
from pragsum.briefs.html import briefs_to_html
from pragsum.documents.signatures import is_pdf
from pragsum.rendering.workbook import statements_to_xlsx
from resources.intake.originals import load_original
from resources.operations.since import with_since
from resources.store import briefs, statements
from resources.warehouse.export import export_home

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def send_brief(visit: Visit) -> Response:
    name = file_name(report := visit.report())
    if not (brief := briefs.load(visit.database, report.report_id)):
        raise NotFoundError("This report has no brief yet.")
    text = briefs_to_html([(with_since(visit.database, report.report_id, brief), name)])
    return download(text.encode(), f"{PurePosixPath(name).stem}-brief.html", "text/html")


def send_statements(visit: Visit) -> Response:
    name = file_name(report := visit.report())
    if not (read := statements.load(visit.database, report.report_id)):
        raise NotFoundError("This report's statements have not been read yet.")
    return download(statements_to_xlsx(read, name), f"{PurePosixPath(name).stem}.xlsx", _XLSX)


def send_pdf(visit: Visit) -> Response:
    """No other kind of original is sent, as a report's own HTML must never run here."""
    data = load_original(visit.home, visit.settings, report := visit.report())
    if data is None or not is_pdf(data):
        raise NotFoundError("This report has no PDF, or its file has gone or changed.")
    return download(data, file_name(report), "application/pdf", is_inline=True)


def send_companies(visit: Visit) -> Response:
    return download(export_home(visit.home)[0], f"{visit.home.root.name}.xlsx", _XLSX)
