"""`pragsum trace`."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from orchestration.cli.arguments import add_home, add_json
from pragsum.errors import UsageError
from pragsum.rendering.facts import as_json, as_lines, local_time
from resources.home.setup import existing_home, prepare_home
from resources.intake.report_lookup import reports_named
from resources.operations.trace import trace_report
from resources.postgres.database import open_database

Facts = Iterator[tuple[str, list[str]]]

_MOST_NAMED = 3
_STARTS = {"starter": "the starter profile, which learned from the FNS training reports"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="a report's id, or its path in the reports folder")
    add_home(parser)
    add_json(parser)


def execute(arguments: Namespace) -> int:
    home = existing_home(arguments.home)
    with open_database(home, prepare_home(home), vectors=False) as database:
        first, *others = reports_named(database, arguments.id)
        if others:
            raise UsageError(f"That file holds several documents. Name one, such as {first!r}.")
        trace = trace_report(home, database, first)
    if arguments.json:
        print(as_json(trace))
    else:
        brief = [_brief(trace["brief"])] if trace["brief"] else []
        parts = [
            _report(trace),
            *brief,
            *map(_summary, trace["summaries"]),
            _models_and_runs(trace),
        ]
        print("\n\n".join(map(as_lines, parts)))
    return 0


def _report(trace: dict[str, Any]) -> Facts:
    yield "Report", [trace["report_id"]]
    yield "File", [trace["path"] + " (missing)" * trace["missing"]]
    if trace["content_hash"]:
        yield "SHA-256", [f"{trace['content_hash']}…"]
    if trace["aliases"]:
        yield "Aliases", trace["aliases"]
    yield (
        "About",
        [
            f"{key}: {trace[key]}{' (from reports.csv)' * (key in trace['overrides'])}"
            for key in ("company", "fiscal_year", "period_end", "language", "preset", "split")
            if trace[key]
        ],
    )
    yield "References", trace["references"]
    yield "Summary file", list(filter(None, [trace["summary_file"]]))
    failures = {"reports": trace["error"]} | trace["failures"]
    yield "Failures", [f"{task}: {error}" for task, error in failures.items() if error]


def _summary(summary: dict[str, Any]) -> Facts:
    default = " (default)" * summary["is_default"]
    yield "Summary", [f"{summary['method']}{default}, {summary['words']:,} words"]
    history = f"earlier versions: {summary['earlier_versions']}"
    yield "Published", [f"{_when(summary['published_at'], summary['run_id'])}; {history}"]
    yield "Rebuilt for", [summary["why"]]
    yield "Passages", list(map(_passage, summary["passages"]))
    yield "Models", list(summary["models"].values())
    yield "Settings", [f"{key} = {value}" for key, value in summary["settings"].items()]
    yield "Steps", list(map(_step, summary["steps"]))


def _brief(brief: dict[str, Any]) -> Facts:
    yield "Brief", [f"{brief['words']:,} words", *filter(None, [brief["file"]])]
    yield "Passages", [f"{one['topic']}, {_passage(one)}" for one in brief["passages"]]
    yield "Steps", list(map(_step, brief["steps"]))


def _step(step: dict[str, Any]) -> str:
    return f"{step['task']}, {_when(step['made_at'], step['run_id'])}: {step['why']}"


def _passage(passage: dict[str, Any]) -> str:
    place = ", ".join(
        filter(None, [passage["page"] and f"p. {passage['page']}", passage["section"]])
    )
    return f"{place}{': ' * bool(place)}{textwrap.shorten(passage['text'], 70, placeholder='…')}"


def _models_and_runs(trace: dict[str, Any]) -> Facts:
    for model in trace["models"]:
        learned = model["trained_on"]
        data = "none of the home's reports"
        if learned:
            named = ", ".join(learned[:_MOST_NAMED]) + ", …" * (len(learned) > _MOST_NAMED)
            among = "among" if model["trained_on_this_report"] else "not among"
            data = f"{len(learned):,} reports, this one {among} them: {named}"
        made = f"{model['model_id']}, {_when(model['made_at'], model['run_id'])}"
        start = _STARTS.get(model["started_from"], model["started_from"])
        yield "Model", [made, *[f"  started from {start}"] * bool(start), f"  trained on {data}"]
    yield (
        "Runs",
        [
            f"{run['run_id']} {run['outcome']}, started {local_time(run['started_at'])} "
            f"by {run['launched_by']}"
            for run in trace["runs"]
        ],
    )


def _when(moment: Any, run_id: str) -> str:
    return f"{local_time(moment)} in run {run_id[:8]}"
