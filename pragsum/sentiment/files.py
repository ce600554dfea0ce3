"""Where a home keeps its sentiment models. Importing this loads none of them."""

import json
from pathlib import Path

SUFFIXES = (".csv", ".tsv", ".txt", ".json")
PROMPT = Path(__file__).with_name("prompts") / "sentiment.txt"
MODELS = Path(".state") / "sentiment"
# By data set, the largest first: the folders of its two models, `plain` and `enriched`.
POINTER = MODELS / "in-use.json"


def models_in_use(home: Path) -> dict[str, dict[str, str]]:
    """The models of each data set, leaving out those whose files are missing."""
    named = json.loads((home / POINTER).read_bytes()) if (home / POINTER).exists() else {}
    return {
        dataset: models
        for dataset, models in named.items()
        if all((home / MODELS / name).is_dir() for name in models.values())
    }
