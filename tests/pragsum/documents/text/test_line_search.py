from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.text.line_search import LineSearch, edit_lines

LINES = st.lists(st.text("ab ’\t\xa0\0😀", max_size=8), min_size=1, max_size=8)


@given(LINES, st.lists(st.text("ab ’😀", min_size=1, max_size=4), max_size=3))
def test_it_finds_the_lines_that_a_plain_search_does(lines, phrases):
    expected = [place for place, line in enumerate(lines) if any(p in line for p in phrases)]
    assert LineSearch("\n".join(lines)).lines_with(*phrases) == expected


@given(LINES)
def test_it_finds_every_unprintable_line(lines):
    expected = [place for place, line in enumerate(lines) if set(line) & set("\t\xa0\0😀")]
    assert LineSearch("\n".join(lines)).unprintable_lines() == expected


@given(
    st.lists(st.sampled_from(["", "short", "Acme plc", "Acme plc 😀 report", "Acme plc in brief"]))
)
def test_it_misses_no_line_whose_start_or_end_recurs(lines):
    for edge in slice(9), slice(-9, None):
        keys = [line[edge] for line in lines]
        alike = [place for place, key in enumerate(keys) if len(key) > 7 and keys.count(key) > 2]
        found = LineSearch("\n".join(lines)).lines_alike(edge, 3)
        assert set(alike) <= set(found) <= {place for place, key in enumerate(keys) if len(key) > 7}


def test_only_the_chosen_lines_are_edited():
    lines = ["a", "b", "a", ""]
    edit_lines(lines, [1, 2, 3], lambda text: text.replace("\na", "\nc"))
    edit_lines(lines, [], str.upper)
    assert lines == ["a", "b", "c", ""]
