"""The `outside_summaries` asset."""

from collections import Counter
from dataclasses import replace

from assets import previews
from assets.definition import asset
from assets.folder_reading import read_files
from assets.intake.reports import REPORTS
from assets.step import Metadata, Step
from pragsum.analysis.systems import Placement, match_summary_files, read_summary
from pragsum.rendering.printable import printable
from pragsum.summary import Draft, Passage
from resources.home.folders import LocalFolder, folder_at
from resources.intake.survey import Survey
from resources.planning.home_state import HomeState
from resources.planning.tasks import Task
from resources.store import files, lineage, reports, summaries
from resources.store import systems as store
from resources.support.hashing import hash_value


def _systems_folder(state: HomeState) -> dict[str, object]:
    root = folder_at(state.home, state.settings.folders.systems)
    return {
        "files": files.digest(state.database, store.FOLDER),
        # A folder that comes back empty withdraws what was kept while it was away.
        "the folder": isinstance(root, LocalFolder) and root.path.is_dir(),
    }


def _is_unused(state: HomeState) -> bool:
    return not store.ever_had_files(state.database)


def _in_this_home(state: HomeState) -> list[Task]:
    without_inputs = replace(OUTSIDE_SUMMARIES, all_rows=(), more_inputs=None)
    return [without_inputs if _is_unused(state) else OUTSIDE_SUMMARIES]


OUTSIDE_SUMMARIES: Task = Task(
    "outside_summaries",
    "1",
    all_rows=(REPORTS,),
    folder=store.FOLDER,
    more_inputs=_systems_folder,
    expand=_in_this_home,
    is_unused=_is_unused,
)
# Each system's summaries are recorded under this name.
BY_SYSTEM = OUTSIDE_SUMMARIES.under("by")


# A method and a report.
Key = tuple[str, str]


@asset(OUTSIDE_SUMMARIES, kinds={"python", "postgres"})
def outside_summaries(step: Step) -> Metadata:
    """Other systems' summaries, which are scored and ranked as ours are.

    Each is `NAME/ID.txt` in the systems folder, and its text is taken as it was given.
    """
    step.note_reasons()
    survey = step.planner.survey(store.FOLDER)
    placements = _update(step, survey) if survey.ever_had_files else {}
    step.record_for_home(hash_value(files.digest(step.database, store.FOLDER)))

    counts = Counter(each.method for each in placements.values() if each.report_id)
    left_out = [(path, each.problem) for path, each in sorted(placements.items()) if each.problem]
    metadata = {
        "dagster/row_count": counts.total(),
        "folder": str(survey.root),
        "systems": previews.table(("method", "summaries"), counts.items()),
        "left_out": previews.linked_table(step, "left_out", ("file", "why"), left_out),
    }
    if left_out:
        metadata["announcement"] = printable(
            f"{counts.total():,} in use, {len(left_out):,} left out (see the table system_files). "
            + ": ".join(left_out[0])
        )
    return metadata


def _update(step: Step, survey: Survey) -> dict[str, Placement]:
    database = step.database
    presets, made = store.presets(database), store.made(database, BY_SYSTEM.name)
    names = reports.ids_by_name(database, with_extensions=True)
    readable = {name: report_id for name, report_id in names.items() if report_id in presets}
    placements = match_summary_files(_files_that_count(step, survey), readable)
    keys: dict[str, Key] = {
        path: (each.method, each.report_id)
        for path, each in placements.items()
        if each.method and each.report_id
    }

    def inputs(path: str, file_hash: str) -> dict[str, object]:
        code, preset = OUTSIDE_SUMMARIES.code_version, presets[keys[path][1]]
        return {"code": code, "file": path, "content": file_hash, "preset": preset}

    # A file's text is kept only as a summary, so one that waited for its report is read again.
    known = files.known(database, store.FOLDER)
    waiting = {
        path
        for path in keys.keys() & known.keys() - {file.path for file in survey.to_read}
        if not known[path].error and made.get(keys[path]) != inputs(path, known[path].file_hash)
    }
    if waiting:
        files.read_again(database, store.FOLDER, list(waiting))
        survey = step.planner.survey(store.FOLDER)
    for path, file_hash, text in read_files(step, survey, read_summary):
        if text and path in keys:
            _save(step, keys[path], text, inputs(path, file_hash))

    failed = {path for path, row in files.known(database, store.FOLDER).items() if row.error}
    for method, report_id in made.keys() - {keys[path] for path in keys.keys() - failed}:
        step.rows_changed += summaries.retire(database, report_id, method)
        lineage.forget_result(database, BY_SYSTEM.under(method).name, report_id)
    sound = {path: each for path, each in placements.items() if path not in failed}
    store.save_placements(database, sound)
    return sound


def _files_that_count(step: Step, survey: Survey) -> set[str]:
    """A missing file was withdrawn if its folder can be read. Otherwise it still counts."""
    known = files.known(step.database, store.FOLDER)
    there = {path for path, row in known.items() if not row.missing} - set(survey.vanished)
    out_of_reach = {
        path for path in store.placed_paths(step.database) if path.startswith(tuple(survey.closed))
    }
    return there | out_of_reach | {*survey.returned, *(file.path for file in survey.to_read)}


def _save(step: Step, key: Key, text: str, inputs: dict[str, object]) -> None:
    (method, report_id), version = key, hash_value(text)
    step.rows_changed += summaries.save(
        step.database,
        report_id,
        str(inputs["preset"]),
        method,
        Draft((Passage(text),)),
        version=version,
        is_default=False,
        run_id=step.run_id,
    )
    step.record(BY_SYSTEM.under(method), report_id, inputs, version)
