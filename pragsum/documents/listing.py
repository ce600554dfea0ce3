"""Finds the reports in a folder."""

import os
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pragsum.documents.reading import SUFFIXES
from pragsum.documents.signatures import is_pdf, read_head

# Hidden files, Office's lock files, and what a Mac's archives and a disk's root have.
_IGNORED_PREFIXES = (".", "~$", "__MACOSX", "lost+found", "$RECYCLE.BIN", "@eaDir")
# What browsers, editors and copying programs write before the real file, and Windows' own litter.
_TEMPORARY = re.compile(
    r"(\.(part|partial|filepart|te?mp|tmp\.\w+|crdownload|download|swp)|~|^thumbs\.db|^desktop\.ini)$"
)
_ENDINGS = tuple(SUFFIXES)
TOPICS_FOLDER = "topics"
# What a home writes, its settings, and the folders from which it reads other things by default.
NOT_REPORTS_IN_A_HOME = {
    *("briefs", "summaries", "warehouse", "models", "metrics.duckdb", "dashboard.html"),
    *("pragsum.toml", "reports.csv", "presets", "prompts", TOPICS_FOLDER),
    *("references", "systems", "ratings", "knowledge", "sentiment"),
}
# In the name of a user's file that was set aside.
_KEPT = re.compile(r"\.kept(-\d+)?")


@dataclass(frozen=True)
class Listing:
    """Paths under the folder, sorted."""

    readable: list[str] = field(default_factory=list)
    other_formats: list[str] = field(default_factory=list)
    # Folders that can't be listed, each with the cause. The folder itself is "", others end in "/".
    closed: dict[str, str] = field(default_factory=dict)

    @property
    def files(self) -> list[str]:
        return self.readable + self.other_formats

    def add(self, path: str, endings: tuple[str, ...], head_of: Callable[[str], bytes]) -> None:
        """Where PDFs are wanted, a file with any other name is opened to see whether it is one."""
        wanted = endings or _ENDINGS
        is_known = path.lower().endswith(wanted) or (".pdf" in wanted and is_pdf(head_of(path)))
        (self.readable if is_known else self.other_formats).append(path)


def list_folder(
    folder: Path, leave_out: Collection[Path] = (), endings: tuple[str, ...] = ()
) -> Listing:
    """Lists subfolders too, and follows links, but never into a folder that it is already in."""
    listing = Listing()

    def visit(path: Path, prefix: str, visited: frozenset[Path]) -> None:
        try:
            entries = _entries(path)
        except OSError as error:
            listing.closed[prefix] = f"the folder can't be read ({error.strerror})"
            return
        for entry in entries:
            # The first test costs no system call.
            if entry.is_file(follow_symlinks=False) or not os.path.isdir(entry):  # noqa: PTH112
                listing.add(prefix + entry.name, endings, lambda name: read_head(folder / name))
            elif (real := Path(entry).resolve()) not in visited:
                visit(Path(entry), f"{prefix}{entry.name}/", visited | {real})

    visit(folder, "", frozenset(path.resolve() for path in (folder, *leave_out)))
    listing.readable.sort()
    listing.other_formats.sort()
    return listing


def list_names(paths: Iterable[str], endings: tuple[str, ...] = ()) -> Listing:
    """Lists a remote store's paths by the same rules, but opens no file, which is slow there."""
    listing = Listing()
    for path in sorted(paths):
        if not any(map(is_ignored, path.split("/"))):
            listing.add(path, endings, lambda _: b"")
    return listing


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    entries = [entry for entry in os.scandir(folder) if not is_ignored(entry.name)]
    is_home = any(entry.name == "pragsum.toml" for entry in entries)
    return [entry for entry in entries if not (is_home and _is_homes_own(entry.name))]


def _is_homes_own(name: str) -> bool:
    return _KEPT.sub("", name) in NOT_REPORTS_IN_A_HOME


def is_ignored(name: str) -> bool:
    return name.startswith(_IGNORED_PREFIXES) or bool(_TEMPORARY.search(name.lower()))


def describe_skipped(paths: list[str], endings: tuple[str, ...]) -> str:
    names = ", ".join(paths[:3]) + (f" and {len(paths) - 3} more" if len(paths) > 3 else "")
    return f"Skipped {names}: pragsum reads {', '.join(sorted(endings or SUFFIXES))}."
