"""The `reports` asset."""

import json
from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePosixPath

from assets import previews
from assets.intake import read_by_path
from assets.overrides import apply_overrides
from assets.stage import Metadata, Stage, stage_asset
from pragsum.corpus.rules import bucket_of
from pragsum.documents.model import Entry
from pragsum.documents.reading import parse_entries
from pragsum.documents.storage import StoredDocument
from pragsum.errors import UnreadableError
from pragsum.presets import load_preset
from pragsum.rendering.printable import printable
from resources.intake.folders import folder_at
from resources.intake.ingestion import Filed, file_readings
from resources.store import files, lineage, readings, removals
from resources.store import reports as store
from resources.store.readings import Reading
from resources.support.hashing import hash_bytes
from resources.tasks.task import asset_of

_PREVIEWED = 25
_OVERRIDABLE = ("company", "fiscal_year", "period_end", "language")


def _read(stage: Stage, only: Collection[str] | None = None) -> None:
    """Leaves each file's documents among the readings, but for those that were removed."""
    database, preset_of = stage.database, stage.settings.summaries.preset_of
    survey = stage.planner.survey("reports")
    if only is not None:
        survey = replace(survey, to_read=[file for file in survey.to_read if file.path in only])
    removed = removals.hashes(database)
    presets = {
        name: load_preset(name, stage.pipeline.home.root)
        for name in {preset_of(file.path) for file in survey.to_read}
    }

    def parse(data: bytes, path: str) -> list[Reading]:
        if removed and hash_bytes(data) in removed:
            return []
        as_report = presets[preset_of(path)].is_report
        entries = parse_entries(data, PurePosixPath(path).suffix, as_report=as_report)
        return list(map(_as_reading, entries))

    for path, file_hash, found in read_by_path(stage, survey, parse):
        kept = removals.pass_over(database, removed, path, file_hash, found or [])
        readings.save(database, path, kept)
        if found is not None and not kept:
            files.set_removed(database, "reports", [path])


@stage_asset(kinds={"python", "postgres"}, in_batches=_read)
def reports(stage: Stage) -> Metadata:
    """Each document of the reports folder: its text, content hash, language, company and year.

    The same content at a new path is a move or an alias. A file that can't be read is a failed row
    with the reason, and the others go on. The home's `reports.csv` overrides what was read.
    """
    database = stage.database
    filed = _file(stage)
    unmatched = apply_overrides(stage, filed.changed)
    if filed.unread:
        _read(stage, only=filed.unread)
        unmatched = apply_overrides(stage, _file(stage).changed)
    stage.record_whole(details={"unmatched_overrides": unmatched})

    counts = store.counts(database)
    standing = sorted(lineage.failures(database), key=lambda row: row.is_acknowledged)
    failed = [row for row in standing if asset_of(row.task) in ("reports", "overrides")]
    return {
        "dagster/row_count": counts.pop("reports"),
        "folder": str(folder_at(stage.pipeline.home, stage.settings.folders.reports)),
        **counts,
        "languages": store.languages(database),
        "failures": previews.linked_table(
            stage, "failures", ("file", "error"), ((row.subject, row.error) for row in failed)
        ),
        "preview": previews.linked_table(
            stage,
            "preview",
            ("report", "company", "year", "language", "words"),
            store.newest(database, _PREVIEWED),
        ),
    }


def _file(stage: Stage) -> Filed:
    filed = file_readings(stage.database, stage.settings, stage.run_id)
    if filed.faults:
        stage.log_failure()
    return filed


def _as_reading(entry: Entry) -> Reading:
    key, document = entry.key and _storable(printable(entry.key)), entry.document
    if isinstance(document, UnreadableError):
        if key is None:
            raise document
        return Reading(key, _storable(printable(str(document))))
    stored = StoredDocument.of(document)
    text_hash = hash_bytes(stored.text.encode())
    about = {name: getattr(document, name) for name in _OVERRIDABLE}
    return Reading(
        key,
        text=stored.text,
        layout=stored.layout,
        text_hash=text_hash,
        version=hash_bytes((text_hash + stored.layout).encode()),
        bucket=bucket_of(text_hash),
        words=len(stored.text.split()),
        as_read=json.dumps(about),
        ocr_pages=list(document.ocr_pages),
        skipped_pages=list(document.skipped_pages),
        inline_references=list(map(_storable, entry.references)),
    )


def _storable(text: str) -> str:
    """JSON can spell NUL and half a surrogate pair, which Postgres refuses."""
    return text.replace("\0", " ").encode(errors="replace").decode()
