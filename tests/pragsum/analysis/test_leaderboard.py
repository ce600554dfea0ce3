import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.analysis.comparisons import comparisons_of, holm
from pragsum.analysis.leaderboard import standings_of, why_empty
from pragsum.analysis.score_tables import Attempt, score_tables_of

FAILED = "failed"
UNTRIED = "untried"


def score_table(**methods):
    """A score of None doesn't apply."""
    [made] = score_tables_of(
        Attempt("report", "en", f"r{at:03}", method, None if value == FAILED else scores_of(value))
        for method, values in methods.items()
        for at, value in enumerate(values)
        if value != UNTRIED
    )
    return made


def scores_of(value):
    return {} if value is None else {"m": value}


def board(better="higher", **methods):
    return {row.method: row for row in standings_of(score_table(**methods), {"m": better})}


def pairs(better="higher", **methods):
    found = comparisons_of(score_table(**methods), {"m": better})
    return {(row.method_a, row.method_b): row for row in found}


def test_methods_are_ranked_on_the_same_reports_and_a_failure_is_counted():
    rows = board(ranked=[0.5, 0.75, FAILED], lead=[0.25, 0.5, 1.0])
    assert [(r.method, r.value, r.reports, r.failed, r.rank) for r in rows.values()] == [
        ("lead", 0.375, 2, 0, 2),
        ("ranked", 0.625, 2, 1, 1),
    ]
    assert (rows["lead"].low, rows["lead"].high) == (0.25, 0.5)
    assert "2 of its 3 reports" in rows["lead"].note


def test_a_score_that_does_not_apply_is_no_failure_and_no_zero():
    rows = board(ranked=[0.5, None, 0.5], lead=[0.25, 1.0, 0.25], terse=[None] * 3)
    assert [(row.value, row.failed) for row in rows.values()] == [(0.25, 0), (0.5, 0), (None, 0)]
    assert "applies to none" in rows["terse"].note


def test_a_system_tried_on_a_few_reports_changes_no_other_row_but_is_compared():
    ours = {"ranked": np.linspace(0.3, 0.6, 20), "lead": np.linspace(0.2, 0.4, 20)}
    with_it = ours | {"trial": [0.9, 0.8, 0.7], "broken": [FAILED] * 20}
    rows = board(**with_it)
    assert {method: rows[method] for method in ours} == board(**ours)
    trial = rows["trial"]
    assert (trial.value, trial.rank, trial.own_reports, trial.failed) == (None, None, 3, 17)
    assert trial.own_value == pytest.approx(0.8)
    assert (rows["broken"].failed, "every test report" in rows["broken"].note) == (20, True)
    assert {pair: row.reports for pair, row in pairs(**with_it).items()} == {
        ("ranked", "lead"): 20,
        ("trial", "lead"): 3,
        ("trial", "ranked"): 3,
    }


def test_a_metrics_direction_decides_the_rank_and_who_is_ahead():
    scores = {"a": [0.1, 0.2, 0.1, 0.3, 0.2, 0.1, 0.2, 0.1], "b": [0.5] * 8}
    assert [board(way, **scores)["a"].rank for way in ("higher", "lower", "neither")] == [
        2,
        1,
        None,
    ]
    lower = pairs("lower", **scores)["a", "b"]
    assert (lower.wins, lower.losses, lower.is_significant) == (8, 0, True)
    assert (lower.p_value, lower.p_one_sided) == pytest.approx((2 / 256, 1 / 256), abs=0.003)
    assert lower.low < lower.value_a - lower.value_b < lower.high < 0
    assert pairs("higher", **scores)["b", "a"].p_one_sided == lower.p_one_sided


def test_one_report_gives_no_interval_and_no_verdict():
    assert board(a=[0.9], b=[0.1])["a"].low is None
    row = pairs(a=[0.9], b=[0.1])["a", "b"]
    assert (row.low, row.p_value, row.is_significant) == (None, 1, False)


def test_holms_rule_on_a_worked_example():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])


SCORES = st.lists(
    st.floats(0, 1) | st.sampled_from([None, FAILED, UNTRIED]), min_size=5, max_size=5
)


@given(SCORES, SCORES, SCORES)
def test_ranked_methods_share_at_least_half_the_reports_and_the_comparisons_agree(a, b, c):
    methods = {"a": [0.5, *a], "b": [0.25, *b], "c": [UNTRIED, *c]}
    rows = board(**methods)
    ranked = [row for row in rows.values() if row.value is not None]
    assert len({(row.reports, row.report_set) for row in ranked}) == 1
    assert 2 * ranked[0].reports >= max(row.own_reports for row in rows.values())
    for (first, second), pair in pairs(**methods).items():
        if pair.reports == rows[first].reports == rows[second].reports:
            assert (pair.value_a, pair.value_b) == (rows[first].value, rows[second].value)


@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ((0, 0, 0, 0), "No report has been read"),
        ((9, 0, 0, 0), "No report has a reference"),
        ((9, 4, 0, 0), "test split"),
        ((9, 4, 2, 0), "learned from"),
        ((9, 4, 2, 2), "failures"),
    ],
)
def test_an_empty_leaderboard_names_the_first_thing_that_it_lacks(counts, cause):
    names = ("reports", "with_references", "in_test", "competing")
    assert cause in why_empty(**dict(zip(names, counts, strict=True)))
