"""The Markdown file of each report's default summary."""

import sys
from dataclasses import replace
from pathlib import Path

from assets.enrichment.knowledge import KNOWLEDGE
from assets.intake.reports import REPORT_TITLE, REPORTS
from assets.step import Step
from assets.summaries.key_figures import KEY_FIGURES
from assets.summaries.method_tasks import BY_METHOD
from pragsum.errors import UnreadableError
from pragsum.rendering.printable import printable
from pragsum.summary import Summary
from resources.outputs.files import delete_output, describe_kept, is_lost, write_output
from resources.planning.home_state import HomeState
from resources.planning.tasks import Task
from resources.store import findings, lineage, reports, summaries
from resources.support.hashing import hash_value

# A summary and its Markdown. None where no method made one.
Rendered = tuple[Summary, str] | None


def _in_this_home(state: HomeState) -> list[Task]:
    active = state.active_methods
    return [
        replace(
            SUMMARY_FILES,
            optional_rows=(*map(BY_METHOD.under, active.file_writers), REPORT_TITLE),
            home_results=(KNOWLEDGE,) if state.settings.summaries.explain else (),
            more_inputs=lambda _: {"the defaults": active.defaults},
        )
    ]


def _lost_files(state: HomeState) -> list[str]:
    written = lineage.versions(state.database, SUMMARY_FILES.name)
    return [report for report in written if is_lost(state.home.summary_file(report))]


SUMMARY_FILES: Task = Task(
    "summaries/files",
    "2",
    settings=("summaries.explain",),
    rows=(REPORTS, KEY_FIGURES),
    home_results=(KNOWLEDGE,),
    find_lost=_lost_files,
    expand=_in_this_home,
)


def write_all(step: Step) -> None:
    def save(report_id: str, rendered: Rendered) -> int:
        path = step.pipeline.home.summary_file(report_id)
        if rendered is None:
            # The file would describe an earlier version of the report. The history keeps its text.
            _tell_if_kept(step, path, delete_output(step.database, path))
            return 0
        summary, markdown = rendered
        try:
            _tell_if_kept(step, path, write_output(step.database, path, markdown))
        except (IsADirectoryError, NotADirectoryError, FileExistsError):
            raise UnreadableError(
                "its summary file and a folder would have one name; rename the report or the folder"
            ) from None
        findings.save_warnings(step.database, report_id, summary.warnings)
        return summaries.set_default(step.database, report_id, summary.method)

    step.update_reports(
        lambda report_id: render(step, report_id),
        lambda rendered: rendered,
        save,
        task=SUMMARY_FILES,
        version_of=lambda rendered: hash_value(rendered[1]) if rendered else None,
        in_workers=False,
    )


def _tell_if_kept(step: Step, path: Path, kept: Path | None) -> None:
    if kept:
        step.log.warning("A file of yours was set aside. See this asset's kept_files.")
        print(printable(describe_kept(path, kept)), file=sys.stderr)


def render(step: Step, report_id: str) -> Rendered:
    from pragsum.api import Source, explained
    from pragsum.rendering.markdown import to_markdown
    from pragsum.summarizers.findings import Findings

    database, active = step.database, step.planner.active_methods
    row = reports.describe(database, report_id)
    made = summaries.first_made(
        database, BY_METHOD.name, report_id, active.defaults.get(row.preset, [])
    )
    if made is None:
        return None
    method, draft = made
    found = Findings(findings.figures(database, report_id), findings.warnings(database, report_id))
    summary = found.summary(method, active.presets[row.preset].name, row, draft)
    if step.settings.summaries.explain:
        summary = explained(summary, active.variants[method].profile)
    return summary, to_markdown(summary, Source(Path(row.path), row.entry_key).name)
