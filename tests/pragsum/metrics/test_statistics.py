import numpy as np
import pytest
from scipy import stats

from pragsum.metrics.statistics import (
    Interval,
    bootstrap_interval,
    bootstrap_intervals,
    randomization_test,
    randomization_tests,
)


def test_five_wins_in_five_come_by_chance_once_in_32():
    found = randomization_test([0.3, 0.4, 0.5, 0.6, 0.7], [0.2, 0.1, 0.3, 0.5, 0.3])
    assert found.mean == pytest.approx(0.22)
    assert (found.p_greater, found.p_value) == pytest.approx((1 / 32, 2 / 32), abs=0.007)
    assert found.p_less == 1


def test_equal_scores_differ_in_nothing_and_no_p_value_is_zero():
    scores = np.linspace(0.1, 0.9, 60)
    assert randomization_test(scores, scores).p_value == 1
    assert randomization_test(scores + 1, scores).p_value == 1 / 10_001


def test_on_shuffled_labels_the_test_rejects_one_time_in_twenty():
    generator = np.random.default_rng(1)
    gaps = generator.beta(2, 5, size=(120, 1)) - generator.beta(2, 7, size=(120, 1))
    found = randomization_tests(gaps * generator.choice([-1, 1], size=(120, 2000)))
    assert np.mean([each.p_value < 0.05 for each in found]) == pytest.approx(0.05, abs=0.015)
    assert np.mean([each.p_greater < 0.05 for each in found]) == pytest.approx(0.05, abs=0.015)


def test_the_interval_is_scipys_and_covers_the_true_mean_19_times_in_20():
    samples = np.random.default_rng(2).beta(2, 5, size=(150, 600))
    found = bootstrap_intervals(samples)
    assert np.mean([each.low < 2 / 7 < each.high for each in found]) == pytest.approx(
        0.95, abs=0.03
    )
    theirs = stats.bootstrap((samples[:, 0],), np.mean, method="percentile", rng=0)
    assert (found[0].low, found[0].high) == pytest.approx(theirs.confidence_interval, abs=0.002)


def test_a_column_gives_the_same_alone_as_among_others_and_again():
    samples = np.random.default_rng(3).random((30, 3))
    assert bootstrap_interval(samples[:, 1]) == bootstrap_interval(list(samples[:, 1]))
    assert bootstrap_intervals(samples)[1].low == pytest.approx(
        bootstrap_interval(samples[:, 1]).low
    )
    assert bootstrap_interval([0.25] * 7) == Interval(0.25, 0.25, 0.25)


@pytest.mark.parametrize(("first", "second"), [([], []), ([1, 2], [1]), ([np.nan], [1])])
def test_missing_or_unpaired_values_are_refused(first, second):
    with pytest.raises(ValueError, match="need"):
        randomization_test(first, second)
