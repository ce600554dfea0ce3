"""The embedder of knowledge, and the paper's limits on its scale.

It is named in the settings and never trained, so retraining a home leaves these vectors valid.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from pragsum.enrichment.glossary import shipped_entries
from pragsum.enrichment.versions import resolve_model
from pragsum.profile import Profile
from pragsum.retrieval.embedders import Embedder, is_static_model, load_embedder
from pragsum.retrieval.model_names import is_e5
from pragsum.retrieval.vectors import Vectors
from pragsum.settings.learning import STARTER

# The paper's 1.2ε, the limit that keeps unrelated sources out on e5's scale.
_E5_UNRELATED = 0.84
_UNRELATED_QUANTILE = 0.995


@dataclass(frozen=True)
class Similarity:
    embedder: Embedder
    is_e5: bool = False

    @property
    def is_static(self) -> bool:
        return self.embedder.is_static

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Embeds all texts as queries, which is how E5 was trained for symmetric comparisons."""
        return self.embedder.embed_queries(texts)

    def limit(self, on_e5: float) -> float:
        """Maps a threshold from E5's scale to this embedder's: 1 stays, and 1.2ε is `unrelated`."""
        if self.is_e5:
            return on_e5
        return 1 - (1 - on_e5) * (1 - self.unrelated) / (1 - _E5_UNRELATED)

    @cached_property
    def unrelated(self) -> float:
        """The similarity that 1 in 200 pairs of unrelated glossary definitions reach."""
        vectors = self.embed([entry.text for entry in shipped_entries("en")])
        first, second = np.array_split(vectors, 2)
        return float(np.quantile(first @ second.T, _UNRELATED_QUANTILE))


def similarity_of(profile: Profile) -> Similarity:
    named = resolve_model(profile.settings.enrichment.embedder, profile)
    return _load(named, profile.settings.embedder.trust_remote_code)


@lru_cache(maxsize=2)
def _load(name: str, trust_remote_code: bool) -> Similarity:
    if name == STARTER:
        return Similarity(Profile().embedder)
    if is_static_model(Path(name)):
        return Similarity(load_embedder(Path(name)))
    from pragsum.retrieval.transformer import TransformerEmbedder

    return Similarity(TransformerEmbedder(name, trust_remote_code=trust_remote_code), is_e5(name))
