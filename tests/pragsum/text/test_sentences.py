import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.languages import known_languages
from pragsum.text.sentences import split_sentences


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Sales were £1.5m.", "2024 was better!", "Was it?", "“Yes.”", "(It was.)"]),
        ("en", ["Mr. J. R. Brandt left Acme Inc. in May.", "See No. 5, e.g. Table 2."]),
        ("en", ["We sell in the U.S.", "The U.S. Treasury buys 5 per cent. of it."]),
        ("en", ["1. We bought Acme Ltd.", "It lost 3p.", "£4m was spent."]),
        ("de", ["Am 3. März zahlten wir 4 Mio. Euro, z. B. an Dr. Roth.", "Das war 2023.", "Gut."]),
        ("de", ["Er kam am 31.12.2023.", "Gewinne stiegen um 4 Mio.", "Die Kosten fielen."]),
        ("fr", ["M. Roux a dit : « Tout va bien. »", "Voir l’art. 5 !", "Pourquoi ?", "Enfin."]),
        ("it", ["Il dott. Neri guida Molini S.p.A. dal 2020.", "Vedi l'art. 5 del D.Lgs. 58."]),
        ("es", ["El Sr. Ruiz vendió en EE. UU. y Perú.", "¿Por qué?", "¡Qué año!"]),
        ("el", ["Ο κ. Νίκου έδωσε 5 εκατ. ευρώ.", "Γιατί;", "Η Μύλοι Α.Ε. κέρδισε."]),
        ("en", ["Sales were Fr. 48.3 million, or kr. 530 million.", "They rose."]),
        ("de", ["Wir zahlen Fr. 2.50 an Fr. Roth.", "Es blieben 4 Mio. Fr.", "Die Kosten fielen."]),
        ("fr", ["Le dividende est de Fr. 2.50 par action.", "Il augmente."]),
        ("it", ["Il dividendo è di Fr. 2.50 per azione.", "Aumenta."]),
        ("nl", ["De omzet steeg.", "De winst ook."]),
        (None, ["Costs fell; Sales rose."]),
    ],
)
def test_sentences_end_where_a_reader_would_end_them(language, sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text, language)] == sentences


def test_a_line_break_and_a_full_width_stop_end_a_sentence():
    assert split_sentences("Results\n 销售增长。利润下降。", None) == [(0, 7), (9, 14), (14, 19)]


@given(st.text('.!?;»“"() \nAa1Mr') | st.text(), st.sampled_from(known_languages()))
def test_spans_are_in_order_and_cover_all_but_white_space(text, language):
    spans = split_sentences(text, language)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(text[start:end] == text[start:end].strip() != "" for start, end in spans)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(
        text.split()
    )
