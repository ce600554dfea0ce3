import pytest

from pragsum.details import find_identifiers
from pragsum.documents.model import Fact
from tests.pragsum.documents.fiction import report

LEI = "2138000TOLLAND000"
VALID_LEI = next(
    lei
    for lei in (f"{LEI}0{check:02}" for check in range(100))
    if int("".join(str(int(each, 36)) for each in lei)) % 97 == 1
)


@pytest.mark.parametrize(
    ("language", "text", "identifiers"),
    [
        ("en", "Registered in England and Wales No. 01234567", {"registration_number": "1234567"}),
        ("en", f"Legal Entity Identifier (LEI): {VALID_LEI}", {"lei": VALID_LEI}),
        ("en", f"LEI: {VALID_LEI.replace('T', 'S')}", {}),
        ("en", "ABN 12 345 678 901", {"tax_number": "12345678901"}),
        ("de", "Amtsgericht Köln, HRB 12345", {"registration_number": "HRB12345"}),
        ("fr", "RCS Lyon 123 456 789", {"registration_number": "123456789"}),
        ("it", "Codice fiscale 01234567890", {"tax_number": "01234567890"}),
        ("es", "C.I.F. A-12345678", {"tax_number": "A12345678"}),
        ("el", "Αρ. Γ.Ε.ΜΗ.: 123456701000", {"registration_number": "123456701000"}),
    ],
)
def test_a_printed_number_is_given_in_one_form(language, text, identifiers):
    assert find_identifiers(report(text, language)) == identifiers


def test_a_forms_cover_and_its_tags_agree_on_the_first_registrant():
    cover = """Securities and Exchange Commission, Washington
        Commission file number | Exact name of registrant | Employer number
        1-12690 | Tolland Corporation | 04-1234567
        1-2384 | Tolland Gas Company | 94-7654321"""
    printed = {"sec_file_number": "1-12690", "tax_number": "041234567"}
    assert find_identifiers(report(cover)) == printed
    facts = (
        Fact("dei:EntityFileNumber", "001-12690"),
        Fact("dei:EntityCentralIndexKey", "0000321"),
    )
    assert find_identifiers(report(cover, facts=facts)) == printed | {"cik": "321"}


def test_a_list_of_subsidiaries_gives_no_number():
    text = (
        "Tea is served. " * 200 + "\nMills Ltd, company no. 111111\nShops Ltd, company no. 222222"
    )
    assert find_identifiers(report(text, company="Tolland plc")) == {}
