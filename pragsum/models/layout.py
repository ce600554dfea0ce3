"""The parts of a model's folder, and the folder of the models that ship with pragsum."""

from pathlib import Path

STARTER_FOLDER = Path(__file__).parents[1] / "starter"
EMBEDDER_FOLDER = "embedder"
PROTOTYPES_FILE = "prototypes.safetensors"
RANKER_FILE = "ranker.safetensors"
