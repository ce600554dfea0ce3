"""The version of `pragsum.topics`, from which briefs and the default summaries are both made."""

from pathlib import Path

import pragsum
from resources.support.hashing import hash_files

# Raise it when a change in that package's code alters what it finds. New weights count unaided.
_CODE_VERSION = "1"
_WEIGHTS = Path(pragsum.__file__).with_name("topics") / "weights.safetensors"


def topic_finder_input() -> dict[str, object]:
    return {"topic finder": f"{_CODE_VERSION} {hash_files([_WEIGHTS])}"}
