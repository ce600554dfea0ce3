import numpy as np
import pytest
import torch

from pragsum.errors import UsageError
from pragsum.models.layout import EMBEDDER_FOLDER, PROTOTYPES_FILE, RANKER_FILE, STARTER_FOLDER
from pragsum.profile import Profile
from pragsum.ranking.features import FEATURES
from pragsum.ranking.model import load_ranker, load_weights
from pragsum.ranking.network import Network
from pragsum.ranking.samples import make_sample
from pragsum.ranking.training import Example, RankerSettings, train_ranker
from pragsum.summarizers.ranked import summarize
from tests.pragsum.ranking import reports
from tests.pragsum.ranking.reports import document_of


def example(number):
    """Its reference is the part on safety, which the starter has no reason to prefer."""
    safety = " ".join(
        f"Crew {n} held {n} fire drills and logged {n} injuries at depot {n}."
        for n in range(number, number + 12)
    )
    return Example(document_of(f"{reports.LETTER}\n# Safety\n{safety}"), [safety])


@pytest.fixture
def bare(tmp_path):
    """A ranker folder with no weights yet."""
    (folder := tmp_path / "bare").mkdir()
    for name in (EMBEDDER_FOLDER, PROTOTYPES_FILE):
        (folder / name).symlink_to(STARTER_FOLDER / name)
    return folder


@pytest.mark.parametrize("length", [1, 5, 300])
def test_numpy_computes_what_torch_does(length):
    features = np.random.default_rng(0).random((length, FEATURES), np.float32)
    with torch.no_grad():
        expected = Network.of_weights(load_weights(STARTER_FOLDER))(torch.tensor(features))
    assert load_ranker(STARTER_FOLDER).predict(features) == pytest.approx(
        expected.sigmoid().numpy(), abs=1e-4
    )


@pytest.mark.parametrize("from_scratch", [True, False])
def test_training_moves_the_summary_to_what_the_references_quote(from_scratch, bare, tmp_path):
    start = bare if from_scratch else STARTER_FOLDER
    settings = RankerSettings(epochs=6 if from_scratch else None)
    result = train_ranker(start, map(example, range(15)), [], settings, tmp_path / "new")
    best = next(point for point in result.curve if point.step == result.best_step)
    assert best.validation_loss < result.curve[0].validation_loss / 2

    def drills(profile):
        passages = summarize(example(40).document, profile, 150)
        return sum(passage.text.count("fire drills") for passage in passages)

    assert drills(Profile(ranker_folder=tmp_path / "new")) >= drills(Profile()) + 4


def test_the_same_seed_gives_the_same_weights(bare, tmp_path):
    def weights(name, seed):
        train_ranker(bare, map(example, range(3)), [], RankerSettings(2, seed), tmp_path / name)
        return (tmp_path / name / RANKER_FILE).read_bytes()

    assert weights("first", 1) == weights("again", 1) != weights("other", 2)


def test_the_start_is_kept_where_training_only_makes_it_worse(tmp_path):
    report = document_of(reports.ENGLISH)
    unquoted = Example(report, ["Nothing here resembles anything there."])
    quoted = Example(report, [report.text])
    result = train_ranker(STARTER_FOLDER, [unquoted], [quoted], RankerSettings(), tmp_path)
    assert result.best_step == 0
    assert (tmp_path / RANKER_FILE).read_bytes() == (STARTER_FOLDER / RANKER_FILE).read_bytes()


def test_references_without_text_are_refused(tmp_path):
    with pytest.raises(UsageError, match="nothing to learn from"):
        train_ranker(
            STARTER_FOLDER, [Example(example(0).document, [" "])], [], RankerSettings(), tmp_path
        )


def test_a_folder_without_weights_says_what_to_do(bare):
    with pytest.raises(UsageError, match="Train the ranker again"):
        load_ranker(bare)


def targets_of(*references):
    return make_sample(Profile().ranker.reader, document_of(reports.ENGLISH), references).targets


def test_the_order_of_the_references_is_of_no_account():
    letter = document_of(reports.LETTER).text
    assert np.array_equal(targets_of(letter, reports.RESULT), targets_of(reports.RESULT, letter))


def test_a_paraphrase_marks_the_sentence_that_it_is_nearest():
    near = targets_of("Hotels were back: the demand from hotels recovered over the summer months.")
    assert 0.1 < near.max() < 1
    assert (near[:, 0] > 0).sum() == 1
    assert not targets_of("Nothing here resembles anything there.").any()
