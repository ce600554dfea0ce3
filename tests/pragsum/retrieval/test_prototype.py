import numpy as np
import pytest

from pragsum.errors import UsageError
from pragsum.retrieval.prototype import Prototypes, build_prototypes

ENGLISH, GREEK, GERMAN = ["Sales rose.", "Profit fell."], ["Τα κέρδη αυξήθηκαν."], ["Gutes Jahr."]


def build(embedder, **texts):
    references = ((code, "\n".join(chunks)) for code, chunks in texts.items())
    return build_prototypes(embedder, references, size=20, minimum=5)


def mean(embedder, texts):
    return pytest.approx(embedder.embed(texts).mean(axis=0), abs=1e-6)


def test_another_languages_prototype_pools_its_chunks_with_the_english_ones(starter):
    prototypes = build(starter, en=ENGLISH, el=GREEK, de=GERMAN)
    assert prototypes.chunk_counts == {"en": 2, "el": 1, "de": 1}
    assert prototypes.for_language("el") == mean(starter, ENGLISH + GREEK)
    for code in ("en", "fr", None):
        assert prototypes.for_language(code) == mean(starter, ENGLISH)


def test_without_english_a_language_has_its_own_prototype_or_that_of_all(starter):
    prototypes = build(starter, el=GREEK, de=GERMAN)
    assert prototypes.for_language("el") == mean(starter, GREEK)
    assert prototypes.for_language("en") == mean(starter, GREEK + GERMAN)


def test_prototypes_come_back_from_their_file(starter, tmp_path):
    prototypes = build_prototypes(starter, [("en", "Sales rose."), (None, "12 34")])
    prototypes.save(tmp_path / "saved")
    loaded = Prototypes.load(tmp_path / "saved")
    assert loaded.chunk_counts == {"en": 1, "und": 1}
    assert np.array_equal(loaded.for_language(None), prototypes.for_language(None))


def test_blank_references_are_refused(starter):
    with pytest.raises(UsageError, match="any text"):
        build_prototypes(starter, [("en", " \n")])
