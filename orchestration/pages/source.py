"""The panel beside a view: a report's printed page, or else its text, with the citation marked."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup
from starlette.responses import Response

from orchestration.pages.addresses import SourceLinks
from orchestration.pages.visits import NotFoundError, Visit, html_response
from pragsum.citations.excerpts import excerpt_around, excerpt_of_page
from pragsum.citations.locating import locate, quotations_by_page
from pragsum.citations.model import Citation, Span, cite_figure, cite_line
from pragsum.citations.page_worker import PageOrder
from pragsum.documents.model import Document
from pragsum.documents.signatures import is_pdf
from pragsum.errors import PragsumError
from resources.intake.originals import load_original
from resources.store import reports, statements

# The parameters that say what the panel shows.
_PLACE = ("page", "quote", "figure", "statement", "line", "at")
_MOST_PAGES = 3
_GONE = "The report's file has gone or changed since it was read, so this is its text."


def show_source(visit: Visit) -> Response:
    """The panel alone. The script joins its links to the view that is open."""
    return html_response(_panel(visit, SourceLinks("", visit.text("source"))))


def source_panel(visit: Visit, path: str, view: Mapping[str, object]) -> Markup | None:
    """None where the address cites nothing."""
    report_id = visit.text("source")
    return _panel(visit, SourceLinks(path, report_id, view)) if report_id else None


def _panel(visit: Visit, links: SourceLinks) -> Markup:
    report = visit.report(visit.request.query_params.get("source"))
    if report.words is None:
        raise NotFoundError("This report has not been read.")
    document = reports.document(visit.database, report.report_id).restore()
    citations = _citations(visit, report.report_id)
    spans = locate(document, citations)
    if document.blocks[0].page:
        cited = next((one.page for one in citations if one.page), None)
        found = list(quotations_by_page(document, spans).items())[:_MOST_PAGES]
        pages = dict(found) or {cited or visit.number("page") or 1: []}
        shown = _with_pages(visit, report, document, pages, spans)
    else:
        offset = spans[0].start if spans else visit.number("at") or 0
        shown = {"excerpt": excerpt_around(document, offset, spans), "is_marked": bool(spans)}
    here = {name: visit.text(name) for name in _PLACE}
    return visit.part(
        "source.html",
        report=report,
        links=links,
        here=here,
        is_cited=bool(citations),
        cited_text=" … ".join(document.text[start:end] for start, end in spans),
        **shown,
    )


def _citations(visit: Visit, report_id: str) -> list[Citation]:
    if quotation := visit.text("quote"):
        return [Citation(quotation, visit.number("page"))]
    name, position = visit.text("figure"), visit.number("line")
    if not (name or position) or not (read := statements.load(visit.database, report_id)):
        return []
    for kind, statement in read.statements.items():
        if statement and position and kind == visit.text("statement"):
            return [cite_line(line, kind) for line in statement.lines[position - 1 : position]]
    return cite_figure(read, name)


def _with_pages(
    visit: Visit,
    report: reports.Report,
    document: Document,
    pages: Mapping[int, Sequence[str]],
    spans: Sequence[Span],
) -> dict[str, Any]:
    data = load_original(visit.home, visit.settings, report)
    note = _GONE if data is None else ""
    if data is not None and is_pdf(data):
        try:
            return _printed(visit, data, document, pages)
        except PragsumError as error:
            note = f"The page can't be drawn ({error}), so this is its text."
    return {
        "excerpt": excerpt_of_page(document, min(pages), spans),
        "page": min(pages),
        "page_count": max(block.page or 0 for block in document.blocks),
        "is_marked": bool(spans),
        "note": note,
    }


def _printed(
    visit: Visit, data: bytes, document: Document, pages: Mapping[int, Sequence[str]]
) -> dict[str, Any]:
    """A scanned page is shown at once, and asked for again to have its words found."""
    with_ocr = bool(visit.text("ocr"))
    order = PageOrder(data, pages, document.ocr_pages if with_ocr else (), document.language)
    printed = visit.site.printer.print_pages(order)
    unmarked = [one.number for one in printed if pages.get(one.number) and not one.boxes]
    return {
        "sheets": [(one, base64.b64encode(one.picture.jpeg).decode()) for one in printed],
        "page": printed[0].number,
        "page_count": printed[0].count,
        "is_marked": any(one.boxes for one in printed),
        "needs_ocr": not with_ocr and any(page in document.ocr_pages for page in unmarked),
    }
