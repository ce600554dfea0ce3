import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pragsum
from pragsum.documents.metadata import identify
from pragsum.documents.model import Block, Content, Fact
from pragsum.documents.reading import read_document
from pragsum.languages import known_languages
from tests.pragsum.documents.markup import PROSE

FILLER = [PROSE] * 15


def report(*texts, furniture=(), facts=()):
    return Content(tuple(Block("paragraph", text) for text in texts), facts, furniture)


@pytest.mark.parametrize(
    ("language", "cover", "company", "year"),
    [
        ("en", "Fenwold Mills plc Annual Report and Accounts 2022/23", "Fenwold Mills plc", 2023),
        ("en", "2021 Annual Report\nFenwold & Daughters, Inc.", "Fenwold & Daughters, Inc.", 2021),
        ("en", "Annual Report 2022 Bank of Fenwold Limited", "Bank of Fenwold Limited", 2022),
        ("en", "fenwold group plc\nFor the year ended 30 June 2019", "fenwold group plc", 2019),
        ("en", "De Fen Corporation plc\nAnnual Report 2020", "De Fen Corporation plc", 2020),
        ("en", "Annual Report 2018 | 750 Holdings plc", "750 Holdings plc", 2018),
        ("en", "Fennwald AG\nAnnual Report 2022", "Fennwald AG", 2022),
        ("de", "Geschäftsbericht 2022/23 der Fenn SE & Co. KGaA", "Fenn SE & Co. KGaA", 2023),
        ("de", "Fennwald AG\nGeschäftsjahr vom 1. Juni 2021 bis 31. Mai 2022", "Fennwald AG", 2022),
        ("fr", "Fours d'Orvaux S.A.\nEXERCICE CLOS LE 31.12.2020", "Fours d'Orvaux S.A.", 2020),
        ("it", "Molini Fenò S.p.A.\nBilancio al 31 dicembre 2021", "Molini Fenò S.p.A.", 2021),
        ("es", "Informe anual 2019 de Molinos Fenal, S.A.", "Molinos Fenal, S.A.", 2019),
        ("el", "ΜΥΛΟΙ ΦΕΝΑΛ Α.Ε.\nΧΡΗΣΗ ΠΟΥ ΕΛΗΞΕ ΤΗΝ 31η ΜΑΡΤΙΟΥ 2022", "ΜΥΛΟΙ ΦΕΝΑΛ Α.Ε.", 2022),
        ("nl", "Molens Fenwoud N.V.\nAnnual Report 2022", "Molens Fenwoud N.V.", 2022),
    ],
)  # fmt: skip
def test_the_cover_names_the_company_and_the_year(language, cover, company, year):
    assert identify(report(*cover.split("\n"), *FILLER), language)[:2] == (company, year)


def test_tagged_facts_come_first_and_the_year_is_that_of_the_periods_end():
    facts = (
        Fact("dei:EntityRegistrantName", "FENWOLD CORPORATION"),
        Fact("dei:DocumentFiscalYearFocus", "2023", None, "2023-02-01", "2024-01-31"),
        *(Fact("us-gaap:Revenues", n, "USD", "2023-02-01", "2024-01-31") for n in range(5)),
        *(Fact("us-gaap:Revenues", n, "USD", "2022-02-01", "2023-01-31") for n in range(7)),
        Fact("us-gaap:Dividends", 1, "USD", "2025-01-01", "2025-01-31"),
    )
    content = report("Other plc Annual Report 2020", "At Fenwold Corporation we saw.", facts=facts)
    assert identify(content, "en")[:2] == ("Fenwold Corporation", 2024)


def test_the_periods_end_beats_the_title_and_the_year_before():
    lines = ["Annual Report 2022", *FILLER]
    lines += ["For the 52 weeks ended 28 January 2023", "52 weeks ended 29 January 2022"] * 2
    assert identify(report(*lines), "en")[1] == 2023


def test_a_form_10k_declares_its_registrant():
    lines = [
        *FILLER,
        "Fenwold Bancshares",
        "(Exact name of registrant as specified in its charter)",
    ]
    assert identify(report(*lines), "en")[0] == "Fenwold Bancshares"


EXACT = "(Exact name of registrant as specified in its charter)"
AUDITED = "We have audited the consolidated balance sheets of {} and subsidiaries as of that day."


@pytest.mark.parametrize(
    ("cover", "company"),
    [
        (["FENWOLD BUY CO., INC.", EXACT], "Fenwold Buy Co., Inc."),
        (["FEN M ILLS I NTERNATIONAL", EXACT], "Fen Mills International"),
        (["FENWOLD, Inc .", EXACT], "FENWOLD, Inc."),
        (["For the transition period from to Commission File Number 001-0221", EXACT],
         "Fen-Wold Company"),
        (["Commission file number 1-3290", "4F COMPANY", "Corvid Stock Exchange, Inc. " * 9],
         "4F Company"),
        (["Commission\tExact Name of Registrant", "1-12690\tFENWOLD CORPORATION",
          "1-2384\tFEN GAS COMPANY", *["Fen Gas Company, Inc."] * 3], "Fenwold Corporation"),
        ([f"FENWOLD TANKERS LIMITED {EXACT} (Translation of name)"], "Fenwold Tankers Limited"),
    ],
)  # fmt: skip
def test_a_forms_cover_in_any_layout_gives_the_registrant_as_the_text_spells_it(cover, company):
    assert identify(report(*cover, *FILLER, AUDITED.format(company)), "en").company == company


def test_a_tagged_name_is_spelled_as_in_the_text():
    facts = (Fact("dei:EntityRegistrantName", "FEN WOLD CO"),)
    content = report(*FILLER, AUDITED.format("The Fen-Wold Company"), facts=facts)
    assert identify(content, "en").company == "Fen-Wold Company"


@pytest.mark.parametrize("company", ["IS Fenwold plc", "Fenwold IP plc", "Fenwold Holdings plc"])
def test_a_name_is_given_whole(company):
    lines = [company, *FILLER, f"Report to the members of {company}", "Fenwold Holdings"]
    assert identify(report(*lines, furniture=("IP plc",)), "en").company == company


def test_the_auditors_addressee_beats_advisers_and_subsidiaries():
    lines = [*FILLER, "Bankers", "Corvid Bank plc", "Northkiln Limited", "Northkiln Limited"]
    lines += ["Independent auditor's report to the members of Fenwold plc"]
    lines += ["We have audited the financial statements of Fenwold plc for the year."]
    assert identify(report(*lines), "en")[0] == "Fenwold plc"


def test_a_running_header_names_both_and_the_text_gives_the_spelling():
    content = report(*FILLER, "FenWold plc", furniture=("FENWOLD PLC ANNUAL REPORT 2017",))
    assert identify(content, "en")[:2] == ("FenWold plc", 2017)


@pytest.mark.parametrize(
    ("language", "sentence", "furniture", "company"),
    [
        ("es", "El beneficio de BFNV creció en el año.", ("BFNV EN 2016",), "BFNV"),
        ("it", "I ricavi del Gruppo Fenvaldo sono cresciuti.", (), "Gruppo Fenvaldo"),
        ("de", "Der Umsatz im Fennwald-Konzern ist gestiegen.", (), "Fennwald-Konzern"),
        ("en", "The outlook is good. Outlook for wages is not.", ("Outlook",), None),
    ],
)
def test_a_name_without_a_legal_form_must_be_in_constant_use(
    language, sentence, furniture, company
):
    content = report(*[f"{PROSE} {sentence}"] * 6, furniture=furniture)
    assert identify(content, language)[0] == company


def test_a_registrants_name_may_take_two_lines():
    content = report("Fenwold Tools and Machines", "Holdings, Inc.", EXACT, *FILLER)
    assert identify(content, "en").company == "Fenwold Tools and Machines Holdings, Inc."


def test_the_stock_exchange_is_never_the_registrant():
    content = report("FORM 10-K", EXACT, "Common Stock", "New York Stock Exchange, Inc.", *FILLER)
    assert "Exchange" not in (identify(content, "en").company or "")


def test_a_passing_mention_is_not_guessed_from():
    content = report(*FILLER, f"{PROSE} In 1998 we first sold boards to Corvid Homes plc.")
    assert identify(content, "en")[:2] == (None, None)


WORDS = [
    "plc", "S.A.", "Α.Ε.", "of", "&", "The", "(", ")", ",", "Fenwold", "2023", "2022/23", "750",
    "d'Or", "Group", "Gruppo", "«", "|", ".",
]  # fmt: skip
PHRASES = st.sampled_from([*WORDS, "members of", "year ended", "Annual Report", "(Exact name of"])


@given(
    st.lists(st.lists(PHRASES | st.text(min_size=1, max_size=4), max_size=12).map(" ".join)),
    st.sampled_from([None, *known_languages()]),
)
def test_any_text_gives_a_name_on_one_line_and_a_likely_year_or_nothing(texts, language):
    company, year = identify(report(*texts, furniture=tuple(texts[:2])), language)[:2]
    assert company is None or (company == company.strip() and len(company.splitlines()) == 1)
    assert year is None or 1950 <= year <= 2100


SAMPLES = sorted((Path(pragsum.__file__).parent / "sample" / "reports").rglob("*.txt"))


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_each_sample_report_is_identified_as_its_cover_says(path):
    document = read_document(path)
    assert document.company in path.read_text("utf-8").splitlines()[:3]
    assert document.fiscal_year == int(path.stem[-4:])


def test_published_filings_are_identified(shared_data):
    expected = json.loads((shared_data / "reports" / "expected.json").read_text("utf-8"))
    for path in (shared_data / "reports").glob("*.html"):
        document = read_document(path)
        assert expected[path.name].get("company", "") in (document.company or "")
        assert document.fiscal_year == expected[path.name]["fiscal_year"]
