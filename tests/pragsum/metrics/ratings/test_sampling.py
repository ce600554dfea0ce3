import pytest

from pragsum.errors import UsageError
from pragsum.metrics.ratings.sampling import Candidate, sample

ROWS = [
    Candidate(1, "a", "report", "ranked", 900),
    Candidate(2, "a", "report", "lead", 32_001),
    Candidate(3, "b", "report", "ranked", 900),
    Candidate(4, "b", "report", "lead", 32_000),
    Candidate(5, "c", "news", "gist", 300),
]


def chosen(rows=ROWS, **options):
    rows, too_long = sample(rows, **options)
    return sorted(row.summary_id for row in rows), too_long


def test_a_report_is_left_out_whole_only_if_a_wanted_summary_fits_no_cell():
    assert chosen() == ([3, 4, 5], {"a"})
    assert chosen(methods=["ranked"]) == ([1, 3], set())


def test_the_sample_is_of_reports_and_the_same_in_any_order():
    # The SHA-256 of "c" starts with 2e, and that of "b" with 3e.
    assert chosen(reports=1)[0] == chosen(ROWS[::-1], reports=1)[0] == [5]
    assert chosen(reports=1, presets=["report"])[0] == [3, 4]


def test_a_method_that_the_preset_lacks_is_refused_with_those_that_it_has():
    with pytest.raises(UsageError, match=r"method 'lead'\. Choose from: gist\."):
        sample(ROWS, presets=["news"], methods=["lead"])
