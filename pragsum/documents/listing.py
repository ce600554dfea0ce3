"""Finds the reports in a folder."""

import os
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from pragsum.documents.reading import SUFFIXES
from pragsum.errors import UnavailableError

# Hidden files, Office's lock files, and what an archive made on a Mac leaves.
_IGNORED_PREFIXES = (".", "~$", "__MACOSX")
_ENDINGS = tuple(SUFFIXES)


@dataclass(frozen=True)
class Listing:
    """Paths under the folder, sorted."""

    readable: list[str] = field(default_factory=list)
    other_formats: list[str] = field(default_factory=list)


def list_folder(folder: Path, leave_out: Collection[Path] = ()) -> Listing:
    """Lists subfolders too, and follows links, but never into a folder that it is already in."""
    listing = Listing()

    def visit(path: Path, prefix: str, closed: frozenset[Path]) -> None:
        try:
            entries = list(os.scandir(path))
        except OSError as error:
            raise UnavailableError(f"The folder {path} can't be read: {error.strerror}.") from None
        for entry in entries:
            if entry.name.startswith(_IGNORED_PREFIXES):
                continue
            if not os.path.isdir(entry):  # noqa: PTH112 - a Path for each entry is slow.
                is_known = entry.name.lower().endswith(_ENDINGS)
                (listing.readable if is_known else listing.other_formats).append(
                    prefix + entry.name
                )
            elif (real := Path(entry).resolve()) not in closed:
                visit(Path(entry), f"{prefix}{entry.name}/", closed | {real})

    visit(folder, "", frozenset(path.resolve() for path in (folder, *leave_out)))
    listing.readable.sort()
    listing.other_formats.sort()
    return listing


def describe_skipped(paths: list[str]) -> str:
    names = ", ".join(paths[:3]) + (f" and {len(paths) - 3} more" if len(paths) > 3 else "")
    return f"Skipped {names}: pragsum reads {', '.join(sorted(SUFFIXES))}."
