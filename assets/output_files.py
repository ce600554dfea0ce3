"""What the assets that write a Markdown file for each report do alike."""

import sys
from collections.abc import Callable
from pathlib import Path

from assets import previews
from assets.step import Step
from pragsum.errors import UnreadableError
from pragsum.rendering.printable import printable
from resources.outputs.files import delete_output, describe_kept, is_lost, long_files, write_output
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


def lost_files(
    state: HomeState, task_name: str, folder: Path, file_of: Callable[[str], Path]
) -> list[str]:
    """The reports whose file was deleted or emptied."""
    written = lineage.versions(state.database, task_name)
    # Most files bear their report's id, and making a Path for each would take longer than this.
    there = set(long_files(folder))
    return [each for each in written if f"{each}.md" not in there and is_lost(file_of(each))]


def kept_files(step: Step, folder: Path) -> previews.Link:
    kept = sorted([str(path)] for path in folder.rglob("*.kept*.md"))
    return previews.linked_table(step, "kept_files", ("file",), kept)
