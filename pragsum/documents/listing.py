"""Finds the reports in a folder."""

import os
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from pragsum.documents.reading import SUFFIXES

# Hidden files, Office's lock files, and what a Mac's archives and a disk's root have.
_IGNORED_PREFIXES = (".", "~$", "__MACOSX", "lost+found")
_ENDINGS = tuple(SUFFIXES)


@dataclass(frozen=True)
class Listing:
    """Paths under the folder, sorted."""

    readable: list[str] = field(default_factory=list)
    other_formats: list[str] = field(default_factory=list)
    # Folders that can't be listed, each with the cause. The folder itself is "", others end in "/".
    closed: dict[str, str] = field(default_factory=dict)


def list_folder(
    folder: Path, leave_out: Collection[Path] = (), endings: tuple[str, ...] = ()
) -> Listing:
    """Lists subfolders too, and follows links, but never into a folder that it is already in."""
    listing = Listing()

    def visit(path: Path, prefix: str, barred: frozenset[Path]) -> None:
        try:
            entries = list(os.scandir(path))
        except OSError as error:
            listing.closed[prefix] = f"the folder can't be read ({error.strerror})"
            return
        for entry in entries:
            if entry.name.startswith(_IGNORED_PREFIXES):
                continue
            if not os.path.isdir(entry):  # noqa: PTH112 - a Path for each entry is slow.
                is_known = entry.name.lower().endswith(endings or _ENDINGS)
                (listing.readable if is_known else listing.other_formats).append(
                    prefix + entry.name
                )
            elif (real := Path(entry).resolve()) not in barred:
                visit(Path(entry), f"{prefix}{entry.name}/", barred | {real})

    visit(folder, "", frozenset(path.resolve() for path in (folder, *leave_out)))
    listing.readable.sort()
    listing.other_formats.sort()
    return listing


def describe_skipped(paths: list[str]) -> str:
    names = ", ".join(paths[:3]) + (f" and {len(paths) - 3} more" if len(paths) > 3 else "")
    return f"Skipped {names}: pragsum reads {', '.join(sorted(SUFFIXES))}."
