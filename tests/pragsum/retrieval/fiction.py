"""Generated reports, and a tiny static model that knows their words."""

import random
import string

import numpy as np

from pragsum.retrieval.distillation import word_tokenizer
from pragsum.retrieval.static import save_static
from pragsum.retrieval.training_examples import LabelledChunks

LETTER = ["pleased", "growth", "dividend", "outlook", "thank", "record", "confident", "progress"]
NOTES = ["lease", "amortization", "deferred", "hedge", "impairment", "accrual", "pension", "tax"]
COMMON = ["the", "group", "year", "of", "and", "in", "our", "company", "total", "market", "cash"]


def write_tiny_model(folder):
    letters = [*string.ascii_lowercase, "0"]
    tokens = [*LETTER, *NOTES, *COMMON, *letters, *(f"##{letter}" for letter in letters), "."]
    table = np.random.default_rng(0).normal(size=(len(tokens) + 1, 32)).astype(np.float32) / 6
    table[0] = 0
    save_static(word_tokenizer(tokens), table, folder)
    return folder


def labelled_reports(count, seed=0, topics=(LETTER, NOTES)):
    """Reports of three relevant chunks and nine others, which differ in a third of their words."""
    chance = random.Random(seed)
    relevant = [True] * 3 + [False] * 9
    for _ in range(count):
        texts = [
            " ".join(chance.choices(topics[not label], k=8) + chance.choices(COMMON, k=16))
            for label in relevant
        ]
        yield LabelledChunks(texts, relevant)
