from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.enrichment.similarity import similarity_of
from pragsum.errors import UnavailableError
from pragsum.profile import Profile
from pragsum.retrieval.embedders import fetch_model, load_embedder
from pragsum.retrieval.model_names import is_e5
from pragsum.retrieval.transformer import Windows
from pragsum.retrieval.transformer_learner import TransformerLearner
from pragsum.settings import Settings

E5 = "intfloat/e5-small-v2"
TEXT = "Revenue rose by a tenth."
FILLER = "The board met in the spring. " * 6


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """E5 as a home keeps it, under a name that says nothing, and reading only 32 tokens."""
    folder = tmp_path_factory.mktemp("embedder")
    try:
        fetch_model(E5, folder)
    except UnavailableError:
        pytest.skip(f"{E5} can't be downloaded")
    model = load_embedder(folder).model
    model.max_seq_length = 32
    model.save(str(short := folder / "short"), create_model_card=False)
    return short


@pytest.fixture(scope="module")
def embedder(folder):
    return load_embedder(folder)


def test_e5_reads_queries_and_passages_after_their_prompts(embedder):
    query, passage = embedder.model.encode([f"query: {TEXT}", f"passage: {TEXT}"])
    assert embedder.embed_queries([TEXT])[0] == pytest.approx(query, abs=1e-5)
    assert embedder.embed([TEXT])[0] == pytest.approx(passage, abs=1e-5)
    settings = Settings.model_validate({"enrichment": {"embedder": E5}})
    similarity = similarity_of(Profile(given_settings=settings))
    assert similarity.embed([TEXT])[0] == pytest.approx(query, abs=1e-5)


def test_the_end_of_a_long_text_counts(embedder):
    endings = ["The dividend was doubled.", "A fire destroyed the warehouse."]
    vectors = embedder.embed([FILLER + ending for ending in endings])
    queries = embedder.embed_queries(["dividend", "warehouse fire"])
    similarity = queries @ vectors.T
    assert np.trace(similarity) > np.trace(np.fliplr(similarity)) + 0.01
    assert embedder.embed([]).shape == (0, 384)


@given(st.lists(st.text("ab Ω利.\n", max_size=300), max_size=3))
def test_windows_fit_the_model_and_hold_all_of_each_text(embedder, texts):
    model = embedder.model
    windows = Windows.of(texts, model, "passage: ")
    assert all(len(model.tokenizer(f"passage: {each}").input_ids) <= 32 for each in windows.texts)
    assert all(a <= b for a, b in pairwise(windows.rows))
    for row, text in enumerate(texts):
        own = [each for each, at in zip(windows.texts, windows.rows, strict=True) if at == row]
        assert "".join("".join(own).split()) == "".join(text.split())


def test_training_sees_the_vectors_that_are_stored_and_keeps_the_prompts(
    folder, embedder, tmp_path
):
    learner, texts = TransformerLearner(folder, 0, trust_remote_code=False), [TEXT, FILLER + TEXT]
    vectors = learner.embed(learner.encode(texts))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    assert vectors == pytest.approx(embedder.embed(texts), abs=1e-5)
    learner.save_kept(tmp_path)
    assert load_embedder(tmp_path).model.prompts["query"] == "query: "


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("intfloat/multilingual-e5-large", True),
        ("models/My_E5/", True),
        ("/hub/models--intfloat--e5-small-v2/snapshots/ffb93f", True),
        ("intfloat/multilingual-e5-large-instruct", False),
        ("/srv/e5/models/embedder-3e5f/embedder", False),
    ],
)
def test_e5_is_known_by_its_name(name, expected):
    assert is_e5(name) is expected
