from decimal import ROUND_HALF_UP, Decimal
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.figure_check import WRITTEN, seeded_cases, written_cases
from pragsum.checking import Evidence
from pragsum.corpus.sample import SAMPLE_REFERENCES
from pragsum.documents.reading import read_document
from pragsum.summary import Figure
from pragsum.text.numbers import parse_prose_digits
from pragsum.text.sentences import split_sentences

LANGUAGES = ["en", "de", "fr", "it", "es", "el", "nl", None]


def fault(source, sentence, language="en"):
    return Evidence([source], language).check(sentence).fault


@pytest.fixture(scope="module")
def samples():
    return [read_document(path) for path in sorted(SAMPLE_REFERENCES.rglob("*.txt"))]


def test_free_rewordings_in_six_languages_pass_and_false_ones_fail():
    wrong = [
        sentence
        for _, is_faithful, evidence, _, sentence in written_cases(WRITTEN)
        if bool(evidence.check(sentence).fault) == is_faithful
    ]
    assert wrong == []


def test_every_sample_sentence_agrees_with_its_own_report(samples):
    for document in samples:
        evidence = Evidence([document.text], document.language)
        for start, end in split_sentences(document.text, document.language):
            assert evidence.check(document.text[start:end]).fault is None


def test_seeded_corruptions_are_caught_and_rewordings_are_not(samples):
    reports = [[document.text] for document in samples if document.language == "en"]
    rejected = {True: [], False: []}
    for _, is_faithful, evidence, _, sentence in islice(seeded_cases(reports, 0, 150), 600):
        rejected[is_faithful].append(bool(evidence.check(sentence).fault))
    assert sum(rejected[False]) >= 0.98 * len(rejected[False])
    assert sum(rejected[True]) <= 0.01 * len(rejected[True])


@pytest.mark.parametrize(
    ("sentence", "named"),
    [
        ("Revenue rose to £1,200 billion.", "another scale"),
        ("Revenue rose to €1,200 million.", "another currency"),
        ("Revenue fell to £1.2bn.", "the other way"),
        ("Revenue fell sharply.", 'opposite of "fell"'),
        ("Profit was £80m.", "must be called so"),
        ("The adjusted loss was £80m.", "opposite sign"),
        ("Adjusted profit was £1.2bn.", "not called adjusted"),
        ("Revenue was £1.1bn.", "another year"),
        ("Revenue rose to £1.3bn.", "not in the report"),
        ("We sold the A330.", "A330 is not in the report"),
    ],
)
def test_a_fault_says_what_differs(sentence, named):
    source = "Revenue rose to £1,200 million (2023: £1,100 million). Adjusted profit was £80m."
    assert named in fault(f"{source} We sold the A320.", sentence)


def test_one_countrys_dollar_is_not_anothers():
    assert fault("Revenue was US$5m.", "Revenue was $5m.") is None
    assert "another currency" in fault("Revenue was US$5m.", "Revenue was A$5m.")


def test_a_sentence_is_tied_to_its_passage_or_to_a_key_figure():
    texts = ["We opened 12 stores in Wales.", "Our ferries carried more passengers than ever."]
    figures = {"net_profit": Figure(-1_200_000, 300_000, "GBP", 38, "Loss for the year")}
    check = Evidence(texts, "en", figures, 2024).check
    assert check("Twelve Welsh stores were opened.").source == 0
    assert check("Passenger numbers on the ferries set a record.").source == 1
    verdict = check("In 2024 it made a net loss of £1.2m, after a profit of £300,000 in 2023.")
    assert (verdict.fault, verdict.page) == (None, 38)
    assert check("It made a net profit of £1.2m.").fault
    assert check("Revenue was £300,000.").fault
    assert check("In 2019 it opened 12 stores.").fault


@given(st.integers(1000, 10**11), st.sampled_from([(6, "m"), (9, " billion"), (3, "k")]))
def test_a_figure_rounded_at_any_scale_passes_and_one_a_step_off_fails(amount, scale):
    power, word = scale
    rounded = Decimal(amount).scaleb(-power).quantize(Decimal("0.1"), ROUND_HALF_UP)
    source = f"Revenue was £{amount:,}."
    if rounded >= 1:
        assert fault(source, f"Revenue was £{rounded:,}{word}.") is None
        assert fault(source, f"Revenue was £{rounded + Decimal('0.2'):,}{word}.")


@given(st.integers(0, 10**12), st.sampled_from([",.", ".,", " ,", "'."]))
def test_digits_are_read_in_each_countrys_marks(cents, marks):
    written = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert parse_prose_digits(written, marks[1]) * 100 == cents


PIECES = (
    "£ € $ % ( ) - – + , . : ; 1 0 2023 5,000 ٣ ² İ m bn p to from by up loss and two May FY \t \n"
)


@given(
    st.lists(st.sampled_from([*PIECES.split(" "), " ", " "]), max_size=30).map("".join) | st.text(),
    st.sampled_from(LANGUAGES),
)
def test_any_text_gets_a_verdict(text, language):
    assert Evidence([text], language).check(text).figures >= 0
    assert fault("Nothing here.", f"It cost £77m. {text}", language)


@pytest.mark.parametrize(
    ("language", "source", "faithful", "false"),
    [
        ("en", "Sales rose by 7%.", "Sales were 7% more than before.", "Sales were 7% less."),
        ("en", "Sales rose by 7%.", "Sales spiked 7%.", "Sales did not rise by 7%."),
        (
            "en",
            "The loss per share narrowed to 2p from 6p.",
            "The loss per share improved to 2p.",
            "The loss per share worsened to 2p.",
        ),
        (
            "en",
            "The UK division contributed £9.1m of revenue and Europe £5.4m.",
            "Europe contributed £5.4m.",
            "Europe contributed £9.1m.",
        ),
        ("en", "Sales fell by 7%.", "Sales plummeted 7%.", "Sales were 7% larger."),
        ("en", "Sales were SEK 9m.", "Sales were 9 million kronor.", "Sales were 9 million pesos."),
        (
            "en",
            "We propose a final dividend of 4p, making a total of 6p.",
            "The total dividend is 6p.",
            "The final dividend is 6p.",
        ),
        (
            "de",
            "Der Umsatz stieg um 7 %.",
            "Der Umsatz nahm um 7 % zu.",
            "Der Umsatz nahm um 7 % ab.",
        ),
        (
            "es",
            "Las ventas crecen un 6% hasta 90 millones. El EBITDA bajó un 3%, hasta 8 millones.",
            "Las ventas subieron un 6%, hasta 90 millones.",
            "Las ventas se desplomaron un 6%.",
        ),
        (
            "es",
            "El EBITDA bajó un 3%, hasta 8 millones de euros.",
            "El EBITDA cayó un 3% y se situó en 8 millones de euros.",
            "El EBITDA cayó en 8 millones de euros.",
        ),
    ],
)
def test_less_common_wording_is_read_too(language, source, faithful, false):
    assert fault(source, faithful, language) is None
    assert fault(source, false, language)
