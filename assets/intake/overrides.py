"""Lays the home's reports.csv over what was read, and records each report as it then is."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from assets.folder_reading import note_presence, record_file
from assets.step import Step
from pragsum.corpus.rules import without_extension
from pragsum.documents.reader_version import READER_VERSION
from pragsum.documents.reading import load_bytes
from pragsum.errors import UnreadableError
from pragsum.runtime.hashing import hash_bytes
from resources.home.layout import OVERRIDES_FILE
from resources.intake.survey import FileToRead, Survey
from resources.planning.tasks import Results
from resources.store import files, lineage, reports
from resources.store.task_names import COMPANY, TITLE
from resources.support.hashing import hash_value

if TYPE_CHECKING:
    from resources.intake.overrides import Overrides

_MOST_FAULTS = 10


def apply_overrides(step: Step, survey: Survey, changed: Collection[str]) -> list[str]:
    """`changed` are the reports that were just ingested. Gives the rows that match no report."""
    before = reports.overrides(step.database)
    sheet = _read_sheet(step, survey, before.keys())
    now = sheet.by_report | {key: before.get(key, {}) for key in sheet.in_doubt}
    differing = {key for key in {*before, *now} if before.get(key, {}) != now.get(key, {})}
    step.rows_changed += len(differing)
    for report_id in sorted({*changed, *differing}):
        reports.set_overrides(step.database, report_id, now.get(report_id, {}))
        _record(step, report_id, now.get(report_id, {}))
    return sheet.unmatched


def _read_sheet(step: Step, survey: Survey, overridden: Collection[str]) -> "Overrides":
    from resources.intake.overrides import Overrides, read_overrides

    database, home = step.database, step.pipeline.home
    note_presence(step, survey)
    if not survey.present or survey.waiting:
        return Overrides(in_doubt=set(overridden) if survey.waiting else set())
    data = b""
    try:
        data = load_bytes(home.root / OVERRIDES_FILE)
        sheet = read_overrides(data, reports.ids_by_name(database, with_extensions=True))
    except UnreadableError as error:
        sheet = Overrides(in_doubt=set(overridden), faults=[str(error)])
    more = len(sheet.faults) - _MOST_FAULTS
    cause = ". ".join([*sheet.faults[:_MOST_FAULTS], *[f"And {more:,} more"] * (more > 0)])
    fault = UnreadableError(cause) if cause else None
    fingerprint = survey.to_read[0].fingerprint if survey.to_read else None
    # Two rows may come to clash, or cease to, as reports come and go.
    known = files.known(database, files.HOME).get(OVERRIDES_FILE)
    if not fingerprint and known and bool(fault) != bool(known.error):
        fingerprint = known.fingerprint
    if fingerprint:
        reason = f"{OVERRIDES_FILE} changed"
        file = FileToRead(OVERRIDES_FILE, OVERRIDES_FILE, fingerprint, READER_VERSION, reason)
        record_file(step, files.HOME, file, hash_bytes(data), fault)
    return sheet


def _record(step: Step, report_id: str, overrides: Mapping[str, object]) -> None:
    """Language, period and preset bear on what is made of a report; its name only on its file."""
    row = reports.describe(step.database, report_id)
    if row.read_version is None:
        return
    bearing = {
        key: overrides[key]
        for key in ("language", "fiscal_year", "period_end")
        if key in overrides and overrides[key] != row.as_read.get(key)
    } | ({} if row.preset == "report" else {"preset": row.preset})
    inputs = {"code": READER_VERSION, "file": row.held_hash, "preset": bearing.get("preset")}
    step.record(
        Results("reports"),
        report_id,
        inputs | {"overrides": overrides or None},
        hash_value([row.read_version, bearing]) if bearing else row.read_version,
    )
    if "company" in overrides or row.file_id not in (row.path, without_extension(row.path)):
        title = {"company": overrides.get("company"), "path": row.path}
        step.record(Results(TITLE), report_id, title, hash_value(title))
    else:
        lineage.forget_result(step.database, TITLE, report_id)
    if given := {key: overrides[key] for key in ("company", "company_id") if key in overrides}:
        step.record(Results(COMPANY), report_id, given, hash_value(given))
    else:
        lineage.forget_result(step.database, COMPANY, report_id)
