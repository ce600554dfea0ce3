from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from pragsum.text.token_counts import count_tokens

SPACES = [space for space in map(chr, range(0x3001)) if space.isspace()]
PIECES = st.sampled_from(
    ["a", "b", "é", "\0", "\x02", "’", "😀", "\ud800", "eighteen", " ", *SPACES]
)


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.lists(PIECES, max_size=6).map("".join), max_size=30).map("".join))
def test_tokens_are_counted_as_python_splits_them(text):
    assert count_tokens(f"{text} {text[3:]}") == Counter(f"{text} {text[3:]}".split())
