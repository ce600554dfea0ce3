"""How near each sentence is to a user's examples of a topic: their prototype, as in PRAGSum."""

from collections.abc import Sequence

import numpy as np

from pragsum.retrieval.vectors import Vectors, unit_rows
from pragsum.topics.features import sentence_vectors
from pragsum.topics.reading import Reading, starter_reader


def worth_by_examples(reading: Reading, examples: Sequence[str]) -> Vectors:
    """From 0 to 1, as the network's worth is."""
    vectors = unit_rows(starter_reader().look_up(examples, reading.document.language).meaning)
    usual = unit_rows(reading.words.meaning).mean(axis=0)
    prototype = unit_rows(vectors.mean(axis=0, keepdims=True) - usual)[0]
    return np.asarray((sentence_vectors(reading) @ prototype - 0.5).clip(0) * 2, np.float32)
