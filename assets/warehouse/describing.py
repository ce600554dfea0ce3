"""What a publication shows in the UI and on the command line."""

from assets import previews
from assets.definition import CheckResult
from assets.step import Metadata, Step, counted
from resources.store import lineage
from resources.warehouse.publishing import Publication

# The record's views and tables whose names mean nothing to a user.
_SOURCES = {"report_listing": "reports", "standing_failures": "failures", "rebuilds": "runs"}


def describe_publication(published: Publication) -> str:
    changed = sum(bool(one.rows_changed) for one in published.built.values())
    tables = len(published.built) if published.whole_because else changed
    passed = sum(not rows for rows in published.tests.values())
    return f"{counted(tables, 'table')} published, {counted(passed, 'test')} passed"


def describe_mart(step: Step, mart: str, published: Publication) -> Metadata:
    (row_count, sample), built = published.samples[mart], published.built.get(mart)
    inputs = {_SOURCES.get(name, name) for name in built.changed_inputs} if built else ()
    changed = "; ".join(f"{name.replace('_', ' ')} changed" for name in sorted(inputs))
    metadata = {
        "reason": published.whole_because or changed or "it was selected, and is unchanged",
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


def standing_failures(step: Step) -> CheckResult:
    standing = [row for row in lineage.failures(step.database) if not row.is_acknowledged]
    rows = [(row.subject, row.error) for row in standing]
    listed = previews.linked_table(step, "standing_failures", ("what", "why"), rows)
    fault = f"{counted(len(rows), 'failure')} not yet acknowledged." if rows else None
    return CheckResult(fault, {"failures": len(rows), "list": listed})
