import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.errors import UsageError
from pragsum.models.layout import EMBEDDER_FOLDER, STARTER_FOLDER
from pragsum.retrieval import static
from pragsum.retrieval.embedders import fetch_model, load_embedder

STARTER = STARTER_FOLDER / EMBEDDER_FOLDER
TEXTS = [
    "Revenue rose 12% to £48.3m,\nand the Board's dividend\tis 3.1p.",
    "Der Aufsichtsrat dankt für ein großes Jahr.",
    "ΤΑ ΚΕΡΔΗ της χρήσης αυξήθηκαν\u00a0το 2022 — ﬁne 利益",
]


@given(st.lists(st.text(st.characters()), max_size=5))
def test_any_text_gets_a_unit_vector_whatever_is_beside_it(starter, texts):
    vectors = starter.embed(texts)
    assert vectors.shape == (len(texts), starter.dimensions) and vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    for text, vector in zip(texts, vectors, strict=True):
        assert np.array_equal(starter.embed([text])[0], vector)


def test_sentence_transformers_loads_the_starter_and_gives_the_same_vectors(starter):
    from sentence_transformers import SentenceTransformer

    theirs = SentenceTransformer(str(STARTER)).encode(TEXTS, normalize_embeddings=True)
    assert starter.embed(TEXTS) == pytest.approx(theirs, abs=1e-5)


def test_case_accents_and_years_do_not_change_a_vector(starter):
    capitals, small = starter.embed(["ΚΕΡΔΟΣ RESULTAT 2009", "κέρδος résultat 2031"])
    assert np.array_equal(capitals, small)


def test_a_full_word_cache_starts_again_and_gives_the_same_vectors(starter, monkeypatch):
    expected = starter.embed(TEXTS)
    monkeypatch.setattr(static, "_CACHED_WORDS", 4)
    small = load_embedder(STARTER)
    for _ in range(2):
        assert np.array_equal(np.vstack([small.embed([text]) for text in TEXTS]), expected)


def test_the_starter_puts_a_sentence_nearest_to_its_translations(starter):
    english = ["Energy prices rose.", "We thank our employees.", "The bank gave a loan."]
    translations = [
        [
            "Die Preise für Energie stiegen.",
            "Wir danken unseren Mitarbeitern.",
            "Die Bank gab Kredit.",
        ],
        ["Le prix de l'énergie monte.", "Merci à nos employés.", "La banque a fait un prêt."],
        [
            "I prezzi dell'energia salgono.",
            "Grazie ai nostri dipendenti.",
            "La banca fece un prestito.",
        ],
        [
            "Subió el precio de la energía.",
            "Gracias a nuestros empleados.",
            "El banco dio un préstamo.",
        ],
        [
            "Οι τιμές ενέργειας ανέβηκαν.",
            "Ευχαριστούμε τους εργαζόμενους.",
            "Η τράπεζα έδωσε δάνειο.",
        ],
    ]
    for sentences in translations:
        similarity = starter.embed(sentences) @ starter.embed(english).T
        assert similarity.argmax(axis=1).tolist() == [0, 1, 2]


def test_retrieval_with_the_starter_imports_nothing_heavy():
    script = (
        "import sys; from pragsum.profile import Profile;"
        "from pragsum.documents.model import Block, Document;"
        "assert Profile().retrieve(Document((Block('paragraph', 'Sales rose.'),))) == [(0, 11)];"
        "assert not {'torch', 'scipy', 'sentence_transformers'} & sys.modules.keys()"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_static_folder_is_fetched_as_it_stands(tiny_model, tmp_path):
    fetch_model(str(tiny_model), tmp_path / "copy")
    copy = load_embedder(tmp_path / "copy")
    assert copy.is_static
    assert np.array_equal(copy.embed(TEXTS), load_embedder(tiny_model).embed(TEXTS))


def test_a_folder_without_a_model_is_named_in_the_error(tmp_path):
    with pytest.raises(UsageError, match="holds no usable"):
        fetch_model(str(tmp_path), tmp_path / "copy")
    with pytest.raises(UsageError, match="is missing"):
        load_embedder(tmp_path / "nowhere")


def test_a_models_own_code_does_not_run_unless_it_is_allowed(tmp_path):
    (tmp_path / "config.json").write_text(
        '{"model_type": "rope", "auto_map": {"AutoConfig": "rope.Config", "AutoModel": "rope.M"}}'
    )
    (tmp_path / "rope.py").write_text("raise SystemExit('ran')")
    with pytest.raises(UsageError, match="runs code of its own"):
        fetch_model(str(tmp_path), tmp_path / "copy")
