import numpy as np
import pytest

from pragsum.errors import UnavailableError, UsageError
from pragsum.retrieval.embedders import fetch_model, load_embedder
from pragsum.retrieval.prototype import build_prototypes
from pragsum.retrieval.search import rank
from pragsum.retrieval.training import (
    LabelledChunks,
    TrainingSettings,
    fine_tune,
    learning_rate_share,
)
from tests.pragsum.retrieval.fiction import COMMON, LETTER, NOTES, labelled_reports

DEFAULTS = TrainingSettings()
UNMATCHED = LabelledChunks(["the year", "the group"], [False, False])


def table(folder):
    return load_embedder(folder).table()


def test_after_training_the_prototype_finds_the_relevant_chunks(tiny_model, tmp_path):
    result = fine_tune(tiny_model, labelled_reports(60), labelled_reports(8, 1), DEFAULTS, tmp_path)
    losses = {point.step: point.validation_loss for point in result.curve}
    assert losses[result.best_step] == min(losses.values()) < losses[0] / 2
    assert [point.train_loss is None for point in result.curve[:2]] == [True, False]

    embedder = load_embedder(tmp_path)
    references = (("en", report.texts[0]) for report in labelled_reports(60))
    query = build_prototypes(embedder, references).for_language("en")
    for report in labelled_reports(10, seed=2):
        assert set(rank(embedder.embed(report.texts), query)[:3]) == {0, 1, 2}


def test_the_same_seed_gives_the_same_model_and_another_does_not(tiny_model, tmp_path):
    for name, seed in [("a", 0), ("b", 0), ("c", 1)]:
        settings = TrainingSettings(seed=seed)
        fine_tune(tiny_model, labelled_reports(20), [], settings, tmp_path / name)
    assert np.array_equal(table(tmp_path / "a"), table(tmp_path / "b"))
    assert not np.array_equal(table(tmp_path / "a"), table(tmp_path / "c"))


def test_training_that_only_does_harm_leaves_the_base(tiny_model, tmp_path):
    good, after = tmp_path / "good", tmp_path / "after"
    fine_tune(tiny_model, labelled_reports(60), [], DEFAULTS, good)
    misleading = labelled_reports(30, topics=(LETTER[:4] + NOTES[:4], LETTER[4:] + NOTES[4:]))
    settings = TrainingSettings(learning_rate=50)
    assert fine_tune(good, misleading, labelled_reports(8, 1), settings, after).best_step == 0
    assert table(after) == pytest.approx(table(good), abs=1e-6)


def test_validation_without_relevant_chunks_is_replaced_by_part_of_train(tiny_model, tmp_path):
    result = fine_tune(tiny_model, labelled_reports(30), [UNMATCHED], DEFAULTS, tmp_path)
    assert result.best_step > 0


@pytest.mark.parametrize(
    "reports", [list(labelled_reports(1)), [LabelledChunks(COMMON[:2], [True, True])] * 3]
)
def test_reports_that_cannot_validate_a_model_train_none(tiny_model, tmp_path, reports):
    result = fine_tune(tiny_model, reports, [], DEFAULTS, tmp_path)
    assert [point.step for point in result.curve] == [0]
    assert table(tmp_path) == pytest.approx(table(tiny_model), abs=1e-6)


def test_references_that_match_nothing_are_refused(tiny_model, tmp_path):
    with pytest.raises(UsageError, match="nothing to learn from"):
        fine_tune(tiny_model, [UNMATCHED], [], DEFAULTS, tmp_path)


def test_a_report_that_repeats_a_relevant_chunk_weighs_no_more_for_it(tiny_model, tmp_path):
    for repeats in (200, 2000):
        repetitive = LabelledChunks(["cash market"] * repeats + ["tax"], [True] * repeats + [False])
        reports = [*labelled_reports(20), repetitive]
        fine_tune(tiny_model, reports, labelled_reports(4, 1), DEFAULTS, tmp_path / str(repeats))
    assert np.array_equal(table(tmp_path / "200"), table(tmp_path / "2000"))


def test_max_steps_ends_training(tiny_model, tmp_path):
    settings = TrainingSettings(epochs=100, max_steps=7)
    assert fine_tune(tiny_model, labelled_reports(20), [], settings, tmp_path).curve[-1].step == 7


def test_the_rate_warms_up_for_a_tenth_and_then_follows_a_cosine():
    shares = [learning_rate_share(step, 99) for step in (1, 10, 55, 99)]
    assert shares == pytest.approx([0.1, 1, 0.5, 0], abs=1e-3)


def test_a_transformer_is_fetched_tuned_and_loaded(tmp_path):
    base, tuned = tmp_path / "base", tmp_path / "tuned"
    try:
        fetch_model("sentence-transformers/all-MiniLM-L6-v2", base)
    except UnavailableError:
        pytest.skip("all-MiniLM-L6-v2 can't be downloaded")
    settings = TrainingSettings(max_steps=3)
    result = fine_tune(base, labelled_reports(6), labelled_reports(1, 1), settings, tuned)
    assert result.best_step == 3

    before, after = load_embedder(base), load_embedder(tuned)
    assert (after.is_static, after.dimensions, after.embed([]).shape) == (False, 384, (0, 384))
    texts = ["pleased with record growth", ""]
    assert np.linalg.norm(after.embed(texts), axis=1) == pytest.approx(1, abs=1e-5)
    assert 0.9 < after.embed(texts)[0] @ before.embed(texts)[0] < 0.99999
