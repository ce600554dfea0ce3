"""`pragsum run`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from orchestration.cli.arguments import add_home
from pragsum.documents.listing import describe_skipped
from pragsum.rendering.outline import printable
from resources.home import Home
from resources.home_setup import prepare_home
from resources.pipeline import Pipeline, open_pipeline
from resources.planner import Plan
from resources.store import lineage, references

_MOST_NAMED = 20


def add_arguments(parser: ArgumentParser) -> None:
    add_home(parser)
    for folder in ("reports", "references"):
        parser.add_argument(
            f"--{folder}", type=Path, metavar="DIR", help=f"the {folder}; remembered"
        )


def execute(arguments: Namespace) -> int:
    home = Home.find(arguments.home)
    prepare_home(home, reports=arguments.reports, references=arguments.references)
    return run(home)


def run(home: Home) -> int:
    with open_pipeline(home) as pipeline:
        plan = pipeline.planner.plan()
        run_id, faults = None, []
        if plan.assets:
            # Importing Dagster takes seconds, so a run with nothing to do goes without.
            from orchestration.launch import launch

            launched = launch(pipeline, plan.assets)
            run_id, faults = launched.run_id, launched.faults
        for fault in faults:
            print(fault, file=sys.stderr)
        folders_are_there = _report_folders(plan)
        inputs_failed = _report_inputs(pipeline, run_id)
    if not faults:
        done = "Up to date" if plan.assets else "Nothing to do"
        print(f"{done}. Summaries are in {home.summaries}, and tables in {home.metrics}.")
    return int(bool(faults) or inputs_failed or not folders_are_there)


def _report_folders(plan: Plan) -> bool:
    surveys = plan.surveys.values()
    absent = {s.root / name: cause for s in surveys for name, cause in s.closed.items()}
    for folder, cause in absent.items():
        _say(f"{folder}: {cause}. What was read from it before is kept.")
    reports = plan.surveys["reports"]
    if not absent and not reports.present:
        _say(f"There are no reports in {reports.root}. Put some there, or use --reports.")
    if skipped := [name for survey in surveys for name in survey.other_formats]:
        _say(describe_skipped(skipped))
    return not absent


def _report_inputs(pipeline: Pipeline, run_id: str | None) -> bool:
    """Names what needs the user's attention, and says whether any input failed in this run."""
    rows = references.all_rows(pipeline.database)
    unmatched = [row.path for row in rows if row.report_id is None and not row.missing]
    _say_some([f"The reference {path} matches no report." for path in unmatched], "reference_files")
    failures = sorted(lineage.failures(pipeline.database), key=lambda row: row.run_id != run_id)
    _say_some(
        [
            f"{'Failed' if row.run_id == run_id else 'Failed earlier'}: {row.subject}: {row.error}"
            for row in failures
        ],
        "failures",
    )
    return any(row.run_id == run_id for row in failures)


def _say_some(messages: list[str], table: str) -> None:
    for message in messages[:_MOST_NAMED]:
        _say(message)
    if len(messages) > _MOST_NAMED:
        _say(f"And {len(messages) - _MOST_NAMED:,} more: see the table {table}.")


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)
