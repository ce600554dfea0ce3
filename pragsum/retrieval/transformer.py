"""Any sentence-transformers model as an embedder. Importing this module imports torch."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sentence_transformers import SentenceTransformer

from pragsum.models.pretrained import explain_load_errors
from pragsum.retrieval.chunking import split_text
from pragsum.retrieval.model_names import is_e5
from pragsum.retrieval.vectors import Vectors, unit_rows

# E5 was trained with these before its texts, but its files don't say so.
_E5_PROMPTS = {"query": "query: ", "document": "passage: "}
_PASSAGE_PROMPT_NAMES = ("document", "passage", "corpus")


class TransformerEmbedder:
    is_static = False

    def __init__(self, name_or_path: str | Path, *, trust_remote_code: bool = False) -> None:
        self.model = open_model(str(name_or_path), trust_remote_code=trust_remote_code)
        self.dimensions: int = self.model.get_embedding_dimension() or len(self.model.encode(""))

    def embed(self, texts: Sequence[str]) -> Vectors:
        return self._embed(texts, self.model.encode_document, passage_prompt(self.model))

    def embed_queries(self, texts: Sequence[str]) -> Vectors:
        return self._embed(texts, self.model.encode_query, _prompt(self.model, ("query",)))

    def _embed(self, texts: Sequence[str], encode: Callable[..., Any], prompt: str) -> Vectors:
        windows = Windows.of(texts, self.model, prompt)
        encoded = encode(windows.texts, prompt=prompt, show_progress_bar=False)
        vectors = np.asarray(encoded, np.float32).reshape(len(windows.texts), self.dimensions)
        sums = np.zeros((len(texts), self.dimensions), np.float32)
        np.add.at(sums, windows.rows, unit_rows(vectors) * np.array(windows.shares)[:, None])
        return unit_rows(sums)


@dataclass(frozen=True)
class Windows:
    """Texts in parts that the model reads whole. A text's vector is their weighted mean."""

    texts: list[str]
    # For each window: the number of its text, and its share of that text's length.
    rows: list[int]
    shares: list[float]

    @classmethod
    def of(cls, texts: Sequence[str], model: SentenceTransformer, prompt: str) -> "Windows":
        parts = [_split_to_fit(text, model, prompt) for text in texts]
        lengths = [[len(window) + 1 for window in windows] for windows in parts]
        return cls(
            [window for windows in parts for window in windows],
            [row for row, windows in enumerate(parts) for _ in windows],
            [length / sum(each) for each in lengths for length in each],
        )


def open_model(name_or_path: str, *, trust_remote_code: bool = False) -> SentenceTransformer:
    """On a GPU where there is one. A folder is read without the network."""
    is_folder = Path(name_or_path).is_dir()
    with explain_load_errors(name_or_path):
        model = SentenceTransformer(
            name_or_path, trust_remote_code=trust_remote_code, local_files_only=is_folder
        )
    if is_e5(name_or_path) and not any(model.prompts.values()):
        # They are saved with the model, so a copy or a tuned version keeps them under any name.
        model.prompts |= _E5_PROMPTS
    return model.eval()


def passage_prompt(model: SentenceTransformer) -> str:
    return _prompt(model, _PASSAGE_PROMPT_NAMES)


def _prompt(model: SentenceTransformer, names: Sequence[str]) -> str:
    return next(filter(None, map(model.prompts.get, (*names, model.default_prompt_name))), "")


def _split_to_fit(text: str, model: SentenceTransformer, prompt: str) -> list[str]:
    """The model would drop whatever is past its limit."""
    limit = model.max_seq_length
    if not limit or math.isinf(limit) or len(text.strip()) < 2:
        return [text]
    tokens = len(model.tokenizer(prompt + text, truncation=False, verbose=False)["input_ids"])
    if tokens <= limit:
        return [text]
    # A little more than an even share, as a window ends early, at a sentence or a word.
    size = len(text.strip()) * 9 // (8 * math.ceil(tokens / limit))
    parts = [text[start:end] for start, end in split_text(text, max(1, size), size // 4)]
    return [window for part in parts for window in _split_to_fit(part, model, prompt)]
