"""What the pending work of a home would send to the LLM. Nothing is sent, and nothing stored."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from pragsum.documents.model import Document
from pragsum.documents.reading import parse_entries
from pragsum.errors import PragsumError, UsageError
from pragsum.llm.runs import Estimate, dry_run
from pragsum.runtime.workers import map_here, map_isolated
from pragsum.summarizers.variants import Variant, default_words
from resources.intake.survey import FileToRead
from resources.operations.judge_estimate import estimate_judging
from resources.planning.planner import Plan, Planner
from resources.store import reports
from resources.store.task_names import SUMMARIES_BY_METHOD

# A variant, a preset, a report's id if it has one yet, and its document.
Job = tuple[Variant, str, str | None, Document]


def estimate_run(planner: Planner, plan: Plan) -> Estimate:
    active = planner.active_methods
    variants = [each for each in active.variants.values() if each.method.needs == "llm"]

    def rehearse(job: Job) -> None:
        variant, preset, report_id, document = job
        if variant.name in active.compared[preset]:
            profile = replace(variant.profile, preset=active.presets[preset], report_id=report_id)
            variant.method(document, profile, default_words(profile.preset, profile))

    with dry_run() as estimate:
        jobs = _jobs(planner, plan, variants) if variants else ()
        for _, outcome in map_here(rehearse, jobs):
            # A fault of one report is left for the real run to report.
            if isinstance(outcome, UsageError):
                raise outcome
        estimate_judging(planner)
    return estimate


def _jobs(planner: Planner, plan: Plan, variants: list[Variant]) -> Iterator[Job]:
    database, active = planner.database, planner.active_methods
    preset_of = planner.settings.summaries.preset_of
    inbox = plan.surveys["reports"]
    known, unread = reports.ids_by_name(database, with_extensions=True), inbox.to_read

    def read(file: FileToRead) -> list[Document]:
        is_report = active.presets[preset_of(file.path)].is_report
        data = inbox.root.load(file.name, file.fingerprint) or b""
        entries = parse_entries(data, PurePosixPath(file.path).suffix, as_report=is_report)
        return [entry.document for entry in entries if isinstance(entry.document, Document)]

    for file, documents in map_isolated(read, unread):
        for document in () if isinstance(documents, PragsumError) else documents:
            about = preset_of(file.path), known.get(file.path), document
            yield from ((variant, *about) for variant in variants)
    paths = {file.path for file in unread}
    for variant in variants:
        for stale in planner.stale(planner.task(f"{SUMMARIES_BY_METHOD}/{variant.name}")):
            row = reports.describe(database, stale.report_id)
            if row.path not in paths:
                document = reports.document(database, stale.report_id).restore()
                yield variant, preset_of(row.path), stale.report_id, document
