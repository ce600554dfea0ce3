import random

import pytest

from pragsum.retrieval.chunking_strategies import chunk, clean
from pragsum.retrieval.static import StaticEmbedder
from pragsum.retrieval.study import plan_trials
from tests.pragsum.retrieval.fiction import LETTER, NOTES, write_tiny_model


@pytest.fixture
def model(tmp_path):
    return StaticEmbedder(write_tiny_model(tmp_path))


def sentences(words, count):
    chance = random.Random(0)
    return " ".join(f"The {' '.join(chance.choices(words, k=30))}." for _ in range(count))


@pytest.mark.parametrize("strategy", ["fixed", "recursive", "sentence", "semantic"])
def test_each_strategy_keeps_all_of_the_text_in_chunks_of_100_or_more(strategy, model):
    text = f"Short. {sentences(LETTER, 9)} The end."
    chunks = chunk(text, strategy, 512, "en", model)
    assert "".join("".join(chunks).split()) == "".join(text.split())
    assert min(map(len, chunks)) >= 100
    assert chunk("", strategy, 512, "en", model) == []


def test_semantic_chunks_end_where_the_subject_changes(model):
    parts = [sentences(LETTER, 8), sentences(NOTES, 8)]
    assert chunk(" ".join(parts), "semantic", 512, "en", model) == parts


def test_cleaning_leaves_plain_ascii():
    assert clean("• Sales  rose 5%\tto £6.2m **") == "Sales rose 5% to 6.2m"


def test_every_chunk_size_retrieves_the_same_volume():
    sizes = [trial.setup for trial in plan_trials() if trial.factor == "chunk size"]
    assert [(s.chunk_size, s.k) for s in sizes] == [(512, 40), (1024, 20), (2048, 10), (4096, 5)]
