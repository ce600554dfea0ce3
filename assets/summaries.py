"""The `summaries` asset."""

from dataclasses import astuple
from pathlib import PurePosixPath

import dagster as dg

from assets import previews
from assets.stage import Metadata, Stage, stage_asset
from pragsum.documents.storage import StoredDocument
from pragsum.errors import UnreadableError
from pragsum.findings import Findings
from pragsum.rendering.markdown import to_markdown
from pragsum.summarizers import METHODS, Method
from pragsum.summary import Draft, Passage, Summary
from resources.atomic import write_text
from resources.hashing import hash_value
from resources.store import chunks, findings, lineage, reports
from resources.store import summaries as store
from resources.tasks.summaries import BY_METHOD

Passages = tuple[Passage, ...]


@stage_asset(kinds={"python", "postgres"})
def summaries(stage: Stage) -> Metadata:
    """Each report's summary by each method: `ranked`, `prototype` and the baseline `lead`.

    The default method's is also written to the home's `summaries` folder, as Markdown.
    """
    default = METHODS[stage.settings.summaries.method]
    _summarize(stage, default)
    _write_files(stage)
    for name in ("ranked", "prototype", "lead"):
        if name != default.name:
            _summarize(stage, METHODS[name])

    totals, latest = store.totals(stage.database), store.latest_default(stage.database)
    preview = to_markdown(*_stored_summary(stage, latest)) if latest else "None."
    return {
        "dagster/row_count": sum(row.summaries for row in totals),
        "default_method": default.name,
        "folder": str(stage.pipeline.home.summaries),
        "methods": previews.table(("method", "summaries", "mean words"), totals),
        "preview": dg.MetadataValue.md(preview),
    }


def _summarize(stage: Stage, method: Method) -> None:
    database, settings, profile = stage.database, stage.settings.summaries, stage.pipeline.profile()

    def load(report_id: str) -> tuple[StoredDocument, list[tuple[int, int]]]:
        spans = chunks.retrieved_spans(database, report_id) if method.needs == "retrieval" else []
        return reports.document(database, report_id), spans

    def summarize(loaded: tuple[StoredDocument, list[tuple[int, int]]]) -> Passages:
        stored, spans = loaded
        return method(stored.restore(), profile.with_retrieved(spans), settings.words).passages

    def save(report_id: str, passages: Passages) -> int:
        changed = store.save(
            database,
            report_id,
            method.name,
            passages,
            version=_version(passages),
            is_default=method.name == settings.method,
            run_id=stage.run_id,
        )
        if changed:
            # The scores went with the old summary, even if an equal one comes back before them.
            lineage.mark_lost(database, "scores", [report_id])
        return changed

    if method.needs == "ranker":
        # Here, so that a fault in the model fails the asset, and not each report.
        _ = profile.ranker
    stage.update_reports(
        load, summarize, save, task=f"{BY_METHOD}/{method.name}", version_of=_version
    )


def _version(passages: Passages) -> str:
    return hash_value(list(map(astuple, passages)))


def _write_files(stage: Stage) -> None:
    def save(report_id: str, loaded: tuple[Summary, str]) -> int:
        try:
            write_text(stage.pipeline.home.summary_file(report_id), to_markdown(*loaded))
        except (IsADirectoryError, NotADirectoryError, FileExistsError):
            raise UnreadableError(
                "its summary file and a folder would have one name; rename the report or the folder"
            ) from None
        findings.save_warnings(stage.database, report_id, loaded[0].warnings)
        return store.set_default(stage.database, report_id, loaded[0].method)

    stage.update_reports(
        lambda report_id: _stored_summary(stage, report_id),
        lambda loaded: loaded,
        save,
        task="summaries/files",
        in_workers=False,
    )


def _stored_summary(stage: Stage, report_id: str) -> tuple[Summary, str]:
    """The default summary, and its file's name."""
    database, method = stage.database, stage.settings.summaries.method
    row = reports.describe(database, report_id)
    found = Findings(findings.figures(database, report_id), findings.warnings(database, report_id))
    passages = store.passages(database, report_id, method)
    return found.summary(method, row, Draft(passages)), PurePosixPath(row.path).name
