"""The transformer behind a metric, and texts cut into windows that it can read. Imports torch."""

import time
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from math import log
from typing import Any

import torch

from pragsum.errors import PragsumError
from pragsum.metrics.model import Context, Score
from pragsum.metrics.registry import FAMILIES
from pragsum.metrics.words import tokenize
from pragsum.models.pretrained import load_pretrained
from pragsum.runtime.paths import locate_model
from pragsum.text.sentences import split_sentences

_NEAREST = 3
_USUAL_LIMIT = 512
_LONGEST_LIMIT = 8192
# A model that could not be loaded is not tried again for each of thousands of summaries.
_RETRY_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Window:
    text: str
    ids: list[int]
    # For each token: its characters, and which word it is a piece of.
    sizes: list[int]
    word_numbers: list[int]


@dataclass(frozen=True, eq=False)
class Network:
    name: str
    tokenizer: Any
    model: Any

    def capacity(self, texts: int = 1) -> int:
        """How many tokens of text it reads at once, besides its special tokens."""
        positions = getattr(self.model.config, "max_position_embeddings", _LONGEST_LIMIT + 1)
        limit = min(self.tokenizer.model_max_length, positions)
        marks = self.tokenizer.num_special_tokens_to_add(pair=texts == 2)
        return int((limit if limit <= _LONGEST_LIMIT else _USUAL_LIMIT) - marks)

    def windows(self, text: str, size: int, language: str | None = None) -> list[Window]:
        """Splits the text into windows of `size` tokens, at sentence ends where possible."""
        text = " ".join(text.split())
        # A "[MASK]" or "</s>" in the text stays text.
        encoded = self.tokenizer(
            text, add_special_tokens=False, split_special_tokens=True, return_offsets_mapping=True
        )
        ids, offsets = encoded.input_ids, encoded.offset_mapping
        starts = [start for start, _ in offsets]
        ends = [0, *(bisect_left(starts, end) for _, end in split_sentences(text, language))]
        cuts = [0]
        while (reach := cuts[-1] + size) < len(ids):
            end = ends[bisect_right(ends, reach) - 1]
            cuts.append(end if end > cuts[-1] else reach)
        columns = ids, [end - start for start, end in offsets], encoded.word_ids()
        return [
            Window(text[starts[first] : offsets[last - 1][1]], *(c[first:last] for c in columns))
            for first, last in pairwise([*cuts, len(ids)])
            if first < last
        ]

    def frame(self, *texts: Sequence[int]) -> tuple[dict[str, torch.Tensor], slice]:
        """The model's input for one text or a pair, and where the first text stands in it."""
        pattern = self.tokenizer(*["a"] * len(texts))
        owners: list[int | None] = pattern.sequence_ids()
        row: list[tuple[int, int]] = []
        for place, owner in enumerate(owners):
            if owner is None or owners.index(owner) == place:
                ids = [pattern.input_ids[place]] if owner is None else texts[owner]
                row += [(token, place) for token in ids]
        inputs = {name: [values[place] for _, place in row] for name, values in pattern.items()}
        inputs["input_ids"] = [token for token, _ in row]
        return (
            {name: torch.tensor([each], device=self.model.device) for name, each in inputs.items()},
            slice(first := owners.index(0), first + len(texts[0])),
        )

    @torch.inference_mode()
    def embed(self, window: Window, layer: int = -1) -> tuple[torch.Tensor, slice]:
        """A unit vector for each token, special ones too, and which of them are the text's."""
        inputs, span = self.frame(window.ids)
        encoder = self.model.get_encoder() if self.model.config.is_encoder_decoder else self.model
        states = encoder(**inputs, output_hidden_states=True).hidden_states[layer][0]
        return torch.nn.functional.normalize(states.float(), dim=-1), span

    def score(self, value: float, *remarks: str | bool) -> Score:
        return Score(value, note="; ".join([self.name, *(str(each) for each in remarks if each)]))


@dataclass(frozen=True)
class Windows:
    """A long text's windows, of which a model reads those that bear on a passage."""

    all: list[Window]
    is_exhaustive: bool

    def nearest(self, passage: str, count: int = _NEAREST) -> list[int]:
        """The indexes of the windows that share the most rare words and bigrams with it."""
        places = range(len(self.all))
        if self.is_exhaustive or len(places) <= count:
            return list(places)
        wanted, (terms, weights) = _terms(passage), self._index
        return sorted(places, key=lambda at: -sum(weights[t] for t in terms[at] & wanted))[:count]

    @property
    def remark(self) -> str | bool:
        if self.is_exhaustive or len(self.all) <= _NEAREST:
            return len(self.all) > 1 and f"the source in {len(self.all)} windows"
        return f"each part against the nearest {_NEAREST} of the source's {len(self.all)} windows"

    @cached_property
    def _index(self) -> tuple[list[set[object]], dict[object, int]]:
        terms = [_terms(window.text) for window in self.all]
        counts = Counter(term for each in terms for term in each)
        # Integer weights give the same sum in any order.
        return terms, {term: round(1000 * log(len(terms) / n)) for term, n in counts.items()}


def _terms(text: str) -> set[object]:
    words = tokenize(text)
    return {*words, *pairwise(words)}


def open_network(context: Context, family: str, model_class: str) -> Network:
    name = getattr(context.profile.settings.scores, FAMILIES[family].model_setting)
    key = model_class, locate_model(name, context.profile.home)
    failed_at, fault = _faults.get(key, (0.0, None))
    if fault and time.monotonic() - failed_at < _RETRY_SECONDS:
        raise fault.with_traceback(None)
    try:
        return Network(name, *_load(*key))
    except PragsumError as error:
        _faults[key] = time.monotonic(), error
        raise


_faults: dict[tuple[str, str], tuple[float, PragsumError]] = {}
_load = lru_cache(maxsize=5)(load_pretrained)
