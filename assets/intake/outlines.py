"""The `outlines` asset."""

from functools import partial

from assets.definition import asset
from assets.intake.reports import REPORTS
from assets.step import Metadata, Step
from resources.planning.tasks import Task
from resources.store import reports, task_names

# Raise its version for any change in `pragsum.outline`, and all that read outlines are made anew.
OUTLINES = Task(task_names.OUTLINES, "1", rows=(REPORTS,))


def _outline_all(step: Step) -> None:
    from pragsum.outline import outline_of
    from resources.store.analyses import save_outline

    step.update_reports(
        partial(reports.document, step.database),
        lambda stored: outline_of(stored.restore()),
        partial(save_outline, step.database),
    )


@asset(OUTLINES, kinds={"python", "postgres"}, priority=1, in_batches=_outline_all)
def outlines(step: Step) -> Metadata:
    """Which part of its report each block is in, such as the letter, the risks or a statement.

    The statements, the brief, the summaries and search all start from it.
    """
    return {"dagster/table_name": f"{step.database.schema}.outlines"}
