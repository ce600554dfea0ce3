"""The `summaries` asset."""

from dataclasses import astuple, dataclass, replace
from typing import Any

from assets import previews
from assets.definition import CheckResult, asset, check, name_some
from assets.output_files import kept_files
from assets.step import Metadata, Step
from assets.summaries import summary_files
from assets.summaries.method_tasks import BY_METHOD, RETIRING
from pragsum.summarizers.variants import Variant, default_words
from pragsum.summary import Draft
from resources.planning.pipeline import Pipeline
from resources.store import checks, chunks, lineage, reports
from resources.store import summaries as store
from resources.support.hashing import hash_value


@dataclass(frozen=True)
class _Made:
    preset: str
    draft: Draft
    version: str


def _summarize_all(step: Step) -> None:
    """Writes the summary files early, so that they don't wait for a baseline or an LLM."""
    active = step.planner.active_methods
    first = [name for name in active.file_writers if not active.variants[name].is_costly]
    for names in (first, [name for name in active.variants if name not in first]):
        for name in names:
            _summarize(step, active.variants[name])
        summary_files.write_all(step)


@asset(
    BY_METHOD, summary_files.SUMMARY_FILES, kinds={"python", "postgres"}, in_batches=_summarize_all
)
def summaries(step: Step) -> Metadata:
    """Each report's summary by its preset's default method, by baselines, and by any others named.

    The default method's is also written to the home's `summaries` folder, as Markdown.
    """
    if step.stale(RETIRING):
        _retire(step)
    totals, latest = store.totals(step.database), store.latest_default(step.database)
    shown = latest and summary_files.render(step, latest)
    return {
        "dagster/row_count": sum(row.summaries for row in totals),
        "default_method": step.settings.summaries.method.partition(":")[0],
        "folder": str(step.pipeline.home.summaries),
        "kept_files": kept_files(step, step.pipeline.home.summaries),
        "methods": previews.table(("preset", "method", "summaries", "mean words"), totals),
        "preview": previews.linked_text(step, "preview", shown[1] if shown else "None."),
    }


def _summarize(step: Step, variant: Variant) -> None:
    from resources.store import analyses

    database, active = step.database, step.planner.active_methods
    presets, task = active.presets_of(variant.name), step.task(BY_METHOD.under(variant.name))

    def load(report_id: str) -> tuple[analyses.AnalyzedDocument, str, dict[str, Any]] | None:
        if (preset := reports.describe(database, report_id).preset) not in presets:
            return None
        about: dict[str, Any] = {"report_id": report_id}
        if variant.method.needs == "retrieval":
            about["retrieved"] = chunks.retrieved_spans(database, report_id)
        return analyses.load(database, task.row_inputs, report_id), preset, about

    def summarize(
        loaded: tuple[analyses.AnalyzedDocument, str, dict[str, Any]] | None,
    ) -> _Made | None:
        """None where the method is not for the report's preset."""
        if loaded is None:
            return None
        stored, name, about = loaded
        profile = replace(variant.profile, preset=presets[name], **about)
        draft = variant.method(stored.restore(), profile, default_words(profile.preset, profile))
        return _Made(name, draft, _version(draft))

    def save(report_id: str, made: _Made | None) -> int:
        if made is None:
            return 0
        return store.save(
            database,
            report_id,
            made.preset,
            variant.name,
            made.draft,
            version=made.version,
            # The files' task moves the mark if this one fails.
            is_default=variant.name == active.defaults[made.preset][0],
            run_id=step.run_id,
        )

    step.update_reports(
        load,
        summarize,
        save,
        task=task,
        version_of=lambda made: made.version if made else None,
        is_provisional=lambda made: made is not None and made.draft.is_provisional,
        # Loaded before the workers are forked, so that a fault in a model fails the asset.
        in_workers=variant.method.needs == "retrieval" or variant.load,
        threads=variant.threads,
    )


def _version(draft: Draft) -> str:
    passages, *written = astuple(draft)
    return hash_value([passages, *written] if any(written) else passages)


def _retire(step: Step) -> None:
    """A summary goes to the history once its method fails on the report, or is no longer named."""
    database, methods = step.database, list(step.planner.active_methods.variants)
    for report_id, method in store.obsolete(database, BY_METHOD.name, methods):
        step.rows_changed += store.retire(database, report_id, method)
    lineage.forget_others(
        database, BY_METHOD.name, [BY_METHOD.under(name).name for name in methods]
    )
    step.record_for_home("done", task=RETIRING)


@check(summaries)
def every_readable_report_has_a_summary(pipeline: Pipeline, _: str) -> CheckResult:
    """Each report that could be read has a summary by the default method."""
    without = checks.without_summary(pipeline.database)
    lost = [row.report_id for row in without if not row.has_failed]
    for task in lineage.tasks_under(pipeline.database, "summaries") if lost else ():
        lineage.mark_lost(pipeline.database, task, lost)
    advice = "Run again to make them." if lost else "The table failures says why."
    fault = (
        f"There is no summary of {name_some(lost or [row.report_id for row in without])}. {advice}"
    )
    return CheckResult(fault if without else None, {"without_a_summary": len(without)}, not lost)
