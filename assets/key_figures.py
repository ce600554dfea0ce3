"""The `key_figures` asset."""

from functools import partial

from assets.stage import Metadata, Stage, stage_asset
from pragsum.findings import Findings, find_findings
from resources.store import findings, reports


@stage_asset(kinds={"python", "postgres"})
def key_figures(stage: Stage) -> Metadata:
    """Each report's statutory revenue, net profit, earnings and dividend a share, and its warnings.

    A figure that is in doubt is left out. A warning quotes the report's own sentence.
    """
    database = stage.database

    def save(report_id: str, found: Findings) -> int:
        figures = findings.save_figures(database, report_id, found.figures)
        return figures + findings.save_warnings(database, report_id, found.warnings)

    stage.update_reports(
        partial(reports.document, database), lambda stored: find_findings(stored.restore()), save
    )
    return {f"reports_with_{name}": count for name, count in findings.totals(database)}
