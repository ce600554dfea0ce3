"""From a report's summaries back to all that they were made from."""

from collections.abc import Mapping
from typing import Any

from resources.home.layout import Home
from resources.planning.reasons import change_of, is_setting, reasons_for
from resources.postgres.database import Database
from resources.store import briefs, lineage, models, provenance, references, reports
from resources.store.lineage import Result, Stale
from resources.store.task_names import BRIEFS, SUMMARIES_BY_METHOD

_ABOUT = ("preset", "company", "fiscal_year", "period_end", "language", "split", "overrides")


def trace_report(home: Home, database: Database, report_id: str) -> dict[str, Any]:
    row, made = reports.describe(database, report_id), lineage.of_report(database, report_id)
    summaries = [
        _summary(database, summary, made) for summary in provenance.summaries(database, report_id)
    ]
    used = sorted({model for summary in summaries for model in summary["models"].values()})
    described = [_model(database, model_id, report_id) for model_id in used]
    run_ids = [
        each["run_id"]
        for each in (*summaries, *described, *(s for one in summaries for s in one["steps"]))
    ]
    summary_file = home.summary_file(report_id)
    return {
        "report_id": report_id,
        "path": row.path,
        "aliases": [copy.path for copy in reports.copies(database, row.file_id)],
        "missing": row.missing,
        "error": row.error,
        # After a bad replacement, the summaries are still of the last good file.
        "content_hash": row.held_hash,
        "present_hash": row.file_hash,
        "first_seen_at": row.first_seen_at,
        **{key: getattr(row, key) for key in _ABOUT},
        "references": references.paths(database, report_id),
        "summary_file": str(summary_file) if summary_file.is_file() else None,
        "summaries": summaries,
        "brief": _brief(home, database, report_id, made),
        "failures": {task: step.error for task, step in made.items() if step.error},
        "models": described,
        "runs": [run._asdict() for run in provenance.runs(database, run_ids)],
    }


def _brief(
    home: Home, database: Database, report_id: str, made: Mapping[str, Result]
) -> dict[str, Any] | None:
    if (brief := briefs.load(database, report_id)) is None:
        return None
    file = home.brief_file(report_id)
    return {
        "file": str(file) if file.is_file() else None,
        "words": brief.words,
        "passages": brief.to_dict()["passages"],
        "steps": [_describe_step(step, made) for step in _steps(BRIEFS, made)],
    }


def _describe_step(step: Result, made: Mapping[str, Result]) -> dict[str, Any]:
    about = {key: getattr(step, key) for key in ("made_at", "run_id", "version", "inputs")}
    return {"task": step.task, "why": _why(step, made), **about}


def _summary(
    database: Database, summary: provenance.TracedSummary, made: Mapping[str, Result]
) -> dict[str, Any]:
    steps = _steps(f"{SUMMARIES_BY_METHOD}/{summary.method}", made)
    inputs = {key: value for step in steps for key, value in step.inputs.items()}
    used = {kind: inputs[kind] for kind in ("embedder", "prototype", "ranker") if inputs.get(kind)}
    return {
        **{key: value for key, value in summary._asdict().items() if key != "summary_id"},
        "why": _why(steps[0], made) if steps else "it was made outside pragsum",
        "passages": [
            passage._asdict() for passage in provenance.passages(database, summary.summary_id)
        ],
        "models": used,
        "settings": {key: inputs[key] for key in sorted(inputs) if is_setting(key)},
        "steps": [_describe_step(step, made) for step in steps],
    }


def _steps(task: str, made: Mapping[str, Result]) -> list[Result]:
    """The task's result, and then each of the report's results that went into it."""
    names = [task] if task in made else []
    for name in names:
        names += [key for key in made[name].inputs if key in made and key not in names]
    return [made[name] for name in names]


def _why(step: Result, made: Mapping[str, Result]) -> str:
    """Where an earlier step changed, that step's own reason follows."""
    reasons = reasons_for(Stale(step.report_id, step.inputs, step.previous_inputs))
    earlier = {change_of(task): made[task] for task in step.inputs if task in made}
    return "; ".join(
        f"{reason} ({_why(earlier[reason], made)})" if reason in earlier else reason
        for reason in reasons
    )


def _model(database: Database, model_id: str, report_id: str) -> dict[str, Any]:
    model = models.describe(database, model_id)
    assert model is not None
    return {
        "model_id": model_id,
        **{key: getattr(model, key) for key in ("made_at", "run_id", "inputs", "trained_on")},
        # A prototype goes with its embedder.
        "started_from": model.inputs.get(f"{model.asset}.model"),
        "trained_on_this_report": report_id in model.trained_on,
    }
