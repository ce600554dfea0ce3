import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.cleaning import clean_text


def test_only_what_a_reader_sees_is_left():
    dirty = " \ufeffPro\u00adﬁt\0\u00a0of\tthe \u202ecafe\u0301\uf0b7\x1b\n co\u2011op "
    assert clean_text(dirty) == "Profit of the café co-op"


@given(st.text(st.characters()))
def test_cleaning_is_final(text):
    cleaned = clean_text(text)
    assert clean_text(cleaned) == cleaned
    assert not {"Cc", "Co", "Cs"} & set(map(unicodedata.category, cleaned))
