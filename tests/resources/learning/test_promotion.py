import numpy as np
import pytest

from resources.learning.promotion import decide

SCORES = np.random.default_rng(0).uniform(0.2, 0.5, 40)
NOISE = np.resize([0.05, -0.049], 40)


@pytest.mark.parametrize(
    ("count", "change", "is_first", "is_promoted", "says"),
    [
        (20, 0.01, False, True, "on 20 validation reports: a significant gain"),
        (19, 0.30, False, False, "promotion needs 20"),
        (40, NOISE, False, False, "no significant gain"),
        (40, NOISE, True, False, "no significant gain"),
        (40, -0.10, False, False, "no significant gain"),
        (40, 0.0, False, False, "no significant gain (p = 1)"),
        (1, 0.0, True, True, "on 1 validation report: a first training that is no worse"),
        (3, -0.001, True, False, "a first training that is worse"),
        (0, 0.0, True, True, "no validation report"),
        (0, 0.0, False, False, "promotion needs 20"),
    ],
)
def test_a_model_is_promoted_only_on_evidence(count, change, is_first, is_promoted, says):
    verdict = decide(list((SCORES + change)[:count]), list(SCORES[:count]), is_first=is_first)
    assert (verdict.is_promoted, verdict.validation_reports) == (is_promoted, count)
    assert says in verdict.reason
