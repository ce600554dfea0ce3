"""Brings a home up to date and tells how that went, for each command that ends in a run."""

from typing import TYPE_CHECKING

from assets.graph import planner_for
from orchestration.cli.output import say, say_some
from orchestration.head_start import head_start
from pragsum.documents.listing import describe_skipped
from resources.home.alerts import alert, alerting
from resources.home.layout import OVERRIDES_FILE, Home
from resources.home.setup import prepare_home
from resources.intake.survey import unreachable
from resources.planning.pipeline import Pipeline, open_pipeline
from resources.planning.planner import Plan
from resources.store import files, findings, lineage, references, reports
from resources.support.processes import lasting_objects

if TYPE_CHECKING:
    from orchestration.launch import Launched


def update_home(home: Home, *, reports: str | None = None, references: str | None = None) -> int:
    with alerting(home):
        prepare_home(home, reports=reports, references=references)
        with open_pipeline(home) as pipeline:
            return bring_up_to_date(pipeline)


def bring_up_to_date(pipeline: Pipeline) -> int:
    home = pipeline.home
    plan = planner_for(pipeline).plan()
    closed = unreachable(plan.surveys)
    alert(home, pipeline.settings.alerts, {"folder": closed})
    run_id, faults = None, []
    if plan.assets:
        launched = _launch(pipeline, plan)
        run_id, faults = launched.run_id, launched.faults
    for fault in faults:
        say(*fault.split("\n"))
    for folder, cause in closed.items():
        say(f"{folder}: {cause}. What was read from it before is kept.")
    _report_skipped_files(pipeline, plan, run_id)
    inputs_failed = _report_failures(pipeline, run_id)
    is_partial = inputs_failed or bool(closed)
    if not faults:
        done = "Up to date" if plan.assets else "Nothing to do"
        done += ", but for the failures above" * is_partial
        places = f"Briefs are in {home.briefs}, summaries in {home.summaries}"
        print(f"{done}. {places}, and tables in {home.metrics}.")
    if run_id:
        _name_new_warnings(pipeline, run_id)
    return int(bool(faults) or is_partial)


def _launch(pipeline: Pipeline, plan: Plan) -> "Launched":
    with head_start(pipeline, plan) as run_id:
        # Importing Dagster takes a second, so a run with nothing to do goes without.
        with lasting_objects():
            # The warehouse's step needs these two, and comes after any wait for the head start.
            import pragsum.rendering.markdown  # noqa: F401
            import resources.warehouse.building  # noqa: F401
            from orchestration.launch import launch

        return launch(pipeline, plan.assets, run_id=run_id)


def _name_new_warnings(pipeline: Pipeline, run_id: str) -> None:
    from pragsum.red_flags import CHECKS
    from pragsum.rendering.outline import WARNING_TITLES

    titles = {str(kind): title for kind, title in WARNING_TITLES.items()}
    warned = findings.warned_in_run(pipeline.database, run_id, CHECKS)
    say_some([f"New warning for {name}: {titles[kind]}." for name, kind in warned], "warnings")


def _report_skipped_files(pipeline: Pipeline, plan: Plan, run_id: str | None) -> None:
    database, surveys, inbox = pipeline.database, plan.surveys.values(), plan.surveys["reports"]
    if not inbox.closed and not inbox.present:
        say(f"There are no reports in {inbox.root}. Put some there, or use --reports.")
    for survey in filter(None, (*surveys, inbox.overrides)):
        if survey.other_formats:
            say(describe_skipped(survey.other_formats, survey.suffixes))
        say_some([_describe_renamed(path) for path in survey.renamed])
        say_some([f"{path} is still open for writing, and waits." for path in survey.waiting])
    copies = [row for row in reports.copies(database) if row.run_id == run_id]
    say_some([f"{row.path} is a copy of the report {row.file_id}." for row in copies], "reports")
    say_some(
        [
            f"{path} holds a removed report. `pragsum remove --undo ID` brings one back."
            for path in files.removed(database, "reports")
        ]
    )
    unmatched = references.unmatched(database)
    say_some([f"The reference {path} matches no report." for path in unmatched], "reference_files")
    if read := lineage.whole_home_result(database, "reports"):
        rows = read.details.get("unmatched_overrides", [])
        say_some([f"{OVERRIDES_FILE}, {row}." for row in rows])


def _describe_renamed(path: str) -> str:
    return (
        f"A file is read as {path}, since another's name differs from its own only in how the "
        "accents are encoded. Rename one of them."
    )


def _report_failures(pipeline: Pipeline, run_id: str | None) -> bool:
    """Names them, and says whether any input failed in this run."""
    listed = sorted(lineage.failures(pipeline.database), key=lambda row: row.run_id != run_id)
    skipped = [row for row in listed if row.is_unsupported and not row.is_acknowledged]
    say_some([f"Skipped {row.subject}: {row.error}" for row in skipped], "failures")
    failures = [row for row in listed if not row.is_unsupported]
    say_some(
        [
            f"{'Failed' if row.run_id == run_id else 'Failed earlier'}: {row.subject}: {row.error}"
            for row in failures
        ],
        "failures",
    )
    return any(row.run_id == run_id and not row.task.startswith("checks/") for row in failures)
