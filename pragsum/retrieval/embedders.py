"""An embedder is a folder that holds a sentence-transformers model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from pragsum.errors import UsageError
from pragsum.models.folders import copy_parts
from pragsum.retrieval.static import MARKER_FILE, StaticEmbedder
from pragsum.retrieval.vectors import Vectors


class Embedder(Protocol):
    dimensions: int
    is_static: bool

    def embed(self, texts: Sequence[str]) -> Vectors:
        """A row of unit length for each passage, of which all is read."""

    def embed_queries(self, texts: Sequence[str]) -> Vectors:
        """The same for what is searched with, which some models are told apart by a prompt."""


def is_static_model(folder: Path) -> bool:
    return (folder / MARKER_FILE).is_file()


def load_embedder(folder: Path, *, trust_remote_code: bool = False) -> Embedder:
    if is_static_model(folder):
        return StaticEmbedder(folder)
    if not folder.is_dir():
        raise UsageError(f"The embedder's folder {folder} is missing. Restore it, or train again.")
    from pragsum.retrieval.transformer import TransformerEmbedder

    return TransformerEmbedder(folder, trust_remote_code=trust_remote_code)


def fetch_model(name_or_path: str, destination: Path, *, trust_remote_code: bool = False) -> None:
    """Saves a model from the Hugging Face hub, or from a folder, where `load_embedder` reads it."""
    source = Path(name_or_path)
    if is_static_model(source):
        copy_parts(source, destination)
        return
    from pragsum.retrieval.transformer import open_model

    name = str(source) if source.is_dir() else name_or_path
    model = open_model(name, trust_remote_code=trust_remote_code)
    model.save(str(destination), create_model_card=False)
