"""The `reports` asset."""

from collections import Counter

from assets import previews
from assets.intake import read_files
from assets.stage import Metadata, Stage, stage_asset
from pragsum.corpus import bucket_of, new_report_id
from pragsum.documents.reading import parse_document
from pragsum.documents.storage import StoredDocument
from resources.hashing import hash_bytes
from resources.store import reports as store
from resources.store.lineage import Stale
from resources.tasks.intake import READER_VERSION


@stage_asset(kinds={"python", "postgres"})
def reports(stage: Stage) -> Metadata:
    """Each file of the reports folder: its text, content hash, language, company and year.

    A file that can't be read is a failed row with the reason, and the others go on.
    """
    stage.stale()
    survey = stage.pipeline.planner.survey("reports")
    ids = store.ids_by_path(stage.database)
    taken = set(ids.values())
    for path, file_hash, parsed in read_files(stage, "reports", survey, _parse):
        if path not in ids:
            ids[path] = new_report_id(path, taken)
            taken.add(ids[path])
            store.add(stage.database, ids[path], path)
        if parsed:
            stored, columns, version = parsed
            store.save_document(stage.database, ids[path], stored, columns)
            made = Stale(ids[path], {"code": READER_VERSION, "file": file_hash}, None)
            stage.record("reports", made, version)
    stage.record_whole()

    rows = store.all_rows(stage.database)
    failed = [(row.path, row.error) for row in rows if row.error]
    return {
        "dagster/row_count": len(rows),
        "folder": str(survey.root),
        "failed": len(failed),
        "missing": sum(row.missing for row in rows),
        "skipped_as_other_formats": len(survey.other_formats),
        "languages": dict(Counter(row.language or "unknown" for row in rows if row.words)),
        "failures": previews.table(("file", "error"), failed),
        "preview": previews.table(
            ("report", "company", "year", "language", "words"),
            ((r.report_id, r.company, r.fiscal_year, r.language, r.words) for r in rows),
        ),
    }


def _parse(data: bytes, suffix: str) -> tuple[StoredDocument, dict[str, object], str]:
    document = parse_document(data, suffix)
    stored = StoredDocument.of(document)
    text_hash = hash_bytes(stored.text.encode())
    columns = {
        "text_hash": text_hash,
        "bucket": bucket_of(text_hash),
        "language": document.language,
        "company": document.company,
        "fiscal_year": document.fiscal_year,
        "words": len(stored.text.split()),
        "ocr_pages": list(document.ocr_pages),
    }
    return stored, columns, hash_bytes((text_hash + stored.layout).encode())
