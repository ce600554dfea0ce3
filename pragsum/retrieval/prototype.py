"""The query: the mean vector of the reference summaries' chunks, kept for each language."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from pragsum.errors import UsageError
from pragsum.retrieval.chunking import CHUNK_MINIMUM, CHUNK_SIZE, split_text
from pragsum.retrieval.embedders import Embedder
from pragsum.retrieval.vectors import Vectors

# The language whose references every prototype includes, as in the paper.
PIVOT_LANGUAGE = "en"
# ISO 639's code for an undetermined language.
UNDETERMINED = "und"


@dataclass(frozen=True, slots=True)
class Prototypes:
    means: dict[str, Vectors]
    chunk_counts: dict[str, int]

    @classmethod
    def average(cls, embedded: Iterable[tuple[str | None, Vectors]]) -> "Prototypes":
        """From each reference's language and its chunks' vectors."""
        sums: dict[str, NDArray[np.float64]] = {}
        counts: dict[str, int] = {}
        for language, vectors in embedded:
            if len(vectors):
                code = language or UNDETERMINED
                sums[code] = sums.get(code, 0) + vectors.sum(axis=0, dtype=np.float64)
                counts[code] = counts.get(code, 0) + len(vectors)
        if not counts:
            raise UsageError(
                "No reference summary in the training split has any text, so there is nothing to "
                "build a prototype from. Add reference summaries, or use the starter profile."
            )
        return cls(
            {code: (sums[code] / n).astype(np.float32) for code, n in counts.items()}, counts
        )

    def for_language(self, code: str | None) -> Vectors:
        """From the pivot's and this language's references; from all, where there are neither."""
        wanted = {PIVOT_LANGUAGE, code or UNDETERMINED}
        languages = sorted(wanted & self.means.keys() or self.means)
        mean: NDArray[np.float64] = np.average(
            [self.means[language] for language in languages],
            axis=0,
            weights=[self.chunk_counts[language] for language in languages],
        )
        return mean.astype(np.float32)

    def save(self, path: Path) -> None:
        means = {f"mean.{code}": mean for code, mean in self.means.items()}
        counts = {f"chunks.{code}": np.array([n]) for code, n in self.chunk_counts.items()}
        path.write_bytes(save({**means, **counts}))

    @classmethod
    def load(cls, path: Path) -> "Prototypes":
        tensors = load_file(path)
        codes = sorted({name.partition(".")[2] for name in tensors})
        return cls(
            {code: tensors[f"mean.{code}"] for code in codes},
            {code: int(tensors[f"chunks.{code}"][0]) for code in codes},
        )


def build_prototypes(
    embedder: Embedder,
    references: Iterable[tuple[str | None, str]],
    size: int = CHUNK_SIZE,
    minimum: int = CHUNK_MINIMUM,
) -> Prototypes:
    """From (language, text) pairs, one at a time."""
    chunked = (
        (language, [text[start:end] for start, end in split_text(text, size, minimum)])
        for language, text in references
    )
    return Prototypes.average((code, embedder.embed(chunks)) for code, chunks in chunked if chunks)
