"""Any sentence-transformers model as an embedder. Importing this module imports torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

from pragsum.models.pretrained import explained_faults
from pragsum.retrieval.vectors import Vectors, unit_rows


class TransformerEmbedder:
    is_static = False

    def __init__(self, folder: Path, *, trust_remote_code: bool = False) -> None:
        self.model = open_model(str(folder), trust_remote_code=trust_remote_code)
        self.dimensions: int = self.model.get_embedding_dimension() or len(self.model.encode(""))

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors = np.asarray(self.model.encode(list(texts), show_progress_bar=False), np.float32)
        return unit_rows(vectors.reshape(len(texts), self.dimensions))


def open_model(name_or_path: str, *, trust_remote_code: bool = False) -> SentenceTransformer:
    """On a GPU where there is one. A folder is read without the network."""
    is_folder = Path(name_or_path).is_dir()
    with explained_faults(name_or_path):
        model = SentenceTransformer(
            name_or_path, trust_remote_code=trust_remote_code, local_files_only=is_folder
        )
    return model.eval()
