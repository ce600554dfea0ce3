"""Assigns the documents that were read to their reports, all at once and in a fixed order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from pragsum.corpus.rules import entry_id
from pragsum.documents.reader_version import READER_VERSION
from pragsum.settings import Settings
from resources.intake.file_matching import assign_files
from resources.intake.unread_pages import note_unread_pages
from resources.postgres.database import Database
from resources.store import files, lineage, readings, references, reports
from resources.store.files import ReportFile
from resources.store.task_names import ENTRY, TEXT


@dataclass
class Ingested:
    # The reports that are new, or have a new document, path or preset.
    changed: set[str] = field(default_factory=set)
    # Files that must be read once more, as they have turned out to be reports of their own.
    unread: set[str] = field(default_factory=set)
    # The errors of bad entries in files of several documents, by report.
    faults: dict[str, str] = field(default_factory=dict)


def ingest_readings(database: Database, settings: Settings, run_id: str) -> Ingested:
    preset_of = settings.summaries.preset_of
    reports.forget_failed_and_gone(database)
    before = {
        row.path: replace(row, preset=preset_of(row.path)) for row in files.to_assign(database)
    }
    taken, waiting, ingested = reports.ids(database), readings.by_path(database), Ingested()
    known = len(taken)
    for file in assign_files(list(before.values()), taken | files.other_ids(database)):
        if file.needs_reading:
            ingested.unread.add(file.path)
        if not file.is_fresh and file == before[file.path]:
            continue
        files.save_assignment(database, file)
        if (was := before[file.path]).role == "own" and was.file_id not in (None, file.file_id):
            _delete_placeholder_reports(database, str(was.file_id))
        if file.role == "own" and file.file_id is not None:
            if file.is_fresh:
                found = waiting.get(file.path, [])
                _ingest_documents(database, file, found, taken, ingested, run_id)
            ingested.changed.update(
                reports.set_file(database, file.file_id, file.path, file.preset)
            )
    files.read_again(database, "reports", sorted(ingested.unread))
    if len(taken) > known:
        # A new report may have the name of a removed one, whose references were dropped.
        files.read_again(database, "references", files.removed(database, "references"))
    if waiting:
        readings.clear(database)
    return ingested


def _delete_placeholder_reports(database: Database, file_id: str) -> None:
    """They only recorded that a file was unreadable, and it now belongs to another report."""
    for row in reports.of_file(database, file_id).values():
        if row.read_version is None:
            reports.delete(database, row.report_id)


def _ingest_documents(
    database: Database,
    file: ReportFile,
    found: Sequence[readings.WaitingReading],
    taken: set[str],
    ingested: Ingested,
    run_id: str,
) -> None:
    file_id = str(file.file_id)
    known = reports.of_file(database, file_id)

    def add(key: str | None) -> str:
        taken.add(report_id := entry_id(file_id, key, taken))
        reports.add(database, report_id, file_id, key, file.path)
        ingested.changed.add(report_id)
        return report_id

    if file.failed:
        # Its reports keep their last good text. With none yet, a placeholder records it.
        if not known:
            add(None)
        return
    inline = references.inline_of_file(database, file_id)
    for reading in found:
        before = known.pop(reading.entry_key, None)
        report_id = before.report_id if before else add(reading.entry_key)
        if before and before.left_file:
            reports.set_left_file(database, report_id, False)
        if reading.error:
            ingested.faults[report_id] = reading.error
            lineage.record(
                database, ENTRY, report_id, {}, run_id, version=None, error=reading.error
            )
            continue
        if before and before.error:
            lineage.forget_result(database, ENTRY, report_id)
        if inline.get(report_id, []) != reading.inline_references:
            references.save_inline(database, report_id, reading.inline_references)
        if reading.entry_key is None or not before or before.read_version != reading.version:
            readings.copy_to_report(database, reading, report_id)
            inputs = {"code": READER_VERSION, "file": file.file_hash}
            lineage.record(database, TEXT, report_id, inputs, run_id, version=reading.text_hash)
            note_unread_pages(database, report_id, reading.skipped_pages, run_id)
            ingested.changed.add(report_id)
    _drop_entries_no_longer_in_file(database, known.values())


def _drop_entries_no_longer_in_file(
    database: Database, left_their_file: Iterable[reports.FileEntry]
) -> None:
    for row in left_their_file:
        if row.read_version is None:
            reports.delete(database, row.report_id)
        else:
            reports.set_left_file(database, row.report_id, True)
