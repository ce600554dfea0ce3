from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.text.language_detection import detect_language

SENTENCES = {
    "en": "Our mills had a good year, and we thank everyone who works in them.",
    "it": "I nostri mulini hanno avuto un buon anno e ringraziamo tutti coloro che vi lavorano.",
    "es": "Nuestros molinos tuvieron un buen año y damos las gracias a quienes trabajan en ellos.",
    "nl": "Onze molens hadden een goed jaar en wij bedanken iedereen die er werkt.",
    "pl": "Nasze młyny miały dobry rok i dziękujemy wszystkim, którzy w nich pracują.",
    "he": "לטחנות שלנו הייתה שנה טובה ואנחנו מודים לכל מי שעובד בהן",
}


@pytest.mark.parametrize("language", SENTENCES)
def test_a_language_is_named_whether_or_not_it_has_a_data_file(language):
    assert detect_language(SENTENCES[language]) == language


def test_a_foreign_opening_does_not_decide():
    draw = Random(0).choices
    words = draw(SENTENCES["en"].split(), k=3000) + draw(SENTENCES["it"].split(), k=20000)
    assert detect_language(" ".join(words)) == "it"


@pytest.mark.parametrize("text", ["", "12 4,500 (3.1)", "xq zzkj wvp qqx"])
def test_no_language_is_guessed(text):
    assert detect_language(text) is None


@given(st.text(st.characters()))
def test_any_characters_give_a_code_or_none(text):
    assert len(detect_language(text) or "--") == 2
