"""What the assets that write a Markdown file for each report do alike."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from assets import previews
from assets.step import Step
from pragsum.errors import UnreadableError
from pragsum.rendering.printable import printable
from resources.outputs.files import (
    LONGEST_BLANK_BYTES,
    delete_output,
    describe_kept,
    is_lost,
    write_output,
)
from resources.planning.home_state import HomeState
from resources.store import lineage


def update_file(step: Step, path: Path, text: str | None) -> None:
    """None deletes the file, which would describe an earlier version of its report."""
    try:
        database = step.database
        kept = delete_output(database, path) if text is None else write_output(database, path, text)
    except (IsADirectoryError, NotADirectoryError, FileExistsError):
        raise UnreadableError(
            "its Markdown file and a folder would have one name; rename the report or the folder"
        ) from None
    if kept:
        step.log.warning("A file of yours was set aside. See this asset's kept_files.")
        print(printable(describe_kept(path, kept)), file=sys.stderr)


def lost_files(state: HomeState, task_name: str, file_of: Callable[[str], Path]) -> list[str]:
    """The reports whose file was deleted or emptied."""
    written = lineage.versions(state.database, task_name)
    # One listing clears most, as making a Path for each report is slow.
    present = _with_text(file_of("any").parent)
    doubtful = [report_id for report_id in written if f"{report_id}.md" not in present]
    return [report_id for report_id in doubtful if is_lost(file_of(report_id))]


def _with_text(folder: Path, prefix: str = "") -> set[str]:
    """The paths of the files under a folder that are too long to have been emptied."""
    found: set[str] = set()
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                found |= _with_text(Path(entry), f"{prefix}{entry.name}/")
            elif entry.stat().st_size > LONGEST_BLANK_BYTES:
                found.add(prefix + entry.name)
    return found


def kept_files(step: Step, folder: Path) -> previews.Link:
    kept = sorted([str(path)] for path in folder.rglob("*.kept*.md"))
    return previews.linked_table(step, "kept_files", ("file",), kept)
