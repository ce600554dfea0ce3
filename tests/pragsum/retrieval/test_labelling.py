from difflib import SequenceMatcher

from hypothesis import given, settings
from hypothesis import strategies as st

from pragsum.retrieval.labelling import overlap_ratios

TEXTS = st.text("ab λ", max_size=40)


@settings(max_examples=300)
@given(TEXTS, st.lists(TEXTS, max_size=3), st.sampled_from([0.0, 0.1, 0.35, 0.5, 1.0]))
def test_ratios_equal_difflibs_from_the_floor_up(chunk, references, floor):
    matches = (SequenceMatcher(None, chunk, r, autojunk=False) for r in references)
    ratio = max((m.find_longest_match().size for m in matches), default=0) / max(1, len(chunk))
    assert overlap_ratios([chunk], references, floor) == [ratio if ratio >= floor else 0.0]


def test_a_ratio_at_the_floor_counts():
    assert overlap_ratios(["abcdefghij"], ["..cdefg.."], 0.5) == [0.5]


def test_block_breaks_and_tabs_are_spaces_on_both_sides():
    assert overlap_ratios(["Sales\t12 rose\nwell"], ["Sales 12\trose well"], 0.5) == [1.0]


def test_a_match_never_spans_two_references():
    assert overlap_ratios(["abcd efghi"], ["abcd", "efghi"], 0.1) == [0.5]
