"""Reads the new and changed files of a folder, for reports and references alike."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from assets.stage import Stage
from pragsum.documents.reading import load_bytes
from pragsum.errors import PragsumError, UnavailableError
from pragsum.rendering.outline import printable
from pragsum.workers import map_isolated
from resources.hashing import hash_bytes
from resources.store import files
from resources.survey import FileToRead, Survey
from resources.tasks.intake import READER_VERSION

Parsed = TypeVar("Parsed")


def read_files(
    stage: Stage, folder: files.Folder, survey: Survey, parse: Callable[[bytes, str], Parsed]
) -> Iterator[tuple[str, str, Parsed | None]]:
    """Records each file, and yields its path, its hash and what was read: None if it failed."""

    def read(file: FileToRead) -> tuple[str, Parsed]:
        data = load_bytes(file.location)
        return hash_bytes(data), parse(data, file.location.suffix)

    database = stage.database
    stage.rows_changed += files.set_missing(database, folder, survey.vanished, True)
    stage.rows_changed += files.set_missing(database, folder, survey.returned, False)
    stage.reasons |= {(file.reason, file.path) for file in survey.to_read}
    stage.reasons |= {("file vanished", path) for path in survey.vanished}
    stage.reasons |= {("file returned", path) for path in survey.returned}
    outcomes = map_isolated(read, survey.to_read)
    for file, outcome in stage.in_batches(outcomes, len(survey.to_read), folder):
        fingerprint: str | None = file.fingerprint
        if isinstance(outcome, PragsumError):
            file_hash, parsed, error = "", None, printable(str(outcome))
            stage.context.log.warning(f"{printable(file.path)}: {error}")
            if isinstance(outcome, UnavailableError):
                # The fault is not the file's, so the next run tries again.
                fingerprint = None
        else:
            (file_hash, parsed), error = outcome, None
        files.save(
            database, folder, file.path, fingerprint, file_hash, READER_VERSION, error, stage.run_id
        )
        stage.rows_changed += 1
        yield file.path, file_hash, parsed
