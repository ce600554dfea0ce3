"""The `changes` asset."""

from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

from assets.companies.companies import IDENTITIES
from assets.definition import asset
from assets.intake.outlines import OUTLINES
from assets.intake.reports import REPORTS
from assets.step import Metadata, Step
from assets.summaries.briefs import BRIEFS
from assets.summaries.statements import STATEMENTS
from pragsum.changes.model import Comparison
from resources.planning.tasks import Task
from resources.store import changes as store
from resources.store import companies, task_names
from resources.support.hashing import hash_value

if TYPE_CHECKING:
    from pragsum.briefs.model import Brief
    from pragsum.figures.model import Statements
    from resources.store.analyses import AnalyzedDocument

_OF_EACH_REPORT = (REPORTS, OUTLINES, STATEMENTS, BRIEFS, IDENTITIES)
CHANGES = Task(task_names.CHANGES, "2", rows=_OF_EACH_REPORT, previous_rows=_OF_EACH_REPORT)


class _Stored(NamedTuple):
    report_id: str
    document: "AnalyzedDocument"
    statements: "Statements"
    brief: "Brief"


# The earlier report's id, and what changed since. None for a report with none before it.
Compared = tuple[str, Comparison] | None


def _compare_all(step: Step) -> None:
    from resources.store import analyses, briefs, statements

    database = step.database

    def load_one(report_id: str | None) -> _Stored | None:
        if report_id is None:
            return None
        read, brief = statements.load(database, report_id), briefs.load(database, report_id)
        if read is None or brief is None:
            return None
        return _Stored(report_id, analyses.load(database, [OUTLINES.name], report_id), read, brief)

    def load(report_id: str) -> tuple[_Stored, _Stored] | None:
        old = load_one(companies.place_of(database, report_id).previous_report_id)
        new = old and load_one(report_id)
        return (old, new) if old and new else None

    def save(report_id: str, made: Compared) -> int:
        return store.save(database, report_id, *made) if made else store.delete(database, report_id)

    step.update_reports(load, _compare, save, version_of=_version, in_workers=_import_first)


def _import_first() -> bool:
    """So that each forked worker need not."""
    import pragsum.changes.finding  # noqa: F401

    return True


def _compare(pair: tuple[_Stored, _Stored] | None) -> Compared:
    if pair is None:
        return None
    from pragsum.changes.finding import find_changes
    from pragsum.changes.report import Report

    old, new = (Report.of(one.document.restore(), one.statements, one.brief) for one in pair)
    return pair[0].report_id, find_changes(old, new)


def _version(made: Compared) -> str | None:
    return hash_value([made[0], asdict(made[1])]) if made else None


@asset(CHANGES, kinds={"python", "postgres"}, priority=1, in_batches=_compare_all)
def changes(step: Step) -> Metadata:
    """What changed in each report since its company's report before: figures, risks and warnings.

    A year that lands late, is replaced or is removed redoes only its own and the next year's.
    """
    # What an earlier comparison found no longer holds where the latest one failed.
    for report_id in store.failed(step.database):
        step.rows_changed += store.delete(step.database, report_id)
    return store.totals(step.database)
