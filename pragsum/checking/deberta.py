"""A DeBERTa-v3 classifier's forward pass in NumPy.

Importing torch and transformers takes longer than checking a whole draft with this.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Floats = NDArray[np.float32]

_WORDS = "deberta.embeddings.word_embeddings.weight"
_LAYOUT = {
    "model_type": "deberta-v2",
    "relative_attention": True,
    "share_att_key": True,
    "position_biased_input": False,
    "norm_rel_ebd": "layer_norm",
    "hidden_act": "gelu",
}


@dataclass(frozen=True)
class _Layer:
    name: str
    # The query and the key of each relative position, by head. No text changes them.
    position_queries: Floats
    position_keys: Floats


class Deberta:
    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_text("utf-8"))
        if any(config.get(key) != value for key, value in _LAYOUT.items()):
            raise ValueError("it is not a DeBERTa-v3 model")
        self.labels = [name.lower() for _, name in sorted(config.get("id2label", {}).items())]
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self._buckets, self.max_tokens = (
            int(config[key]) for key in ("position_buckets", "max_position_embeddings")
        )
        file: Any = safe_open(folder / "model.safetensors", "numpy")
        # Half of the file is the table of words, of which a draft needs a few rows.
        self._words = file.get_slice(_WORDS)
        self._weights: dict[str, Floats] = {
            name.removeprefix("deberta."): file.get_tensor(name).astype(np.float32, copy=False)
            for name in set(file.keys()) - {_WORDS}
        }
        positions = self._norm(self._weights["encoder.rel_embeddings.weight"], "encoder")
        self._layers = [
            _Layer(name, *(self._project(positions, name, role) for role in ("query", "key")))
            for name in (f"encoder.layer.{n}" for n in range(config["num_hidden_layers"]))
        ]

    def logits(self, tokens: list[int]) -> Floats:
        rows = np.concatenate([self._words[token : token + 1] for token in tokens])
        states = self._norm(rows.astype(np.float32), "embeddings")
        distances = self._distances(len(tokens))
        for layer in self._layers:
            # The classifier reads the first token alone.
            count = 1 if layer is self._layers[-1] else len(tokens)
            states = self._apply(layer, states, distances[:count])
        logits: Floats = self._linear(_gelu(self._linear(states, "pooler.dense")), "classifier")[0]
        return logits

    def _apply(self, layer: _Layer, states: Floats, distances: NDArray[np.intp]) -> Floats:
        name, attended = layer.name, self._attend(layer, states, distances)
        states = states[: len(attended)] + self._linear(attended, f"{name}.attention.output.dense")
        states = self._norm(states, f"{name}.attention.output")
        wide = _gelu(self._linear(states, f"{name}.intermediate.dense"))
        return self._norm(states + self._linear(wide, f"{name}.output.dense"), f"{name}.output")

    def _attend(self, layer: _Layer, states: Floats, distances: NDArray[np.intp]) -> Floats:
        """A score has three terms: word to word, word to position, and position to word."""
        count, length = distances.shape
        queries = self._project(states[:count], layer.name, "query")
        keys, values = (self._project(states, layer.name, role) for role in ("key", "value"))
        used = slice(distances.min(), distances.max() + 1)
        width, places = used.stop - used.start, distances - used.start
        scores = queries @ keys.mT
        for words, positions, rows in (
            (queries, layer.position_keys, np.arange(count)[:, None]),
            (keys, layer.position_queries, np.arange(length)),
        ):
            products = (words @ positions[:, used].mT).reshape(self._heads, -1)
            scores += products.take(rows * width + places, axis=1)
        scores -= scores.max(axis=-1, keepdims=True)
        scores *= (3 * keys.shape[-1]) ** -0.5
        weights = np.exp(scores, out=scores)
        mixed: Floats = (weights @ values) / weights.sum(axis=-1, keepdims=True)
        return mixed.transpose(1, 0, 2).reshape(count, -1)

    def _distances(self, length: int) -> NDArray[np.intp]:
        """The row of each pair's relative position. Far ones share rows, on a log scale."""
        gaps, near = np.arange(length)[:, None] - np.arange(length), self._buckets // 2
        scale = np.log(np.maximum(abs(gaps), near) / near) / np.log((self.max_tokens - 1) / near)
        far = (np.ceil(scale * (near - 1)) + near) * np.sign(gaps)
        rows: NDArray[np.intp] = np.where(abs(gaps) <= near, gaps, far).astype(np.intp)
        return rows + self._buckets

    def _project(self, states: Floats, layer: str, role: str) -> Floats:
        projected = self._linear(states, f"{layer}.attention.self.{role}_proj")
        return projected.reshape(len(states), self._heads, -1).transpose(1, 0, 2)

    def _linear(self, states: Floats, name: str) -> Floats:
        result: Floats = states @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _norm(self, states: Floats, name: str) -> Floats:
        result: Floats = states - states.mean(axis=-1, keepdims=True)
        result /= np.sqrt((result * result).mean(axis=-1, keepdims=True) + self._epsilon)
        result *= self._weights[f"{name}.LayerNorm.weight"]
        result += self._weights[f"{name}.LayerNorm.bias"]
        return result


def _gelu(values: Floats) -> Floats:
    """By the usual approximation, as NumPy has no error function."""
    result: Floats = values * values
    result *= 0.0356774
    result += 0.7978846
    result *= values
    np.tanh(result, out=result)
    result += 1
    result *= values
    result *= 0.5
    return result
