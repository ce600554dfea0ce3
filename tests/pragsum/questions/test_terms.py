from hypothesis import given
from hypothesis import strategies as st

from pragsum.languages import known_languages
from pragsum.questions.matching import Matches
from pragsum.questions.terms import holds_phrase, located_words, phrase_of, terms_of, words_of

TEXTS = st.text("aé Ωςß-'’\n\t.,™²ﬁ1_\u0301€", max_size=40)


def test_case_accents_ligatures_and_marks_do_not_change_a_word():
    assert words_of("ΜΕΡΙΣΜΑΤΟΣ Straße proﬁt Acme™ l’année") == words_of(
        "μερίσματος STRASSE profit acme L'ANNEE"
    )


def test_a_phrase_is_whole_words_in_order():
    words = words_of("The supply-chain held.")
    assert holds_phrase(words, ["supply", "chain"])
    assert not holds_phrase(words, ["chain", "supply"])
    assert not holds_phrase(words, ["supply", "cha"])


def test_a_words_forms_share_a_term_within_a_language_only():
    for language, forms in {
        "en": "Dividends dividend",
        "de": "Mitarbeitern Mitarbeiter",
        "fr": "salariés salarié",
        "es": "dividendos dividendo",
        "it": "dipendenti dipendente",
        "el": "ΜΕΡΙΣΜΑΤΟΣ μέρισμα",
    }.items():
        assert len(set(terms_of(forms, language))) == 1
    assert terms_of("capital", "en") != terms_of("capital", "fr")


@given(TEXTS, st.sampled_from(known_languages()))
def test_the_index_the_query_and_the_snippet_read_a_text_alike(text, language):
    assert tuple(terms_of(text, language)) == phrase_of(words_of(text), language)
    assert [word for word, _, _ in located_words(text)] == words_of(text)


@given(st.lists(st.text("abc", max_size=8), max_size=4), st.text("abc", min_size=1, max_size=3))
def test_a_phrase_is_counted_in_each_text_and_never_across_two(texts, wanted):
    phrase = phrase_of(wanted, "en")
    matches = Matches([terms_of(" ".join(text), "en").tobytes() for text in texts], [phrase])
    expected = [sum(text.startswith(wanted, at) for at in range(len(text))) for text in texts]
    assert matches.counts([phrase]).tolist() == expected
