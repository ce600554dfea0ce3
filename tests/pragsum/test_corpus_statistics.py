import pytest

from pragsum.corpus_statistics import exclusions, measure_pair
from pragsum.settings.corpus import Corpus

TEXT = "The ferry sails at noon. It carries forty cars. Tickets cost six euros."


def test_a_pair_has_its_lengths_and_how_far_the_reference_copies():
    pair = measure_pair(TEXT, ["The ferry sails with forty cars."])
    assert (pair.words, pair.sentences, pair.reference_words) == (13, 3, 6)
    assert pair.compression == pytest.approx(1 - 6 / 13)
    assert pair.coverage == pytest.approx(5 / 6)
    assert pair.density == pytest.approx((3**2 + 2**2) / 6)
    assert pair.bigram_overlap == pytest.approx(3 / 5)
    assert not pair.is_extractive
    assert measure_pair(TEXT, ["the ferry sails at noon. Tickets cost six euros"]).is_extractive


@pytest.mark.parametrize(
    ("setting", "value", "excluded"),
    [
        ("drop_duplicates", True, [1, 2]),
        ("min_words", 10, [2]),
        ("min_reference_words", 4, [0, 2]),
        ("min_compression", 0.5, [2]),
        ("drop_extractive", True, [1]),
        ("max_bigram_overlap", 0.4, [1]),
    ],
)
def test_each_filter_names_itself_on_the_pairs_that_it_excludes(setting, value, excluded):
    pairs = [
        measure_pair(TEXT, ["A midday crossing."]),
        measure_pair(TEXT.upper(), ["It carries forty cars."]),
        measure_pair("Boats leave daily.", ["a  midday crossing."]),
    ]
    assert list(exclusions(pairs, Corpus())) == [None] * 3
    found = exclusions(pairs, Corpus(**{setting: value}))
    assert list(found) == [setting if number in excluded else None for number in range(3)]
