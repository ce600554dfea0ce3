"""The Markdown file of each report's default summary."""

from dataclasses import replace
from pathlib import Path

from assets.enrichment.knowledge import KNOWLEDGE
from assets.intake.reports import REPORT_TITLE, REPORTS
from assets.output_files import lost_files, update_file
from assets.step import Step
from assets.summaries.key_figures import KEY_FIGURES
from assets.summaries.method_tasks import BY_METHOD
from pragsum.summary import Summary
from resources.planning.home_state import HomeState
from resources.planning.tasks import Task
from resources.store import findings, reports, summaries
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


SUMMARY_FILES: Task = Task(
    "summaries/files",
    "2",
    settings=("summaries.explain",),
    rows=(REPORTS, KEY_FIGURES),
    home_results=(KNOWLEDGE,),
    find_lost=lambda state: lost_files(
        state, SUMMARY_FILES.name, state.home.summaries, state.home.summary_file
    ),
    expand=_in_this_home,
)


def write_all(step: Step) -> None:
    def save(report_id: str, rendered: Rendered) -> int:
        summary, markdown = rendered or (None, None)
        update_file(step, step.pipeline.home.summary_file(report_id), markdown)
        if summary is None:
            return 0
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
