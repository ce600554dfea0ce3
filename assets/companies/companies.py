"""The `companies` asset."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, NamedTuple

from assets.definition import asset
from assets.intake.outlines import OUTLINES
from assets.intake.reports import REPORT_COMPANY, REPORTS
from assets.step import Metadata, Step
from assets.summaries.statements import STATEMENTS
from pragsum.companies.identity import ReportIdentity
from resources.planning.tasks import Task
from resources.store import companies as store
from resources.store import reports
from resources.store.companies import CompanyReport, Place
from resources.store.lineage import WHOLE_HOME
from resources.support.hashing import hash_value

if TYPE_CHECKING:
    from pragsum.figures.model import Statements
    from resources.store.analyses import AnalyzedDocument

IDENTITIES = Task(
    "companies/identities",
    "1",
    rows=(REPORTS, OUTLINES, STATEMENTS),
    optional_rows=(REPORT_COMPANY,),
)
COMPANIES = Task(
    "companies",
    "1",
    all_rows=(IDENTITIES,),
    find_lost=lambda state: [WHOLE_HOME] * bool(store.unplaced(state.database)),
)


class _Stored(NamedTuple):
    document: "AnalyzedDocument"
    statements: "Statements"
    given_id: str | None


def _identify_all(step: Step) -> None:
    from pragsum.companies.evidence import is_still_itself, keys_of
    from resources.store import analyses, statements

    database = step.database

    def load(report_id: str) -> _Stored | None:
        if (read := statements.load(database, report_id)) is None:
            return None
        given_id = reports.describe(database, report_id).overrides.get("company_id")
        return _Stored(analyses.load(database, [OUTLINES.name], report_id), read, given_id)

    def save(report_id: str, made: CompanyReport | None) -> int:
        if made is None:
            return store.delete_identity(database, report_id)
        before = store.load(database, [report_id]).get(report_id)
        if before and before.given_id == made.given_id:
            if before.identity == made.identity:
                return 0
            if is_still_itself(before.identity, made.identity):
                made = made._replace(place=before.place)
        return store.save_identity(database, report_id, made, keys_of(made.identity))

    step.update_reports(
        load,
        _identify,
        save,
        task=IDENTITIES,
        version_of=lambda made: (
            hash_value([asdict(made.identity), made.given_id]) if made else None
        ),
    )


def _identify(stored: _Stored | None) -> CompanyReport | None:
    from pragsum.companies.identifying import identity_of

    if stored is None:
        return None
    identity = identity_of(stored.document.restore(), stored.statements.figures)
    # The stored statements bear the name that the user has given the report.
    return CompanyReport(
        replace(identity, name=stored.statements.company), stored.given_id, Place()
    )


@asset(IDENTITIES, COMPANIES, kinds={"python", "postgres"}, priority=1, in_batches=_identify_all)
def companies(step: Step) -> Metadata:
    """Each report's company, the one report that counts for each year, and the one before it.

    Only the companies that a new, changed or removed report bears on are worked out again.
    """
    from pragsum.companies.grouping import Member, group_reports

    database = step.database
    step.note_reasons()
    affected = store.load(database, store.with_their_relatives(database, store.unplaced(database)))
    company_ids = group_reports(
        {
            key: Member(one.identity, one.place.company_id, one.given_id)
            for key, one in affected.items()
        },
        is_taken=lambda wanted: bool(store.reports_of(database, wanted) - affected.keys()),
    )
    for report_id, place in _places(company_ids, affected).items():
        if place != affected[report_id].place:
            store.set_place(database, report_id, place)
            step.rows_changed += 1
    store.mark_all_placed(database)
    step.record_for_home()
    return store.totals(database)


def _places(
    company_ids: Mapping[str, str | None], affected: Mapping[str, CompanyReport]
) -> dict[str, Place]:
    from pragsum.companies.years import counted_reports

    places = {report_id: Place(company_id) for report_id, company_id in company_ids.items()}
    by_company: dict[str, dict[str, ReportIdentity]] = defaultdict(dict)
    for report_id, company_id in company_ids.items():
        if company_id:
            by_company[company_id][report_id] = affected[report_id].identity
    for company_id, own in by_company.items():
        counted = counted_reports(own)
        for previous, report_id in zip([None, *counted], counted, strict=False):
            places[report_id] = Place(company_id, True, previous)
    return places
