"""The `statements` asset."""

from functools import partial

from assets.definition import asset
from assets.intake.outlines import OUTLINES
from assets.intake.reports import REPORTS
from assets.step import Metadata, Step
from resources.planning.tasks import Task
from resources.store import task_names
from resources.support.hashing import hash_value

# Raise its version for any change in `pragsum.figures`.
STATEMENTS = Task(task_names.STATEMENTS, "1", rows=(REPORTS, OUTLINES))


def _read_all(step: Step) -> None:
    from pragsum.figures import read_statements
    from resources.store import analyses
    from resources.store import statements as store

    step.update_reports(
        partial(analyses.load_if_report, step.database, STATEMENTS.row_inputs),
        lambda stored: read_statements(stored.restore()) if stored else None,
        partial(store.save, step.database),
        version_of=lambda read: hash_value(repr(read)),
    )


@asset(STATEMENTS, kinds={"python", "postgres"}, priority=1, in_batches=_read_all)
def statements(step: Step) -> Metadata:
    """Each report's income statement, balance sheet and cash flows, and the figures they give.

    A line is proved where it takes part in a sum that holds. A figure in doubt is left out.
    """
    from resources.store.statements import reports_by_figure

    return {f"reports_with_{name}": n for name, n in reports_by_figure(step.database).items()}
