import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.details import Detail, find_details
from pragsum.languages import known_languages, language_data
from tests.pragsum.documents.fiction import report
from tests.pragsum.documents.markup import PROSE


def detail(name, text, language="en"):
    about = {"company": "Tolland plc", "fiscal_year": 2024, "period_end": "2024-06-30"}
    found = find_details(report(text, language, **about))[name]
    return found and found.value


@pytest.mark.parametrize(
    ("language", "text", "auditor"),
    [
        ("en", "Ada Finch (Senior Statutory Auditor)\nfor and on behalf of Hale & Orme LLP\n"
               "Chartered Accountants", "Hale & Orme LLP"),
        ("en", "for and on behalf of Orme Pollard\nChartered Accountants", "Orme Pollard"),
        ("en", "/s/ Orme & Company, P.C.\nWe have served as the auditor since 2012.",
         "Orme & Company, P.C."),
        ("en", "Our auditor is EY.\nERNST & YOUNG LLP\nChartered Accountants", "Ernst & Young LLP"),
        ("en", "Orme Audit (WA) Pty Ltd\nChartered Accountants", "Orme Audit (WA) Pty Ltd"),
        ("de", "Köln, den 3. Mai\nOrme GmbH Wirtschaftsprüfungsgesellschaft",
         "Orme GmbH Wirtschaftsprüfungsgesellschaft"),
        ("fr", "Les commissaires aux comptes\nOrme & Associés", "Orme & Associés"),
        ("it", "Relazione della società di revisione\nOrme Revisioni S.r.l.",
         "Orme Revisioni S.r.l."),
        ("es", "Orme Auditores, S.L.\nInscrita en el R.O.A.C.", "Orme Auditores, S.L."),
        ("el", "Grant Thornton\nΟρκωτοί Ελεγκτές", "Grant Thornton"),
        ("en", "Statutory Auditor’s Report\nKEY AUDIT MATTERS", None),
        ("en", "Solicitors\nFinch & Wren LLP\nThe Audit Committee met the auditor twice.", None),
    ],
)  # fmt: skip
def test_the_auditor_is_the_firm_that_signs(language, text, auditor):
    assert detail("auditor", text, language) == auditor


def test_next_years_auditor_is_not_this_years():
    proposal = "A resolution will propose Finch & Wren LLP as auditor.\n" * 3
    signature = "For and on behalf of Hale & Orme LLP, Statutory Auditor\nChartered Accountants"
    assert (
        detail("auditor", f"{proposal}{'Tea is served. ' * 20}\n{signature}") == "Hale & Orme LLP"
    )


CAPTION = "The average number of employees during the year was:"


@pytest.mark.parametrize(
    ("language", "text", "employees"),
    [
        ("en", "At 30 June 2024 we had approximately 1,700 full-time employees.", 1700),
        ("en", "Tolland employs about 2.1 million people.", 2_100_000),
        ("en", "The Company has two employees.", 2),
        ("en", "The average number of persons employed was 69 (2023: 72).", 69),
        ("en", "We had 150, 120 and 83 employees as of June 30, 2022, 2023 and 2024.", 83),
        ("en", "We had 61 and 100 employees as of June 30, 2024 and 2023.", 61),
        ("en", f"{CAPTION}\n2024 | 2023\nMill | 6 | 6\nShop | 6 | 5\nOffice | 9 | 9\n21 | 20", 21),
        ("en", f"{CAPTION}\n2023 | 2024\nMills | 60 | 70\nShops | 5 | 6\nTotal | 65 | 76", 76),
        ("en", f"{CAPTION}\n’000 | ’000\nMills | 32 | 35\nShops | 42 | 44\n74 | 79", 74_000),
        ("en", f"{CAPTION}\nOffice | 3 | 3\nWages and salaries | 136 | 141", 3),
        ("en", "Home | Abroad | Total\nNumber of employees | 361 | 559 | 920", 920),
        ("de", "Der Konzern beschäftigte im Jahresdurchschnitt 1.412 Mitarbeiter.", 1412),
        ("de", "2024 | 2023\nMitarbeiter (31.12.) | 1.412 | 1.380", 1412),
        ("fr", "L’effectif moyen du Groupe s’élève à 1 412 personnes.", 1412),
        ("it", "Il numero medio dei dipendenti è pari a 1.412 unità.", 1412),
        ("es", "El número medio de personas empleadas en el ejercicio ha sido de 1.412.", 1412),
        ("el", "Ο Όμιλος απασχολούσε 1.412 άτομα.", 1412),
    ],
)  # fmt: skip
def test_the_headcount_is_read_from_a_sentence_or_a_table(language, text, employees):
    assert detail("employees", text, language) == employees


@pytest.mark.parametrize(
    "text",
    [
        "At 30 June 2022 we employed 300 people.",
        "Our kettle segment employed 300 people.",
        "Corvid is a brewer, and employs 9,000 people.",
        "We have 300 employees who belong to a union.",
        "Exercise price | 10p | 12p\nNumber of employees | 77 | 11",
        f"{CAPTION}\nMills | 60 | 70\nShops | 5 | 6",
        "We had 46,000 full-time and 18,000 part-time employees.",
    ],
)
def test_a_part_an_earlier_year_or_anothers_staff_is_no_headcount(text):
    assert detail("employees", text) is None


def test_the_groups_headcount_beats_the_parents_and_is_cited():
    text = "The Company had 12 employees.\n---\nThe Group employs 412 people. It makes kettles."
    found = find_details(report(text))["employees"]
    assert found == Detail(412, 2, "The Group employs 412 people.")


LINES = [CAPTION, "Total | 5 | –", "0 | 0", "1.2 | 3,400", "2024 | 2023", "KPMG", "auditor", "& Co"]


@given(st.lists(st.sampled_from(LINES) | st.text("12,. |–a", max_size=9), min_size=1))
def test_any_lines_give_a_positive_count_or_none(lines):
    count = detail("employees", "\n".join(["Tolland", *lines]))
    assert count is None or count > 0


@pytest.mark.parametrize("language", known_languages())
def test_each_language_has_the_keys_of_english(language):
    english, own = (language_data(code, "details") for code in ("en", language))
    assert {name: table.keys() for name, table in own.items()} == {
        name: table.keys() for name, table in english.items()
    }
    for patterns in own["employees"].values():
        assert re.compile("|".join(patterns))


def test_a_lone_mention_counts_only_in_the_letter():
    thanks = "I thank our 400 employees for a good year, in which we sold more kettles than ever."
    assert detail("employees", thanks) is None
    letter = f"Chairman's statement\nDear shareholders,\n{PROSE}\n{thanks}\n{PROSE}"
    assert detail("employees", letter) == 400
