from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.metadata import identify
from pragsum.documents.metadata.dates import printed_dates
from pragsum.documents.model import Block, Content, Fact
from pragsum.languages import known_languages, language_data
from pragsum.text.folding import fold
from tests.pragsum.documents.markup import PROSE


def identity(text, language="en", facts=()):
    blocks = tuple(Block("paragraph", line) for line in text.split("\n"))
    return identify(Content(blocks, facts), language)


@given(st.dates(date(1990, 1, 1), date(2090, 1, 1)), st.sampled_from(known_languages()))
def test_a_date_is_read_in_each_usual_form(day, language):
    month = language_data(language, "metadata")["months"].split()[day.month - 1].split("/")[0]
    for printed in (
        f"{day.day} {month} {day.year}", f"{day.day}. {month.upper()} {day.year}",
        f"{day.day} de {month} de {day.year}", f"{day:%B} {day.day}, {day.year}",
        f"{day.day}th {day:%b} {day.year}", f"{day:%d.%m.%Y}", f"{day:%d/%m/%Y}", day.isoformat(),
    ):  # fmt: skip
        [found] = printed_dates(fold(f"on {printed}, then"), language)
        assert found.in_year(found.year) == day


@pytest.mark.parametrize(
    ("language", "text", "end"),
    [
        ("en", "For the fiscal year ended September 28, 2024", "2024-09-28"),
        ("en", "Years ended December 31, 2021, 2022 and 2023", "2023-12-31"),
        ("en", "Results for the 53 weeks ended 3rd February 2024", "2024-02-03"),
        ("en", "Accounts for the period from 1 April 2023 to 31 March 2024", "2024-03-31"),
        ("en", "Annual Report\nfor the financial year ending 30 June 2024", "2024-06-30"),
        ("en", "Annual Report\nYear end: 30 June 2024", "2024-06-30"),
        ("en", "Annual Report\n1 July 2023 – 30 June 2024", "2024-06-30"),
        ("de", "Geschäftsjahr vom 1. Oktober 2022 bis zum 30. September 2023", "2023-09-30"),
        ("de", "für das Geschäftsjahr vom 1.1. bis 31.12.2023", "2023-12-31"),
        ("de", "Geschäftsbericht 2023\nStand 31.12.2023\nKasse am 31. Dez. 2023", "2023-12-31"),
        ("fr", "Comptes de l’exercice clos le 30 juin 2024", "2024-06-30"),
        ("it", "Bilancio consolidato al 30 giugno 2024", "2024-06-30"),
        ("es", "Ejercicio anual terminado el 30 de junio de 2024", "2024-06-30"),
        ("el", "Καταστάσεις χρήσεως\n1.7.2023 - 30.6.2024", "2024-06-30"),
        ("el", "ΓΙΑ ΤΗ ΧΡΗΣΗ ΑΠΟ 1η ΙΟΥΛΙΟΥ 2023 ΕΩΣ 30η ΙΟΥΝΙΟΥ 2024", "2024-06-30"),
    ],
)
def test_the_periods_end_is_read_from_print(language, text, end):
    assert identity(text, language)[1:] == (int(end[:4]), end, True)


@pytest.mark.parametrize(("day", "year"), [(1, 2022), (7, 2022), (8, 2023), (28, 2023)])
def test_a_year_that_ends_in_januarys_first_week_is_the_year_before(day, year):
    assert identity(f"For the fiscal year ended January {day}, 2023").fiscal_year == year
    facts = (Fact("us-gaap:Revenues", 5.0, "USD", f"2022-01-{day:02}", f"2023-01-{day:02}"),)
    assert identity("Revenue", facts=facts)[1:3] == (year, f"2023-01-{day:02}")


def test_a_target_for_a_later_year_is_not_the_period():
    lines = [*[PROSE] * 15, *["In the year ended 31 March 2022 we grew."] * 3]
    lines += ["Awards vest on profit for the year to 31 March 2025."] * 2
    assert identity("\n".join(lines)).period_end == "2022-03-31"


@pytest.mark.parametrize(
    ("form", "days", "is_annual"),
    [("10-K", 364, True), ("10-K/A", 365, True), ("20-F", 120, True), ("10-KT", 183, False),
     ("10-Q", 90, False), (None, 365, True), (None, 181, False)],
)  # fmt: skip
def test_tags_say_whether_the_period_is_a_year(form, days, is_annual):
    end = date(2024, 12, 31)
    period = (end - timedelta(days)).isoformat(), end.isoformat()
    facts = [
        Fact("us-gaap:Revenues", 5.0, "USD", *period),
        Fact("us-gaap:Revenues", 4.0, "USD", "2023-01-01", "2023-12-31"),
        *([Fact("dei:DocumentType", form, None, *period)] if form else []),
    ]
    assert identity("Revenue", facts=tuple(facts))[2:] == ("2024-12-31", is_annual)


LAST_YEAR = "See the annual report for the year ended 31 December 2023, with revenue and profit."


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", f"Fenwold plc\nHalf-year financial report 2024\n{LAST_YEAR}"),
        ("en", f"Fenwold plc\nUnaudited results for the 26 weeks ended 30 June 2024\n{LAST_YEAR}"),
        ("en", f"FORM 10-Q\nFor the quarterly period ended June 30, 2024\n{LAST_YEAR}"),
        ("en", "FORM 10-K\nANNUAL REPORT PURSUANT TO SECTION 13\nFor the fiscal year ended\n"
               "TRANSITION REPORT PURSUANT TO SECTION 13\n"
               "For the transition period from January 1, 2024 to June 30, 2024\n"
               f"Six months ended June 30, 2024\n{LAST_YEAR}"),
        ("en", "Half-Year Financial Report\n30 June 2024\nRead it with the annual report for the "
               "year ended 31 December 2023.\nSales rose in the half-year ended 30 June 2024."),
        ("en", "Fenwold plc\nFinancial statements\n1 January - 30 June 2024\nSales and profit"),
        ("en", "Financial statements for the six month period ending 30 June 2024\nProfit"),
        ("de", "Fennwald AG\nHalbjahresfinanzbericht zum 30. Juni 2024\nUmsatz und Ergebnis"),
        ("de", "Fennwald AG\nBericht für den Zeitraum vom 1. Januar bis 30. Juni 2024"),
        ("fr", "Rapport financier semestriel au 30 juin 2024\nChiffre d’affaires et résultat"),
        ("it", "Relazione finanziaria semestrale al 30 giugno 2024\nRicavi e utile"),
        ("es", "Estados financieros intermedios\nPeriodo de seis meses terminado el 30 de junio de "
               "2024\nIngresos y resultado"),
        ("el", "ΕΞΑΜΗΝΙΑΙΑ ΟΙΚΟΝΟΜΙΚΗ ΕΚΘΕΣΗ\nΠερίοδο από 1 Ιανουαρίου έως 30 Ιουνίου 2024"),
    ],
)  # fmt: skip
def test_a_report_on_part_of_a_year_is_not_annual(language, text):
    found = identity(text, language)
    assert (found.fiscal_year, found.is_annual) == (2024, False)
    assert found.period_end in ("2024-06-30", None)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Fenwold Ltd\nINVOICE\nInvoice number 12\nBill to Corvid plc\nSales tax 20.00"),
        ("en", "LOAN AGREEMENT\nThis agreement binds the parties. The borrower shall pay no "
               "dividend to a shareholder, and shall give its balance sheet each financial year."),
        ("en", "Ada Fenwold\nWork experience\nRaised revenue and profit as chief executive.\n"
               "Education\nAccounting"),
        ("en", "Press release\nFenwold today announced a mill that will add to sales and profit."),
        ("en", "Minutes of the annual general meeting\nPresent: the chairman and a quorum of "
               "shareholders.\nIt was resolved to receive the annual report and pay a dividend."),
        ("en", "Invoice\nFenwold Ltd\nDesign of Annual Report 2023 4,000.00\nTotal 4,000.00"),
        ("en", "Third Quarter 2024 Shareholder Letter\nRevenue and profit rose on last year."),
        ("en", "Fenwold plc\nH1 2024\nRevenue and profit rose, and the board pays a dividend."),
        ("en", "Q3 Trading Statement\nRevenue rose, and the board expects a profit for the year."),
        ("es", "Informe de resultados enero-septiembre 2024\nIngresos y beneficio del ejercicio"),
        ("de", "Bericht Januar bis September 2024\nUmsatz und Ergebnis des Konzerns"),
        ("en", "Beat the eggs, fold in the flour, and bake for an hour. " * 8),
        ("de", "Fennwald GmbH\nRechnung Nr. 12\nRechnungsdatum: 3. Mai 2024\nUmsatzsteuer 19 %"),
        ("fr", "Communiqué de presse\nLe président annonce aujourd’hui des ventes en hausse."),
        ("it", "Verbale del consiglio\nSono presenti il presidente e gli azionisti."),
        ("es", "Contrato de suministro\nEl presente contrato rige las ventas de cada ejercicio."),
        ("el", "ΒΙΟΓΡΑΦΙΚΟ ΣΗΜΕΙΩΜΑ\nΕπαγγελματική εμπειρία\nΠρόεδρος, με κέρδη και πωλήσεις."),
    ],
)  # fmt: skip
def test_what_is_no_report_is_not_annual(language, text):
    assert not identity(text, language).is_annual


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Annual Report 2024\nFor the year ended 31 December 2024\nOur interim results for "
               "the six months ended 30 June 2024 were weak, but the three months ended 31 "
               "December 2024 were good."),
        ("en", "Annual Report 2024\nYear ended 31 December 2024\nInterim results 4 August"),
        ("en", "Contents\nQuarterly results\t4\nAnnual Report 2024\nSales and profit rose."),
        ("en", "Dear shareholders\nAfter a weak first half, sales rose and we made a profit."),
        ("de", "Lagebericht\nDer Umsatz stieg im zweiten Halbjahr, das Ergebnis ebenso."),
        ("nl", "De omzet steeg dit jaar, en de winst ook. " * 8),
    ],
)  # fmt: skip
def test_an_annual_report_or_an_extract_of_one_is_annual(language, text):
    assert identity(text, language).is_annual


@pytest.mark.parametrize("language", known_languages())
def test_each_language_has_the_keys_of_english_and_twelve_months(language):
    english, own = (language_data(code, "metadata") for code in ("en", language))
    assert own.keys() == english.keys()
    assert all(own[table].keys() == english[table].keys() for table in ("period", "genre"))
    assert len(own["months"].split()) == 12
