"""Any sentence-transformers model as an embedder. Importing this module imports torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from sentence_transformers import SentenceTransformer

from pragsum.errors import UnavailableError, UsageError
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
    try:
        model = SentenceTransformer(
            name_or_path, trust_remote_code=trust_remote_code, local_files_only=is_folder
        )
    except (OSError, ValueError, ImportError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        if "trust_remote_code" in str(error) and not trust_remote_code:
            raise UsageError(
                f"The model {name_or_path!r} runs code of its own. "
                "If you trust its authors, turn on `trust_remote_code`."
            ) from error
        if is_folder:
            raise UsageError(
                f"The folder {name_or_path} holds no usable sentence-transformers model ({cause}). "
                "Save the model there again, or name another."
            ) from error
        raise UnavailableError(
            f"The model {name_or_path!r} is not a folder and could not be downloaded ({cause}). "
            "Check its name and the connection to the model hub, or name a folder that holds it."
        ) from error
    return model.eval()
