import math

from hypothesis import given
from hypothesis import strategies as st

from pragsum.ranking.viterbi import Candidate, choose_runs


def offers_of(*worths, toll=4.0):
    return [Candidate(10, worth, toll, 0, 0) for worth in worths]


def test_a_weak_line_is_kept_where_that_is_cheaper_than_a_new_run():
    assert choose_runs(offers_of(1, 1, 0.3, 1, 1), 100, 0.5) == [0, 1, 2, 3, 4]
    assert choose_runs(offers_of(1, 1, 0.3, 1, 1, toll=1), 100, 0.5) == [0, 1, 3, 4]


def test_lines_below_the_lowest_price_are_not_used_to_fill_the_limit():
    assert choose_runs(offers_of(0.2, 1, 1, 0.2), 100, 0.5) == [1, 2]


def test_an_even_run_is_shortened_and_not_given_up():
    assert len(choose_runs(offers_of(*[1] * 9), 45, 0.5)) == 4


_OFFERS = st.builds(
    Candidate,
    words=st.integers(1, 40),
    worth=st.floats(0, 3),
    start_penalty=st.floats(0, 20),
    end_penalty=st.sampled_from([0, 3, math.inf]),
    link_penalty=st.sampled_from([0, math.inf]),
)


@given(st.lists(_OFFERS, max_size=40), st.integers(0, 40), st.integers(50, 300))
def test_runs_fit_the_limit_hold_the_essentials_and_end_where_they_may(candidates, place, limit):
    place = min(place, len(candidates))
    candidates.insert(place, Candidate(30, 0.0, 5, 0, 0, is_essential=True))
    chosen = choose_runs(candidates, limit, 0.5)
    assert place in chosen
    assert sum(candidates[index].words for index in chosen) <= limit
    assert all(candidates[index].end_penalty < math.inf or index + 1 in chosen for index in chosen)
