"""Deletes reports from everywhere in a home."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pragsum.briefs.kept_since import prune_since
from pragsum.corpus.rules import reports_of_references
from pragsum.documents.kept_readings import prune_readings
from pragsum.llm import ledger
from pragsum.runtime.atomic import remove, remove_drafts, set_aside_earlier
from pragsum.runtime.paths import report_cache
from resources.home.layout import Home
from resources.home.previews import previews_folder
from resources.outputs.files import delete_output
from resources.planning.pipeline import Pipeline
from resources.postgres.database import named_server
from resources.store import (
    changes,
    companies,
    files,
    lineage,
    models,
    references,
    removals,
    reports,
    scrubbing,
)
from resources.store.task_names import CHANGES, WAREHOUSE
from resources.warehouse.dashboard import delete_dashboards
from resources.warehouse.files import delete_published
from resources.warehouse.publishing import Warehouse


@dataclass(frozen=True)
class Removal:
    # The models that learned from them, each with whether it is in use.
    models: dict[str, bool]
    # Other reports, which stay, and have the same text.
    duplicates: list[str]
    changed_tables: set[str]
    # Users' own or edited files, which stay, and may quote them.
    kept_files: list[Path]


def remove_reports(pipeline: Pipeline, report_ids: Sequence[str]) -> Removal:
    """Files go first: if this is killed before its one commit, the next run makes them again."""
    home, database, chosen = pipeline.home, pipeline.database, set(report_ids)
    learners = {
        row.model_id: row.in_use
        for report_id in report_ids
        for row in models.trained_on_report(database, report_id)
    }
    duplicates = removals.with_the_same_text(database, report_ids)
    followers = changes.followers(database, report_ids)
    kept_files = _delete_outputs(pipeline, report_ids, followers)
    _delete_caches(home, report_ids)
    _delete_since_files(pipeline, [*report_ids, *followers])

    ids = reports.ids_by_name(database)
    names: dict[str, list[str]] = {report_id: [] for report_id in report_ids}
    for name, report_id in ids.items():
        names.get(report_id, []).append(name)
    every_reference = references.all_rows(database)
    named = reports_of_references([row.path for row in every_reference], ids)
    own_references = [
        row.path
        for row in every_reference
        if row.report_id in chosen or ids.get(named.get(row.path, "")) in chosen
    ]
    references.delete(database, own_references)
    files.set_removed(database, "references", own_references)
    rows = [reports.describe(database, report_id) for report_id in report_ids]
    for row in rows:
        removals.record(database, row.report_id, names[row.report_id])
    companies.unsettle(database, report_ids)
    changed = removals.purge(database, report_ids)
    for file_id in {row.file_id for row in rows}:
        if not reports.of_file(database, file_id):
            removals.unassign_file(database, file_id)
    prune_readings(home.root, files.held_hashes(database))
    lineage.mark_lost(database, CHANGES, followers)
    # The next file is built from nothing, as a copy would keep deleted rows in its free space.
    lineage.forget(database, [WAREHOUSE])
    database.commit()
    return Removal(learners, duplicates, changed, kept_files)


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
    delete_published(home, but=None if published == outdated else published)


def _delete_outputs(
    pipeline: Pipeline, report_ids: Sequence[str], followers: Sequence[str]
) -> list[Path]:
    """The next year's brief quotes a report too. Gives the files that stay, as they are users'."""
    home, database = pipeline.home, pipeline.database
    outputs = [name(each) for each in report_ids for name in (home.summary_file, home.brief_file)]
    outputs += [home.brief_file(each) for each in followers if each not in report_ids]
    for folder in {home.root, *(file.parent for file in outputs)}:
        remove_drafts(folder, at_any_depth=False)
    for file in outputs:
        delete_output(database, file)
    kept = [each for file in outputs for each in set_aside_earlier(file)]
    return kept + delete_dashboards(database, home)


def _delete_since_files(pipeline: Pipeline, report_ids: Sequence[str]) -> None:
    """Also any that a killed run left for a text that the home no longer has."""
    database = pipeline.database
    quoting = {reports.describe(database, each).text_hash for each in report_ids}
    prune_since(pipeline.home.root, set(changes.compared_texts(database).values()) - quoting)


def _delete_caches(home: Home, report_ids: Sequence[str]) -> None:
    caches = [report_cache(home.root, report_id) for report_id in report_ids]
    # Any preview may quote a report.
    caches.append(previews_folder(home))
    # A command that was given the file itself, such as `summarize`, keeps its LLM's replies here.
    caches.append(report_cache(home.root) / "llm")
    # The next run would take these into the record.
    calls = {entry: ledger.read_entry(entry) for entry in ledger.entries(home.root)}
    caches += [entry for entry, call in calls.items() if call and call.report_id in report_ids]
    caches += [home.state / "dbt" / name for name in ("scratch", "logs")]
    for path in caches:
        remove(path)
