"""The `reference_summaries` asset."""

from collections import Counter, defaultdict

from assets import previews
from assets.intake import read_files
from assets.stage import Metadata, Stage, stage_asset
from pragsum.corpus import is_in_test_folder, report_of_reference, split_of
from pragsum.documents.model import Document
from pragsum.documents.reading import parse_content, text_as_given
from resources.hashing import hash_value
from resources.store import lineage, references, reports
from resources.store.lineage import Stale


@stage_asset(kinds={"python", "postgres"})
def reference_summaries(stage: Stage) -> Metadata:
    """Reference summaries matched to their reports, and the split into train, validation and test.

    A report's references are `ID.txt` or `ID_k.txt`, at the same path in the references folder.
    """
    stage.stale()
    survey = stage.pipeline.planner.survey("references")
    for path, _, parsed in read_files(stage, "references", survey, _parse):
        if parsed:
            references.save(stage.database, path, hash_value(parsed), *parsed)
    matched = _match(stage, folder_is_there=bool(survey.present and not survey.closed))
    splits = _split(stage, matched)
    stage.record_whole()

    rows = references.all_rows(stage.database)
    unmatched = [(row.path,) for row in rows if row.report_id is None and not row.missing]
    return {
        "dagster/row_count": sum(map(len, matched.values())),
        "folder": str(survey.root),
        "reports_with_references": len(matched),
        **{f"{split}_reports": splits[split] for split in ("train", "validation", "test")},
        "references_with_no_report": len(unmatched),
        "with_no_report": previews.table(("file",), unmatched),
    }


def _parse(data: bytes, suffix: str) -> tuple[str, str]:
    return text_as_given(data, suffix), Document(parse_content(data, suffix).blocks).text


def _match(stage: Stage, *, folder_is_there: bool) -> dict[str, list[str]]:
    """The hashes of each report's references."""
    missing = {row.report_id: row.missing for row in reports.all_rows(stage.database)}
    matched = defaultdict(list)
    for row in references.all_rows(stage.database):
        report_id = report_of_reference(row.path, missing)
        if row.missing:
            # Gone alone, it was withdrawn. Gone with its report or its folder, it still counts.
            withdrawn = folder_is_there and not missing.get(row.report_id)
            report_id = None if withdrawn else row.report_id
        if report_id != row.report_id:
            references.assign(stage.database, row.path, report_id)
        if report_id is not None:
            matched[report_id].append(row.text_hash)
    return dict(matched)


def _split(stage: Stage, matched: dict[str, list[str]]) -> Counter[str | None]:
    rows = reports.all_rows(stage.database)
    has_test_folder = any(is_in_test_folder(row.path) for row in rows)
    recorded = lineage.versions(stage.database, stage.asset)
    splits: Counter[str | None] = Counter()
    for row in rows:
        hashes = matched.get(row.report_id, [])
        split = split_of(
            row.path, row.bucket, has_references=bool(hashes), has_test_folder=has_test_folder
        )
        splits[split] += 1
        if split != row.split:
            reports.set_split(stage.database, row.report_id, split)
        if recorded.get(row.report_id) != (version := hash_value(hashes)):
            stage.record(stage.asset, Stale(row.report_id, {"references": hashes}, None), version)
    return splits
