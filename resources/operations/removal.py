"""Deletes reports from everywhere in a home."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pragsum.corpus.rules import report_of_reference
from pragsum.llm import ledger
from pragsum.runtime.atomic import remove
from pragsum.runtime.paths import report_cache
from resources.home.layout import Home
from resources.home.previews import previews_folder
from resources.planning.pipeline import Pipeline
from resources.postgres.database import named_server
from resources.store import files, lineage, models, references, removals, reports, scrubbing
from resources.tasks import WAREHOUSE
from resources.warehouse.publishing import Warehouse

_DASHBOARD_MARK = b'<meta name="generator" content="pragsum dashboard">'


@dataclass(frozen=True)
class Removal:
    # The models that learned from them, each with whether it is in use.
    models: dict[str, bool]
    # Other reports, which stay, and have the same text.
    twins: list[str]
    changed_tables: set[str]


def remove_reports(pipeline: Pipeline, report_ids: Sequence[str]) -> Removal:
    """Files go first: if this is killed before its one commit, the next run makes them again."""
    home, database, chosen = pipeline.home, pipeline.database, set(report_ids)
    learners = {
        row.model_id: row.in_use
        for report_id in report_ids
        for row in models.trained_on_report(database, report_id)
    }
    twins = removals.with_the_same_text(database, report_ids)
    _delete_files(home, report_ids)

    ids = reports.ids_by_name(database)
    names: dict[str, list[str]] = {report_id: [] for report_id in report_ids}
    for name, report_id in ids.items():
        names.get(report_id, []).append(name)
    own_references = [
        row.path
        for row in references.all_rows(database)
        if row.report_id in chosen or ids.get(report_of_reference(row.path, ids) or "") in chosen
    ]
    references.delete(database, own_references)
    files.set_removed(database, "references", own_references)
    rows = [reports.describe(database, report_id) for report_id in report_ids]
    for row in rows:
        removals.note(database, row.report_id, names[row.report_id])
    changed = removals.purge(database, report_ids)
    for file_id in {row.file_id for row in rows}:
        if not reports.of_file(database, file_id):
            removals.release_file(database, file_id)
    lineage.mark_lost(database, WAREHOUSE)
    database.commit()
    return Removal(learners, twins, changed)


def scrub(pipeline: Pipeline, changed_tables: set[str]) -> None:
    """Clears what the deleted rows have left on the disk."""
    database, state = pipeline.database, pipeline.home.state
    scrubbing.rewrite_tables(database, changed_tables, pipeline.settings.index.max_memory_mb)
    if not named_server(pipeline.settings):
        scrubbing.scrub_private_server(database)
        (state / "postgres.log").write_bytes(b"")


def withdraw_warehouse(home: Home, outdated: str | None) -> None:
    """Deletes every warehouse file, but for one that was published after `outdated`."""
    published = Warehouse(home).published()
    kept = None if published == outdated else published
    for file in home.warehouse.glob("*"):
        if not (kept and file.name.startswith(kept)):
            remove(file)
    if kept is None:
        remove(home.metrics)


def _delete_files(home: Home, report_ids: Sequence[str]) -> None:
    summary_files = [home.summary_file(report_id) for report_id in report_ids]
    doomed = [file for file in summary_files if file.is_file()]
    # A killed run may have left drafts.
    for folder in {home.root, *(file.parent for file in summary_files)}:
        doomed += folder.glob(".draft-*")
    doomed += [report_cache(home.root, report_id) for report_id in report_ids]
    # Any preview may quote a report.
    doomed.append(previews_folder(home))
    # A command that was given the file itself, such as `summarize`, keeps its LLM's replies here.
    doomed.append(report_cache(home.root) / "llm")
    # The next run would take these into the record.
    calls = {entry: ledger.read_entry(entry) for entry in ledger.entries(home.root)}
    doomed += [entry for entry, call in calls.items() if call and call.report_id in report_ids]
    doomed += [home.state / "dbt" / name for name in ("scratch", "logs")]
    for path in (*doomed, *_dashboards(home)):
        remove(path)


def _dashboards(home: Home) -> Iterator[Path]:
    for path in home.root.rglob("*.htm*"):
        with suppress(OSError):
            if path.is_file():
                with path.open("rb") as file:
                    if _DASHBOARD_MARK in file.read(1024):
                        yield path
