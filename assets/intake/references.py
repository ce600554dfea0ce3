"""The `reference_summaries` asset."""

from collections import Counter, defaultdict
from functools import cache, partial

from assets import previews
from assets.definition import asset
from assets.folder_reading import read_files
from assets.intake.reports import REPORTS
from assets.step import Metadata, Step
from pragsum.corpus.rules import is_in_test_folder, reports_of_references, split_of
from pragsum.documents.model import Document
from pragsum.documents.reading import parse_content, text_as_given
from resources.home.folders import folder_at
from resources.intake.reference_matching import match_references
from resources.planning.tasks import Task
from resources.store import files, lineage, references, removals, reports
from resources.support.hashing import hash_value

REFERENCES = Task(
    "reference_summaries",
    "2",
    all_rows=(REPORTS,),
    folder="references",
    more_inputs=lambda state: {"files": files.digest(state.database, "references")},
)


def _read(step: Step) -> None:
    database = step.database
    survey = step.planner.survey("references")
    removed = removals.names(database)
    live = reports.ids_by_name(database).keys() if removed else set()
    paths = {*files.known(database, "references"), *(file.path for file in survey.to_read)}
    named = reports_of_references(paths, removed | live)
    for path, _, parsed in read_files(step, survey, _parse):
        if (name := named.get(path)) and name not in live:
            references.delete(database, [path])
            files.set_removed(database, "references", [path])
        elif parsed:
            references.save(database, path, hash_value(parsed), *parsed)


@asset(REFERENCES, kinds={"python", "postgres"}, in_batches=_read)
def reference_summaries(step: Step) -> Metadata:
    """Reference summaries matched to their reports, and the split into train, validation and test.

    A report's references are `ID.txt` or `ID_k.txt`, at the same path in the references folder, or
    stand with it in a file of several documents.
    """
    step.note_reasons()
    matched = _match(step)
    splits = _split(step, matched)
    step.record_for_home()

    unmatched = references.unmatched(step.database)
    failed = [row for row in lineage.failures(step.database) if row.task == step.asset]
    return {
        "dagster/row_count": sum(map(len, matched.values())),
        "folder": str(folder_at(step.pipeline.home, step.settings.folders.references)),
        "reports_with_references": len(matched),
        **{f"{split}_reports": splits[split] for split in ("train", "validation", "test")},
        "references_with_no_report": len(unmatched),
        "with_no_report": previews.linked_table(
            step, "with_no_report", ("file",), ((path,) for path in unmatched)
        ),
        "failures": previews.linked_table(
            step, "failures", ("file", "error"), ((row.subject, row.error) for row in failed)
        ),
    }


def _parse(data: bytes, suffix: str) -> tuple[str, str]:
    return text_as_given(data, suffix), Document(parse_content(data, suffix).blocks).text


def _match(step: Step) -> dict[str, list[str]]:
    """The hashes of each report's references."""
    database = step.database
    withdrawn = cache(partial(_withdrawn, step))
    if not (before := references.all_rows(database)):
        return {}
    names, missing_reports = reports.ids_by_name(database), reports.missing_ids(database)
    now = match_references(before, names, missing_reports, lambda path: path in withdrawn())
    matched = defaultdict(list)
    for was, file in zip(before, now, strict=True):
        if file != was:
            references.assign(database, file.path, file.report_id, file.is_repeat)
        if file.report_id and not file.is_repeat:
            matched[file.report_id].append(file.text_hash)
    return dict(matched)


def _withdrawn(step: Step) -> set[str]:
    survey = step.planner.survey("references")
    if survey.closed or not survey.present:
        return set()
    # The folder may have been away for a moment, just as it was read.
    back = {*survey.returned, *survey.waiting, *(file.path for file in survey.to_read)}
    return files.known(step.database, "references").keys() - back


def _split(step: Step, matched: dict[str, list[str]]) -> Counter[str | None]:
    rows = reports.for_splitting(step.database, step.asset, unreferenced=hash_value([]))
    # One copy under test/ puts a report in the test split.
    paths = [max(row.paths, key=is_in_test_folder) for row in rows]
    has_test_folder = any(map(is_in_test_folder, paths))
    splits: Counter[str | None] = Counter()
    for row, path in zip(rows, paths, strict=True):
        hashes = matched.get(row.report_id, [])
        split = split_of(
            path, row.bucket, has_references=bool(hashes), has_test_folder=has_test_folder
        )
        splits[split] += 1
        if split != row.split:
            reports.set_split(step.database, row.report_id, split)
        if row.version != (version := hash_value(hashes)):
            step.record(REFERENCES, row.report_id, {"references": hashes}, version)
    return splits
