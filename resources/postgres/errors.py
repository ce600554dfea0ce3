"""What users are told when Postgres fails, or the disk is full."""

import shutil
from pathlib import Path

from pragsum.errors import UnavailableError
from resources.home.layout import Home

URL_VARIABLE = "PRAGSUM_DATABASE_URL"
# Postgres takes its space 16 MB at a time.
_LEAST_FREE_BYTES = 2**25


def postgres_fault(home: Home, error: BaseException) -> UnavailableError:
    return UnavailableError(
        f"Postgres stopped the work ({cause_of(error)}).{note_on_space(home.root)} "
        "What was done is kept: run again."
    )


def cause_of(error: BaseException) -> str:
    return str(getattr(error, "orig", error)).strip().splitlines()[0]


def note_on_space(folder: Path) -> str:
    """A sentence to add to a fault, where a full disk is its likely cause."""
    free = shutil.disk_usage(folder).free
    return f" The disk of {folder} is full: free some space." if free < _LEAST_FREE_BYTES else ""
