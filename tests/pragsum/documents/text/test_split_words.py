from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.text.split_words import count_split_words, join_split_words
from pragsum.text.hyphenation import Vocabulary
from pragsum.text.sentence_rules import sentence_rules

PIECES = ["turnover", "turno", "ver", "ver,", "t", "urnover", "😀", "é", "12", " ", " ", "\n"]


def vocabulary_of(text):
    return Vocabulary(text, sentence_rules("en"))


def test_parts_are_joined_on_their_own_line_and_not_as_anagrams():
    text = "😀 Turnover rose. The t urnover, t\nurnover and r untover"
    assert join_split_words(text, vocabulary_of(text)) == (
        "😀 Turnover rose. The turnover, t\nurnover and r untover"
    )


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_joining_takes_out_nothing_but_spaces(text):
    joined = join_split_words(text, vocabulary_of(text))
    assert joined.replace(" ", "") == text.replace(" ", "")
    assert count_split_words(text, vocabulary_of(text)) <= len(text.split())
