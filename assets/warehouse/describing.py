"""What a publication shows in the UI and on the command line."""

from collections.abc import Mapping

from assets import previews
from assets.definition import CheckResult
from assets.step import Metadata, Step, counted
from resources.store import lineage
from resources.store.task_names import WAREHOUSE
from resources.warehouse.dbt_project import source_tables
from resources.warehouse.publishing import Publication

# For each asset, why it changed rows since the last publication.
Causes = Mapping[str, list[str]]
# Every run adds to this mart, so it stands for the publication as a whole.
RUN_LOG = "rebuilds"


def unpublished_causes(step: Step) -> Causes:
    last = lineage.whole_home_result(step.database, WAREHOUSE)
    return lineage.reasons_after(step.database, last.inputs["rebuilds"]) if last else {}


def describe_publication(published: Publication) -> str:
    changed = sum(bool(one.rows_changed) for one in published.built.values())
    tables = len(published.built) if published.whole_because else changed
    passed = sum(not rows for rows in published.tests.values())
    return f"{counted(tables, 'table')} published, {counted(passed, 'test')} passed"


def describe_mart(step: Step, mart: str, published: Publication, causes: Causes) -> Metadata:
    (row_count, sample), built = published.samples[mart], published.built.get(mart)
    metadata = {
        "reason": published.whole_because or _reason(mart, published, causes),
        "rows_changed": built.rows_changed if built else 0,
        "file": published.file_name,
        "dagster/row_count": row_count,
        "dagster/table_name": mart,
        "preview": previews.linked_table(step, mart, sample.columns, sample.rows, row_count),
    }
    if built and built.scope:
        reasons = {("its rows changed", report_id) for report_id in built.scope}
        metadata["files"] = previews.linked_reasons(step, mart, reasons)
    return metadata


def _reason(mart: str, published: Publication, causes: Causes) -> str:
    """The reasons of the assets whose rows reached it, such as a new report or a new setting."""
    if not (built := published.built.get(mart)):
        return "it was selected, and is unchanged"
    inputs = list(built.changed_inputs)
    if RUN_LOG in inputs:
        return "a run was added"
    for name in inputs:
        if name in published.built:
            inputs += sorted(set(published.built[name].changed_inputs).difference(inputs))
    assets = {asset for name in inputs for asset in source_tables().get(name, ())}
    reasons = [why for asset in causes if asset in assets for why in causes[asset]]
    clauses = dict.fromkeys(clause for why in reasons for clause in why.split("; "))
    return "; ".join(clauses) or "a failure came or went, or a command changed its rows"


def standing_failures(step: Step) -> CheckResult:
    standing = [row for row in lineage.failures(step.database) if not row.is_acknowledged]
    rows = [(row.subject, row.error) for row in standing]
    listed = previews.linked_table(step, "standing_failures", ("what", "why"), rows)
    fault = f"{counted(len(rows), 'failure')} not yet acknowledged." if rows else None
    return CheckResult(fault, {"failures": len(rows), "list": listed})
