"""Scanned pages that could not be read, and when to try them again."""

from collections.abc import Sequence

from pragsum.runtime.programs import TESSERACT
from resources.postgres.database import Database
from resources.store import lineage, reports
from resources.store.task_names import UNREAD_PAGES
from resources.support.hashing import hash_value

_FETCHED = "fetched"


def note_unread_pages(
    database: Database, report_id: str, pages: Sequence[int], run_id: str
) -> None:
    if not pages:
        lineage.forget_result(database, UNREAD_PAGES, report_id)
        return
    which = f"{'page' if len(pages) == 1 else 'pages'} {', '.join(map(str, pages))}"
    inputs = {"ocr": _ocr_state()}
    error = f"the scanned {which} could not be read; " + (
        "use a clearer scan"
        if inputs["ocr"] == _FETCHED
        else "run `pragsum setup` while online to get Tesseract, and the next run reads it again"
    )
    lineage.record(database, UNREAD_PAGES, report_id, inputs, run_id, version=None, error=error)


def readable_now(database: Database) -> set[str]:
    """The paths of the files that have not been tried with the Tesseract that is here now."""
    if not (waiting := reports.with_unread_pages(database, UNREAD_PAGES)):
        return set()
    state = _ocr_state()
    return {path for path, tried_with in waiting if state and tried_with != state}


def _ocr_state() -> str:
    """Empty with no Tesseract. The one on the PATH may lack a language, and get it later."""
    if TESSERACT.is_fetched:
        return _FETCHED
    from pragsum.documents.pdf.tesseract import on_path

    return hash_value(sorted(installed.models())) if (installed := on_path()) else ""
