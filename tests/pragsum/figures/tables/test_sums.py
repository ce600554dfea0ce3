from random import Random

from hypothesis import given
from hypothesis import strategies as st

from pragsum.figures.tables.sums import find_sums


def sums_in(rows, totals):
    found = find_sums([[row] for row in rows], [place in totals for place in range(len(rows))])
    return {one.total[0]: ([term[0] for term in one.terms], one.holds) for one in found}


@given(st.integers(0, 10**6), st.lists(st.sampled_from([1, -1]), min_size=1, max_size=7))
def test_a_total_is_found_whatever_the_signs_of_its_terms(seed, signs):
    random = Random(seed)
    first = (random.randrange(10**8, 10**9), random.randrange(10**8, 10**9))
    terms = [((random.randrange(10**7), random.randrange(10**7)), sign) for sign in signs]
    total = tuple(first[n] + sum(sign * row[n] for row, sign in terms) for n in (0, 1))
    rows = [first, *(row for row, _ in terms), total]
    assert sums_in(rows, {len(rows) - 1})[len(rows) - 1][1] == (1, 1)


@given(st.integers(0, 10**6))
def test_unrelated_amounts_make_no_sum(seed):
    random = Random(seed)
    rows = [(random.randrange(10**5, 10**8), random.randrange(10**5, 10**8)) for _ in range(12)]
    assert not [one for one in sums_in(rows, {5, 11}).values() if 0 not in one[1]]


def test_rounding_is_allowed_for_large_amounts_and_not_for_small_ones():
    assert sums_in([(1200, 900), (3400, 2100), (4601, 3000)], {2}) == {2: ([0, 1], (1, 1))}
    assert sums_in([(2, 3), (4, 1), (7, 5)], {2}) == {}


def test_parts_may_follow_their_total():
    assert sums_in([(4600, 3000), (1200, 900), (3400, 2100)], set()) == {0: ([1, 2], (1, 1))}


def test_a_total_with_the_wrong_sign_is_told_apart():
    rows = [(9208, 15765), (12640, 11420), (3432, 4345)]
    assert sums_in(rows, {2}) == {2: ([0, 1], (-1, 1))}


def test_two_lines_with_the_same_amounts_are_both_added():
    rows = [(7310, 6020), (1200, 900), (1200, 900), (9710, 7820)]
    assert sums_in(rows, {3})[3] == ([0, 1, 2], (1, 1))


def test_lines_that_break_down_an_earlier_total_may_still_have_a_total_of_their_own():
    assets, liabilities, owners, minority = (9410, 8713), (9000, 7000), (339, 1656), (71, 57)
    rows = [assets, liabilities, owners, minority, (410, 1713)]
    assert sums_in(rows, {4})[4] == ([2, 3], (1, 1))
