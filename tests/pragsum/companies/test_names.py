import pytest

from pragsum.companies.names import id_from_name, parse_name


@pytest.mark.parametrize(
    "spellings",
    [
        ("NIKE, Inc", "NIKE, Inc.", "Nike Incorporated"),
        ("The Tarn Company", "Tarn Co."),
        ("A.G.BRAE p.l.c.", "AG Brae Public Limited Company", "A. G. Brae PLC"),
        ("Hale & Orme Ltd", "Hale and Orme Limited"),
        ("Werke Süd Aktiengesellschaft", "WERKE SUD AG"),
        ("Κυμοθόη Α.Ε.", "ΚΥΜΟΘΟΗ Ανώνυμη Εταιρεία"),
    ],
)
def test_spellings_of_one_name(spellings):
    assert len(set(map(parse_name, spellings))) == 1


def test_like_names_stay_apart():
    names = ["Tarn plc", "Tarn Ltd", "Tarn Group plc", "Tarn Holdings plc", "Tarn Water plc"]
    assert len(set(map(parse_name, names))) == len(names)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("NIKE, Inc.", "nike"), ("The Tarn Water Company", "tarn-water"), ("Limited", "limited")],
)
def test_an_id_is_the_name_without_its_form(name, expected):
    assert id_from_name(name) == expected
