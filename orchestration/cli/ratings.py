"""`pragsum ratings export` and `pragsum ratings import`."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import astuple
from functools import cache, partial
from pathlib import Path

from orchestration.cli.arguments import add_home
from orchestration.cli.output import say
from pragsum.documents.reading import load_bytes
from pragsum.errors import UnreadableError, UsageError
from pragsum.metrics.ratings import sheet
from pragsum.metrics.ratings.raters import name_raters
from pragsum.metrics.ratings.sampling import Candidate, sample
from pragsum.presets import load_preset
from pragsum.profile import Profile
from pragsum.rendering.printable import printable
from resources.home.layout import Home
from resources.postgres.database import Database, open_database
from resources.store import ratings as store


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    export = actions.add_parser(
        "export", help="write a sheet of summaries to rate, with the methods hidden"
    )
    export.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="the .csv file to create (default: standard output)",
    )
    export.add_argument(
        "--reports", type=int, metavar="N", help="take a sample of N reports (default: all)"
    )
    for name in ("method", "preset"):
        export.add_argument(
            f"--{name}",
            action="append",
            metavar=name[0].upper(),
            help=f"export only this {name}'s summaries; may be repeated",
        )
    export.set_defaults(act=_export)
    importing = actions.add_parser("import", help="import the sheets that people have filled in")
    importing.add_argument("files", nargs="+", type=Path, metavar="FILE", help="rated sheets")
    importing.add_argument(
        "--rater",
        metavar="NAME",
        help="the rater's name (default: the rater column, or else the file's name)",
    )
    importing.set_defaults(act=_import)
    for action in (export, importing):
        add_home(action)


def execute(arguments: Namespace) -> int:
    home = Home.find(arguments.home)
    with open_database(home, Profile.find(home.root).settings) as database:
        return int(arguments.act(arguments, home, database))


def _export(arguments: Namespace, home: Home, database: Database) -> int:
    file = arguments.file
    if file and (file.exists() or file.suffix.lower() != ".csv"):
        raise UsageError(f"Name a new file that ends in .csv, not {file}: none is written over.")
    chosen, too_long = sample(
        [Candidate(*row) for row in store.current_summaries(database)],
        reports=arguments.reports,
        presets=arguments.preset or (),
        methods=arguments.method or (),
    )
    if too_long:
        say(f"Left out {len(too_long):,} of the reports: a summary is too long for a cell.")
    rows = store.put_on_sheet(database, {row.summary_id: sheet.new_code() for row in chosen})
    preset = cache(partial(load_preset, home=home.root))
    text = sheet.write_sheet(
        sheet.SheetItem(row.item, row.report_id, _document(row), preset(row.preset), row.text)
        for row in rows
    )
    database.commit()
    if file:
        file.write_bytes(text.encode())
    else:
        sys.stdout.write(text)
    say(
        f"{len(rows):,} summaries to rate. Fill in Q1 to Q5 and your name, save the sheet as CSV, "
        "and read it back with `pragsum ratings import FILE`."
    )
    return 0


def _document(row: store.SheetSummary) -> str:
    """A file of several documents needs the key too."""
    return row.report_id if "#" in row.report_id else row.path


def _import(arguments: Namespace, home: Home, database: Database) -> int:
    rater = " ".join((arguments.rater or "").split())
    if rater and len(arguments.files) > 1:
        raise UsageError("--rater names one sheet's rater. Import the sheets one by one.")
    summaries, failed, changed = store.sheet_texts(database), False, 0
    for path in arguments.files:
        try:
            changed += _import_file(database, path, rater, summaries)
        except UnreadableError as error:
            say(f"{path}: {error}. Nothing was imported from it.")
            failed = True
        database.commit()
    if changed:
        say("The next `pragsum run` brings them into the tables ratings and meta_evaluation.")
    return int(failed)


def _import_file(database: Database, path: Path, rater: str, summaries: dict[str, str]) -> int:
    given, unknown = sheet.read_ratings(load_bytes(path), summaries)
    if not given:
        whose = "this home did not export its items; name the home that did, with --home"
        raise UnreadableError(whose if unknown else "it holds no ratings; fill in Q1 to Q5")
    if unknown:
        say(f"{path}: left out {unknown:,} of its rows, whose summaries this home doesn't have.")
    file = printable(str(path.resolve()))
    earlier = [(sheet.Rating(*row[:-1]), row[-1]) for row in store.imported(database)]
    ratings = name_raters(given, rater, file, earlier)
    changed = store.save_ratings(database, list(map(astuple, ratings)), file)
    raters = sorted({rating.rater for rating in ratings})
    print(
        printable(
            f"{path}: {len(ratings):,} ratings by {', '.join(raters)}; {changed:,} new or changed."
        )
    )
    if not rater and not given[0].rater and raters[0].casefold() != path.stem.casefold():
        say(f"They equal those of {raters[0]}. If they are another person's, give --rater.")
    return changed
