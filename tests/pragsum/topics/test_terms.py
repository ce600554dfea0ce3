import pytest

from pragsum.languages import known_languages, language_data
from pragsum.topics.cues import CUES
from pragsum.topics.phrases import phrases_of
from pragsum.topics.terms import read_terms


@pytest.mark.parametrize("language", known_languages())
def test_each_language_has_every_cue_and_phrase(language):
    assert tuple(language_data(language, "briefs")["cues"]) == CUES
    assert all(pattern.pattern for pattern in phrases_of(language))


def test_a_pair_of_words_shows_a_cue_only_within_one_text():
    terms = read_terms(["It is due", "to be paid", "", "Due to rain"], "en")
    assert terms.has("cause").tolist() == [0, 0, 0, 1]
    assert terms.counts.tolist() == [3, 3, 0, 3]


def test_a_compound_shows_the_cues_of_its_parts():
    terms = read_terms(["Der Konzernumsatz", "Wechselkursrisiken"], "de")
    assert terms.has("revenue").tolist() == [1, 0]
    assert terms.has("risk").tolist() == terms.has("currency").tolist() == [0, 1]


def test_a_sentences_subject_is_told_from_what_it_goes_on_to_name():
    terms = read_terms(["Costs rose in the year and in each half, as did revenue.", "Sales"], "en")
    assert terms.has("revenue").tolist() == [1, 1]
    assert terms.opening_cues[:, CUES.index("revenue")].tolist() == [0, 1]
