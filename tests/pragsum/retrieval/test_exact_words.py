import re

from hypothesis import given
from hypothesis import strategies as st

from pragsum.retrieval.words import holds_phrase, word_lists, words_of


def test_case_accents_ligatures_and_marks_do_not_change_a_word():
    assert words_of("ΜΕΡΙΣΜΑΤΟΣ Straße proﬁt Acme™ l’année") == words_of(
        "μερίσματος STRASSE profit acme L'ANNEE"
    )


def test_a_phrase_is_whole_words_in_order():
    words = words_of("The supply-chain held.")
    assert holds_phrase(words, ["supply", "chain"])
    assert not holds_phrase(words, ["chain", "supply"])
    assert not holds_phrase(words, ["supply", "cha"])


@given(st.lists(st.text(max_size=12), max_size=3), st.sampled_from([1, 130]))
def test_the_lists_name_every_chunk_of_each_word_within_postgres_limits(texts, copies):
    chunks, listed = texts * copies, set()
    for first, words in word_lists(chunks):
        for word, places in re.findall(r"'([^'\\ ]+)':([\d,]+)", words):
            assert all(1 <= int(place) <= 256 for place in places.split(","))
            listed |= {(first + int(place) - 1, word) for place in places.split(",")}
    assert listed == {(at, word) for at, chunk in enumerate(chunks) for word in words_of(chunk)}
