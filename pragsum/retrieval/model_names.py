"""What an embedder's name tells of it, without loading it."""

import re
from pathlib import PurePath


def is_e5(name_or_path: str) -> bool:
    """The E5 models that take "query: " and "passage: ". Those that take instructions do not."""
    path = PurePath(name_or_path)
    # In the hub's cache, the name stands two folders up.
    name = path.parents[1].name if path.parent.name == "snapshots" else path.name
    words = set(re.split(r"[\W_]+", name.lower()))
    return "e5" in words and "instruct" not in words
