"""The `summaries` asset."""

from dataclasses import astuple, replace
from typing import Any

import dagster as dg

from assets import previews, summary_files
from assets.stage import Metadata, Stage, stage_asset
from pragsum.documents.storage import StoredDocument
from pragsum.lineup import Lineup
from pragsum.summary import Draft
from pragsum.variants import Variant, default_words
from resources.hashing import hash_value
from resources.store import chunks, lineage, reports
from resources.store import summaries as store
from resources.store.lineage import WHOLE_HOME, Stale
from resources.tasks.summaries import BY_METHOD, RETIRING

# A report's preset, and its summary. None where the method is not for that preset.
Made = tuple[str, Draft] | None


def _summarize_all(stage: Stage) -> None:
    """Files come as early as they can: nobody waits for a baseline, or for an LLM."""
    lineup = Lineup.of(stage.pipeline.profile())
    first = [name for name in lineup.file_writers if not lineup.variants[name].is_costly]
    for names in (first, [name for name in lineup.variants if name not in first]):
        for name in names:
            _summarize(stage, lineup, lineup.variants[name])
        summary_files.write_all(stage, lineup)


@stage_asset(kinds={"python", "postgres"}, in_batches=_summarize_all)
def summaries(stage: Stage) -> Metadata:
    """Each report's summary by its preset's default method, by baselines, and by any others named.

    The default method's is also written to the home's `summaries` folder, as Markdown.
    """
    lineup = Lineup.of(stage.pipeline.profile())
    if stage.stale(RETIRING):
        _retire(stage, lineup)
    totals, latest = store.totals(stage.database), store.latest_default(stage.database)
    shown = latest and summary_files.render(stage, lineup, latest)
    return {
        "dagster/row_count": sum(row.summaries for row in totals),
        "default_method": stage.settings.summaries.method.partition(":")[0],
        "folder": str(stage.pipeline.home.summaries),
        "methods": previews.table(("preset", "method", "summaries", "mean words"), totals),
        "preview": dg.MetadataValue.md(shown[1] if shown else "None."),
    }


def _summarize(stage: Stage, lineup: Lineup, variant: Variant) -> None:
    database, task, presets = (
        stage.database,
        f"{BY_METHOD}/{variant.name}",
        lineup.presets_of(variant.name),
    )
    if not stage.stale(task):
        return

    def load(report_id: str) -> tuple[StoredDocument, str, dict[str, Any]] | None:
        if (preset := reports.describe(database, report_id).preset) not in presets:
            return None
        about: dict[str, Any] = {"report_id": report_id}
        if variant.method.needs == "retrieval":
            about["retrieved"] = chunks.retrieved_spans(database, report_id)
        return reports.document(database, report_id), preset, about

    def summarize(loaded: tuple[StoredDocument, str, dict[str, Any]] | None) -> Made:
        if loaded is None:
            return None
        stored, name, about = loaded
        profile = replace(variant.profile, preset=presets[name], **about)
        return name, variant.method(
            stored.restore(), profile, default_words(profile.preset, profile)
        )

    def save(report_id: str, made: Made) -> int:
        if made is None:
            return 0
        preset, draft = made
        return store.save(
            database,
            report_id,
            preset,
            variant.name,
            draft,
            version=str(_version(made)),
            # The files' task moves the mark if this one fails.
            is_default=variant.name == lineup.defaults[preset][0],
            run_id=stage.run_id,
        )

    # Here, so that a fault in a model fails the asset, and not each report.
    in_workers = variant.method.needs == "retrieval" or variant.load()
    stage.update_reports(
        load,
        summarize,
        save,
        task=task,
        version_of=_version,
        in_workers=in_workers,
        threads=variant.threads,
    )


def _version(made: Made) -> str | None:
    if made is None:
        return None
    passages, *written = astuple(made[1])
    return hash_value([passages, *written] if any(written) else passages)


def _retire(stage: Stage, lineup: Lineup) -> None:
    """A summary goes to the history once its method fails on the report, or is no longer named."""
    database, planner = stage.database, stage.pipeline.planner
    for row in store.outlived(database, BY_METHOD, list(lineup.variants)):
        stage.rows_changed += store.retire(database, row.report_id, row.method)
    in_use = {f"{BY_METHOD}/{name}" for name in lineup.variants}
    lineage.forget(
        database, [task for task in lineage.tasks_under(database, BY_METHOD) if task not in in_use]
    )
    stage.record(RETIRING, Stale(WHOLE_HOME, planner.recipe(planner.task(RETIRING)), None), "done")
