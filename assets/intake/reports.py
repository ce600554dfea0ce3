"""The `reports` asset."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePosixPath

from assets import previews
from assets.definition import asset
from assets.folder_reading import read_by_path
from assets.intake.overrides import apply_overrides
from assets.step import Metadata, Step
from pragsum.documents.kept_readings import prune_readings
from pragsum.documents.reader_version import READER_VERSION
from pragsum.documents.reading import read_and_keep
from pragsum.presets import load_preset
from pragsum.runtime.hashing import hash_bytes
from resources.home.folders import folder_at
from resources.intake.ingestion import Ingested, ingest_readings
from resources.intake.readings import as_reading
from resources.intake.survey import survey_overrides
from resources.planning.tasks import Results, Task
from resources.postgres.database import Database
from resources.store import files, lineage, readings, removals, task_names
from resources.store import reports as store
from resources.store.readings import Reading

REPORTS = Task(
    "reports",
    READER_VERSION,
    folder="reports",
    more_inputs=lambda state: {"files": files.digest(state.database, "reports")},
)
# Each report's text alone, which stays the same when its company or year is corrected.
REPORT_TEXT = Results(task_names.TEXT)
# Only a report whose summary file is headed otherwise than it was read has this result.
REPORT_TITLE = Results(task_names.TITLE)
# Only a report that the user has named, or has put in a company, has this result.
REPORT_COMPANY = Results(task_names.COMPANY)


_PREVIEWED = 25


def _read(step: Step, only: Collection[str] | None = None) -> None:
    """Stores each file's documents in `readings`, except for those that were removed."""
    database, preset_of = step.database, step.settings.summaries.preset_of
    survey = step.planner.survey("reports")
    if only is not None:
        survey = replace(survey, to_read=[file for file in survey.to_read if file.path in only])
    removed, home = removals.hashes(database), step.pipeline.home.root
    presets = {
        name: load_preset(name, home) for name in {preset_of(file.path) for file in survey.to_read}
    }

    def parse(data: bytes, path: str) -> list[Reading]:
        if removed and hash_bytes(data) in removed:
            return []
        as_report = presets[preset_of(path)].is_report
        entries = read_and_keep(data, PurePosixPath(path).suffix, as_report=as_report, home=home)
        return list(map(as_reading, entries))

    for path, file_hash, found in read_by_path(step, survey, parse):
        kept = removals.without_removed(database, removed, path, file_hash, found or [])
        readings.save(database, path, kept)
        if found is not None and not kept:
            files.set_removed(database, "reports", [path])


@asset(REPORTS, kinds={"python", "postgres"}, in_batches=_read)
def reports(step: Step) -> Metadata:
    """Each document of the reports folder: its text, content hash, language, company and year.

    The same content at a new path is a move or an alias. A file that can't be read is a failed row
    with the reason, and the others go on. The home's `reports.csv` overrides what was read.
    """
    database = step.database
    ingested, unmatched = _ingest(step)
    if ingested.unread:
        _read(step, only=ingested.unread)
        _, unmatched = _ingest(step)
    prune_readings(step.pipeline.home.root, files.held_hashes(database))
    step.record_for_home(details={"unmatched_overrides": unmatched})

    counts = store.counts(database)
    failed = sorted(unread_files(database), key=lambda row: row.is_acknowledged)
    return {
        "dagster/row_count": (total := counts.pop("reports")),
        "folder": str(folder_at(step.pipeline.home, step.settings.folders.reports)),
        **counts,
        "languages": store.languages(database),
        "failures": previews.linked_table(
            step, "failures", ("file", "error"), ((row.subject, row.error) for row in failed)
        ),
        "preview": previews.linked_table(
            step,
            "preview",
            ("report", "company", "year", "language", "words"),
            store.newest(database, _PREVIEWED),
            total,
        ),
    }


def unread_files(database: Database) -> list[lineage.Failure]:
    failures = lineage.failures(database)
    return [row for row in failures if Results(row.task).asset in ("reports", "overrides")]


def _ingest(step: Step) -> tuple[Ingested, list[str]]:
    """Also gives the rows of reports.csv that match no report."""
    # A survey commits. A file that was committed as ingested, and not yet recorded as a report,
    # would be lost to a kill.
    sheet = survey_overrides(step.pipeline.home, step.database)
    ingested = ingest_readings(step.database, step.settings, step.run_id)
    if ingested.faults:
        step.log_failure()
    return ingested, apply_overrides(step, sheet, ingested.changed)
