import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.text.words import count_words, counted_word


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Die Wirtschaftsprüfungsgesellschaft prüfte – 48,3 Mio. €", 7),
        (f"See https://mill.example/{'a/' * 50} today", 3),
        ("收入增长12%。", 5),
        ("เรือข้ามฟาก" * 10, 20),
        ("x" * 1000, 100),
    ],
)
def test_words_are_counted_in_any_script(text, words):
    assert count_words(text) == words


@given(st.lists(st.sampled_from([" ", "\n", "a", "é.", "桥", "。", "เรื", "x" * 35])).map("".join))
def test_the_counted_words_are_the_whole_text(text):
    words = counted_word().findall(text)
    assert "".join(words) == "".join(text.split())
    assert len(words) == count_words(text)
