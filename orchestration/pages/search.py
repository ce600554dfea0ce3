"""Search across the home's reports."""

from functools import partial

from starlette.responses import Response

from orchestration.pages.addresses import SEARCH, SourceLinks
from orchestration.pages.source import source_panel
from orchestration.pages.visits import Visit
from pragsum.errors import UsageError
from pragsum.questions.request import SearchRequest
from pragsum.questions.results import Results
from resources.operations.search import search_record

_HITS, _MOST_HITS = 10, 100


def show_search(visit: Visit) -> Response:
    view = {name: visit.text(name) for name in ("q", "company", "report", "per_company")}
    view |= {name: str(visit.number(name) or "") for name in ("year", "limit")}
    limit = min(visit.number("limit") or _HITS, _MOST_HITS)
    hits = Results()
    try:
        if view["q"]:
            request = SearchRequest(
                view["q"],
                company=view["company"] or None,
                year=visit.number("year"),
                report=view["report"] or None,
                limit=limit,
                per_company=bool(view["per_company"]),
            )
            hits = search_record(visit.database, visit.home, visit.settings, request)
    except UsageError as error:
        hits = Results(notes=[str(error)])
    return visit.page(
        "search.html",
        view=view,
        hits=hits,
        more=min(3 * limit, _MOST_HITS) if len(hits) == limit < _MOST_HITS else None,
        links=partial(SourceLinks, SEARCH, view=view),
        source=source_panel(visit, SEARCH, view),
    )
