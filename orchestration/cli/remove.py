"""`pragsum remove`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from orchestration.cli.arguments import add_home
from orchestration.cli.output import say
from orchestration.cli.updating import bring_up_to_date
from pragsum.errors import UsageError
from pragsum.rendering.printable import printable
from resources.home.setup import existing_home
from resources.intake.report_lookup import as_recorded, reports_named
from resources.operations.removal import Removal, remove_reports, scrub, withdraw_warehouse
from resources.planning.pipeline import Pipeline, open_pipeline
from resources.postgres.database import Database
from resources.store import removals
from resources.warehouse.publishing import Warehouse


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="+", metavar="ID", help="a report's id, or its path in the reports folder"
    )
    parser.add_argument(
        "--undo", action="store_true", help="bring a removed report back by reading its file again"
    )
    add_home(parser)


def execute(arguments: Namespace) -> int:
    names = list(dict.fromkeys(map(as_recorded, arguments.ids)))
    with open_pipeline(existing_home(arguments.home)) as pipeline:
        return (_undo if arguments.undo else _remove)(pipeline, names)


def _remove(pipeline: Pipeline, names: Sequence[str]) -> int:
    database, warehouse = pipeline.database, Warehouse(pipeline.home)
    report_ids = sorted({each for name in names for each in _still_there(database, name)})
    outdated = warehouse.published()
    removal = remove_reports(pipeline, report_ids)
    try:
        _describe(names, removal, is_new=bool(report_ids))
        scrub(pipeline, removal.changed_tables)
        bring_up_to_date(pipeline)
    finally:
        withdraw_warehouse(pipeline.home, outdated)
    if warehouse.published():
        return 0
    say("metrics.duckdb held it too, and is deleted. The next run makes it.")
    return 1


def _still_there(database: Database, name: str) -> list[str]:
    try:
        return reports_named(database, name)
    except UsageError:
        # Naming a removed report again is allowed, to finish an interrupted removal.
        if removals.is_removed(database, name):
            return []
        raise


def _describe(names: Sequence[str], removal: Removal, *, is_new: bool) -> None:
    lines = [
        f"Removed {name}. Its file is untouched, and is passed over from now on." for name in names
    ]
    them = "it" if len(names) == 1 else "any of them"
    some = "it" if len(names) == 1 else "one or more of them"
    lines += [
        f"The model {model_id} was trained on {some}{', and is in use' * in_use}."
        for model_id, in_use in removal.models.items()
    ] or [f"No model was trained on {them}."] * is_new
    lines += [f"The report {other} has the same text, and stays." for other in removal.duplicates]
    lines += [
        f"{path} has your own text or edits, and is kept. It may quote what was removed."
        for path in removal.kept_files
    ]
    print("\n".join(map(printable, lines)), flush=True)


def _undo(pipeline: Pipeline, names: Sequence[str]) -> int:
    for name in names:
        if not removals.is_removed(pipeline.database, name):
            known = ", ".join(map(repr, removals.latest(pipeline.database))) or "none"
            raise UsageError(f"No report {name!r} was removed. The latest to be: {known}.")
    for name in names:
        removals.undo(pipeline.database, name)
    pipeline.database.commit()
    return bring_up_to_date(pipeline)
