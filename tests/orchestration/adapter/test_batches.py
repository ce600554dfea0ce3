from hypothesis import given
from hypothesis import strategies as st

from assets.step import BATCH_SIZE
from orchestration.adapter.batches import cut_into_batches


@given(st.integers(5, 3000))
def test_batches_hold_each_report_once_and_none_is_large(count):
    names = list(map(str, range(count)))
    batches = cut_into_batches(names)
    assert [name for batch in batches for name in batch] == names
    assert len(batches) > 1
    assert max(map(len, batches)) <= BATCH_SIZE


def test_a_few_reports_are_not_worth_a_step_of_their_own():
    assert cut_into_batches(["a", "b"]) == []
