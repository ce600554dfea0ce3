"""The `brief_files` asset."""

from pathlib import Path

from assets.companies.changes import CHANGES
from assets.definition import asset
from assets.intake.reports import REPORT_TITLE, REPORTS
from assets.output_files import kept_files, lost_files, update_file
from assets.step import Metadata, Step
from assets.summaries.briefs import BRIEFS
from resources.planning.tasks import Task
from resources.store import reports
from resources.support.hashing import hash_value

BRIEF_FILES = Task(
    "brief_files",
    "1",
    rows=(REPORTS, BRIEFS),
    optional_rows=(REPORT_TITLE, CHANGES),
    find_lost=lambda state: lost_files(state, "brief_files", state.home.brief_file),
)


def _render(step: Step, report_id: str) -> str | None:
    from pragsum.api import Source
    from pragsum.briefs.formats import brief_to_markdown
    from resources.operations.since import with_since
    from resources.store import briefs

    if (brief := briefs.load(step.database, report_id)) is None:
        return None
    brief = with_since(step.database, report_id, brief)
    report = reports.describe(step.database, report_id)
    return brief_to_markdown(brief, Source(Path(report.path), report.entry_key).name)


def _write_all(step: Step) -> None:
    def save(report_id: str, markdown: str | None) -> int:
        update_file(step, step.pipeline.home.brief_file(report_id), markdown)
        return int(markdown is not None)

    step.update_reports(
        lambda report_id: _render(step, report_id),
        lambda markdown: markdown,
        save,
        version_of=lambda markdown: hash_value(markdown) if markdown else None,
        in_workers=False,
    )


@asset(BRIEF_FILES, kinds={"python", "markdown"}, priority=1, in_batches=_write_all)
def brief_files(step: Step) -> Metadata:
    """Each report's brief, with what changed since last year, as a Markdown file in `briefs`."""
    folder = step.pipeline.home.briefs
    return {"folder": str(folder), "kept_files": kept_files(step, folder)}
