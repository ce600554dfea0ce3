"""Reads the new and changed files of a folder, for every asset that has one."""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import TypeVar

from assets.step import Step
from pragsum.documents.reading import why_unread
from pragsum.documents.signatures import is_pdf
from pragsum.errors import PragsumError, UnavailableError, UnreadableError
from pragsum.rendering.printable import printable
from pragsum.runtime.hashing import hash_bytes
from pragsum.runtime.progress import reading_file
from pragsum.runtime.workers import map_isolated
from resources.intake.settling import is_settled, seconds_to_settle
from resources.intake.survey import FileToRead, Survey
from resources.store import files
from resources.store.runs import LAUNCHED_BY
from resources.support.hashing import hash_value

Parsed = TypeVar("Parsed")

# A user who starts a run has as a rule finished copying.
_LONGEST_PAUSE_SECONDS = 2.0


class UnsupportedError(UnreadableError):
    """The file's format has no reader."""


def read_files(
    step: Step, survey: Survey, parse: Callable[[bytes, str], Parsed]
) -> Iterator[tuple[str, str, Parsed | None]]:
    """Records each file, and yields its path, its hash and what was read: None if it failed.

    `parse` is given a file's bytes and its suffix.
    """
    return read_by_path(step, survey, lambda data, path: parse(data, PurePosixPath(path).suffix))


def read_by_path(
    step: Step, survey: Survey, parse: Callable[[bytes, str], Parsed]
) -> Iterator[tuple[str, str, Parsed | None]]:
    """As `read_files`, but `parse` is given the file's whole path."""

    def read(file: FileToRead) -> tuple[str, Parsed | UnreadableError] | None:
        if file.is_other_format and not is_pdf(head := survey.root.head(file.name)):
            # It may be huge, such as a video, so only its start and its size are hashed.
            stand_in = hash_value([head.hex(), file.fingerprint.partition(" ")[0]])
            return stand_in, UnsupportedError(why_unread(PurePosixPath(file.path).suffix))
        if (data := survey.root.load(file.name, file.fingerprint)) is None:
            return None
        try:
            with reading_file(file.path):
                return hash_bytes(data), parse(data, file.path)
        except UnreadableError as error:
            return hash_bytes(data), error

    note_presence(step, survey)
    step.database.commit()
    due = _settled_files(step, survey)
    for file, outcome in step.in_batches(map_isolated(read, due), len(due), survey.folder):
        if outcome is None:
            print(printable(f"{file.path} is still being written, and waits."), file=sys.stderr)
            continue
        file_hash, parsed = ("", outcome) if isinstance(outcome, PragsumError) else outcome
        fault = parsed if isinstance(parsed, PragsumError) else None
        record_file(step, survey.folder, file, file_hash, fault)
        yield file.path, file_hash, None if isinstance(parsed, PragsumError) else parsed


def note_presence(step: Step, survey: Survey) -> None:
    for reason, paths in (("vanished", survey.vanished), ("returned", survey.returned)):
        if changed := files.set_missing(step.database, survey.folder, paths, reason == "vanished"):
            step.rows_changed += changed
            step.reasons |= {(f"file {reason}", path) for path in paths}


def record_file(
    step: Step, folder: files.Folder, file: FileToRead, file_hash: str, fault: PragsumError | None
) -> None:
    error = printable(str(fault)) if fault else None
    if error:
        step.log_failure()
    # Where the fault is not the file's, the next run tries again.
    fingerprint = None if isinstance(fault, UnavailableError) else file.fingerprint
    files.save(
        step.database,
        folder,
        file.path,
        fingerprint,
        file_hash,
        file.reader_version,
        error,
        step.run_id,
        is_unsupported=isinstance(fault, UnsupportedError)
        or (file.is_other_format and fingerprint is None),
    )
    step.reasons.add((file.reason, file.path))
    step.rows_changed += 1


def _settled_files(step: Step, survey: Survey) -> list[FileToRead]:
    """The sensor leaves a file that just changed for its next run. Other runs wait a moment."""
    batch = None if step.batch is None else set(step.batch)
    due = [file for file in survey.to_read if batch is None or file.path in batch]
    quiet = step.settings.watch.quiet_seconds
    if step.run_tags.get(LAUNCHED_BY) == "sensor":
        return [file for file in due if is_settled(survey, file, quiet)]
    time.sleep(seconds_to_settle(survey, due, min(quiet, _LONGEST_PAUSE_SECONDS)))
    return due
