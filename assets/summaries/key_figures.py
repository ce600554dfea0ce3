"""The `key_figures` asset."""

from assets.definition import asset
from assets.intake.outlines import OUTLINES
from assets.intake.reports import REPORTS
from assets.step import Metadata, Step
from assets.summaries.statements import STATEMENTS
from resources.planning.tasks import Task
from resources.store import findings, reports, task_names

# Raise its version for any change in `pragsum.red_flags`. Where the statements fail as a whole, a
# summary's four figures may still be found.
KEY_FIGURES = Task(
    task_names.KEY_FIGURES, "3", rows=(REPORTS, OUTLINES), optional_rows=(STATEMENTS,)
)


def _find_all(step: Step) -> None:
    from pragsum.summarizers.findings import Findings, find_findings
    from resources.store import analyses

    database = step.database

    def load(report_id: str) -> tuple[analyses.AnalyzedDocument, str]:
        document = analyses.load(database, KEY_FIGURES.row_inputs, report_id)
        return document, reports.describe(database, report_id).preset

    def save(report_id: str, found: Findings) -> int:
        figures = findings.save_figures(database, report_id, found.figures)
        return figures + findings.save_warnings(database, report_id, found.warnings)

    step.update_reports(load, lambda loaded: find_findings(loaded[0].restore(), loaded[1]), save)


@asset(KEY_FIGURES, kinds={"python", "postgres"}, priority=1, in_batches=_find_all)
def key_figures(step: Step) -> Metadata:
    """Each report's statutory revenue, net profit, earnings and dividend a share, and its warnings.

    A figure that is in doubt is left out. A warning quotes the report's own sentence.
    """
    return {f"reports_with_{name}": count for name, count in findings.totals(step.database)}
