"""Finds the reports that a user names on the command line."""

import os
import unicodedata
from difflib import get_close_matches

from pragsum.errors import UsageError
from resources.postgres.database import Database
from resources.store import files, removals, reports


def as_recorded(name: str) -> str:
    """A file's name may be in no encoding at all, and a Mac spells accents its own way."""
    if name.isascii():
        return name
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "backslashreplace"))


def reports_named(database: Database, typed: str) -> list[str]:
    """Takes an id, a path or an alias. A file of several documents gives all of them."""
    name = as_recorded(typed)
    ids = reports.ids_by_name(database, with_extensions=True)
    if ids.get(name) == name:
        return [name]
    file_ids = files.file_ids(database)
    if entries := reports.of_file(database, file_ids.get(name) or name):
        return sorted(row.report_id for row in entries.values())
    # Before the looser names: once "acme" is removed, that must not come to mean acme.docx.
    if removals.is_removed(database, name):
        raise UsageError(f"{name!r} was removed. `pragsum remove --undo` brings it back.")
    if name in ids:
        return [ids[name]]
    close = get_close_matches(name, set(ids.values()), n=1)
    hint = f"Did you mean {close[0]!r}?" if close else "The table `reports` has the ids."
    raise UsageError(f"There is no report {name!r}. {hint}")
