"""The `summaries` asset."""

from dataclasses import astuple, dataclass, replace
from typing import Any

from assets import previews, summary_files
from assets.stage import Metadata, Stage, stage_asset
from pragsum.documents.storage import StoredDocument
from pragsum.summarizers.variants import Variant, default_words
from pragsum.summary import Draft
from resources.store import chunks, lineage, reports
from resources.store import summaries as store
from resources.support.hashing import hash_value
from resources.tasks.summaries import BY_METHOD, RETIRING


@dataclass(frozen=True)
class _Made:
    preset: str
    draft: Draft
    version: str


def _summarize_all(stage: Stage) -> None:
    """Files come as early as they can: nobody waits for a baseline, or for an LLM."""
    lineup = stage.planner.lineup
    first = [name for name in lineup.file_writers if not lineup.variants[name].is_costly]
    for names in (first, [name for name in lineup.variants if name not in first]):
        for name in names:
            _summarize(stage, lineup.variants[name])
        summary_files.write_all(stage)


@stage_asset(kinds={"python", "postgres"}, in_batches=_summarize_all)
def summaries(stage: Stage) -> Metadata:
    """Each report's summary by its preset's default method, by baselines, and by any others named.

    The default method's is also written to the home's `summaries` folder, as Markdown.
    """
    if stage.stale(RETIRING):
        _retire(stage)
    totals, latest = store.totals(stage.database), store.latest_default(stage.database)
    shown = latest and summary_files.render(stage, latest)
    kept = sorted([str(path)] for path in stage.pipeline.home.summaries.rglob("*.kept*.md"))
    return {
        "dagster/row_count": sum(row.summaries for row in totals),
        "default_method": stage.settings.summaries.method.partition(":")[0],
        "folder": str(stage.pipeline.home.summaries),
        "kept_files": previews.linked_table(stage, "kept_files", ("file",), kept),
        "methods": previews.table(("preset", "method", "summaries", "mean words"), totals),
        "preview": previews.linked_text(stage, "preview", shown[1] if shown else "None."),
    }


def _summarize(stage: Stage, variant: Variant) -> None:
    database, lineup = stage.database, stage.planner.lineup
    presets = lineup.presets_of(variant.name)

    def load(report_id: str) -> tuple[StoredDocument, str, dict[str, Any]] | None:
        if (preset := reports.describe(database, report_id).preset) not in presets:
            return None
        about: dict[str, Any] = {"report_id": report_id}
        if variant.method.needs == "retrieval":
            about["retrieved"] = chunks.retrieved_spans(database, report_id)
        return reports.document(database, report_id), preset, about

    def summarize(loaded: tuple[StoredDocument, str, dict[str, Any]] | None) -> _Made | None:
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
            is_default=variant.name == lineup.defaults[made.preset][0],
            run_id=stage.run_id,
        )

    stage.update_reports(
        load,
        summarize,
        save,
        task=f"{BY_METHOD}/{variant.name}",
        version_of=lambda made: made.version if made else None,
        # Loaded before the workers are forked, so that a fault in a model fails the asset.
        in_workers=variant.method.needs == "retrieval" or variant.load,
        threads=variant.threads,
    )


def _version(draft: Draft) -> str:
    passages, *written = astuple(draft)
    return hash_value([passages, *written] if any(written) else passages)


def _retire(stage: Stage) -> None:
    """A summary goes to the history once its method fails on the report, or is no longer named."""
    database, methods = stage.database, list(stage.planner.lineup.variants)
    for row in store.outlived(database, BY_METHOD, methods):
        stage.rows_changed += store.retire(database, row.report_id, row.method)
    lineage.forget_others(database, BY_METHOD, [f"{BY_METHOD}/{name}" for name in methods])
    stage.record_whole("done", task=RETIRING)
