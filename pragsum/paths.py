"""Paths as users type them."""

import os
from pathlib import Path


def expand_user(path: str | os.PathLike[str]) -> Path:
    """`Path.expanduser` fails on "~reports", which is a good name for a folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
