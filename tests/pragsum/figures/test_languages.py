import re

import pytest

from pragsum.figures import FIGURES
from pragsum.languages import known_languages, language_data
from pragsum.text.patterns import Terms
from tests.pragsum.figures.reports import found

STATEMENTS = {
    "de": """
        Konzern-Gewinn- und Verlustrechnung
        in TEUR | Anhang | 2024 | 2023
        Umsatzerlöse | (1) | 128.472 | 96.426
        Materialaufwand | (2) | -80.000 | -70.000
        Personalaufwand | (3) | -38.472 | -28.426
        Ergebnis vor Ertragsteuern | 10.000 | -2.000
        Ertragsteuern | (7) | -3.050 | 450
        Konzernjahresüberschuss/-fehlbetrag | 6.950 | -1.550
        davon nicht beherrschende Anteile | 50 | 10
        Ergebnis je Aktie (in €)
        unverwässert | (9) | 1,38 | -0,31
        Vorstand und Aufsichtsrat schlagen eine Dividende von 0,45 Euro je Aktie vor.
    """,
    "fr": """
        Compte de résultat consolidé
        (en milliers d’euros) | Notes | 31/12/2024 | 31/12/2023
        Chiffre d’affaires | 4.1 | 128 472 | 96 426
        Achats consommés | (80 000) | (70 000)
        Charges de personnel | 5 | (38 472) | (28 426)
        Résultat avant impôt | 10 000 | (2 000)
        Impôts sur les bénéfices | 8 | (3 050) | 450
        Résultat net de l’ensemble consolidé | 9 | 6 950 | (1 550)
        Résultat net part du Groupe | 6 900 | (1 560)
        Résultat net par action (en euros) | 1,38 | (0,31)
        Il sera proposé à l’assemblée un dividende de 0,45 € par action.
    """,
    "it": """
        Conto economico consolidato
        (migliaia di euro) | Note | 2024 | 2023
        Ricavi delle vendite e delle prestazioni | 21 | 128.472 | 96.426
        Costi per materie prime | 22 | (80.000) | (70.000)
        Costi del personale | 23 | (38.472) | (28.426)
        Risultato prima delle imposte | 10.000 | (2.000)
        Imposte sul reddito | 27 | (3.050) | 450
        Utile (perdita) dell’esercizio | 6.950 | (1.550)
        Utile base per azione (euro) | 28 | 1,38 | (0,31)
        Il Consiglio propone un dividendo di Euro 0,45 per azione.
    """,
    "es": """
        Cuenta de pérdidas y ganancias consolidada
        (Miles de euros) | Nota | 2024 | 2023
        1. Importe neto de la cifra de negocios | 20 | 128.472 | 96.426
        4. Aprovisionamientos | (80.000) | (70.000)
        6. Gastos de personal | 21 | (38.472) | (28.426)
        A.3) RESULTADO ANTES DE IMPUESTOS | 10.000 | (2.000)
        Impuesto sobre beneficios | 18 | (3.050) | 450
        A.4) RESULTADO CONSOLIDADO DEL EJERCICIO (A.3 + 17) | 6.950 | (1.550)
        Beneficio por acción (en euros)
        Básico | 1,38 | (0,31)
        El dividendo total del ejercicio 2024 asciende a 0,45 euros por acción.
    """,
    "el": """
        ΚΑΤΑΣΤΑΣΗ ΑΠΟΤΕΛΕΣΜΑΤΩΝ
        Ο ΟΜΙΛΟΣ | Η ΕΤΑΙΡΕΙΑ
        Ποσά σε χιλ. € | Σημ. | 1.1-31.12.2024 | 1.1-31.12.2023 | 1.1-31.12.2024 | 1.1-31.12.2023
        Κύκλος εργασιών | 5 | 128.472 | 96.426 | 50.000 | 40.000
        Κόστος πωλήσεων | (80.000) | (70.000) | (30.000) | (25.000)
        Έξοδα διοίκησης | (38.472) | (28.426) | (15.000) | (12.000)
        Κέρδη/(ζημίες) προ φόρων | 10.000 | (2.000) | 5.000 | 3.000
        Φόρος εισοδήματος | 9 | (3.050) | 450 | (1.100) | (700)
        Καθαρά κέρδη/(ζημίες) μετά από φόρους | 6.950 | (1.550) | 3.900 | 2.300
        Βασικά κέρδη ανά μετοχή (σε €) | 1,3800 | (0,3100) | 0,7800 | 0,4600
        Το Διοικητικό Συμβούλιο προτείνει τη διανομή μερίσματος €0,45 ανά μετοχή.
    """,
}


@pytest.mark.parametrize("gap", ["\t", " "])
@pytest.mark.parametrize("language", STATEMENTS)
def test_one_statement_gives_the_same_figures_in_each_language(language, gap):
    assert found(STATEMENTS[language], language, gap=gap, fiscal_year=2024) == {
        "revenue": (128_472_000, 96_426_000, "EUR"),
        "net_profit": (6_950_000, -1_550_000, "EUR"),
        "eps": (1.38, -0.31, "EUR"),
        "dividend_per_share": (0.45, None, "EUR"),
    }


def test_the_bottom_line_of_a_german_statement_comes_after_other_taxes():
    text = """
        Gewinn- und Verlustrechnung
        Geschäftsjahr | Vorjahr
        EUR | EUR
        1. Umsatzerlöse | 4.210.300,55 | 3.900.100,10
        2. Materialaufwand | 3.000.000,00 | 2.900.000,00
        3. Personalaufwand | 1.300.000,00 | 900.000,00
        4. Ergebnis nach Steuern | -89.699,45 | 100.100,10
        5. Sonstige Steuern | 2.000,00 | 1.500,00
        6. Jahresfehlbetrag/-überschuss | -91.699,45 | 98.600,10
    """
    assert found(text, "de") == {
        "revenue": (4_210_300.55, 3_900_100.1, "EUR"),
        "net_profit": (-91_699.45, 98_600.1, "EUR"),
    }


def test_a_column_of_changes_is_neither_a_year_nor_a_note():
    text = """
        Konsolidierte Erfolgsrechnung
        in Mio. CHF | 2024 | 2023 | Veränderung in %
        Nettoumsatz | 60 | 50 | 20.0
        Personalaufwand | -44 | -40 | 10.0
        Gewinn vor Steuern | 16 | 10 | 60.0
        Ertragssteuern | -4 | -2 | 100.0
        Konzerngewinn | 12 | 8 | 50.0
    """
    assert found(text, "de") == {"revenue": (60e6, 50e6, "CHF"), "net_profit": (12e6, 8e6, "CHF")}


def test_sums_settle_digits_that_spaces_could_group_in_two_ways():
    text = STATEMENTS["fr"].replace("4.1 | 128 472 | 96 426", "4 | 128 472 | 196 426")
    text = text.replace("(70 000)", "(170 000)")
    assert found(text, "fr", gap=" ")["revenue"] == (128_472_000, 196_426_000, "EUR")


@pytest.mark.parametrize("language", known_languages())
def test_each_language_has_the_keys_of_english_and_patterns_that_compile(language):
    english, own = (language_data(code, "figures") for code in ("en", language))
    assert own.keys() == english.keys()
    assert own["figures"].keys() == FIGURES.keys() - {"eps"}
    needles = "".join(needle for some in own["needles"].values() for needle in some)
    assert b"?" not in needles.encode(language_data(language, "search")["encoding"], "replace")
    for table in own.keys() - {"decimal_mark"}:
        assert own[table].keys() == english[table].keys()
        terms = Terms(own[table], squeezed=table in ("header", "figures", "labels"))
        for key, value in own[table].items():
            if isinstance(value, list) and table != "needles":
                assert isinstance(terms[key], re.Pattern)


@pytest.mark.parametrize(
    ("language", "title", "sides", "labels"),
    [
        ("fr", "Compte de résultat consolidé", "Société | Groupe",
         ("Ventes", "Achats", "Résultat avant impôt", "Impôt", "Résultat net")),
        ("it", "Conto economico consolidato", "Capogruppo | Gruppo",
         ("Ricavi", "Costi", "Utile ante imposte", "Imposte", "Utile netto")),
        ("de", "Gewinn- und Verlustrechnung", "AG | Konzern",
         ("Umsatz", "Kosten", "Ergebnis vor Steuern", "Steuern", "Jahresüberschuss")),
    ],
)  # fmt: skip
def test_the_groups_columns_are_found_to_the_right_of_the_parents(language, title, sides, labels):
    amounts = (
        "500 | 400 | 900 | 800",
        "-300 | -250 | -600 | -560",
        "200 | 150 | 300 | 240",
        "-50 | -30 | -70 | -60",
        "150 | 120 | 230 | 180",
    )
    rows = map(" | ".join, zip(labels, amounts, strict=True))
    text = "\n".join([title, sides, "M€ | 2024 | 2023 | 2024 | 2023", *rows])
    assert found(text, language)["net_profit"] == (230e6, 180e6, "EUR")


def test_the_parents_statement_does_not_run_on_into_the_groups():
    parent = """
        Conto economico di Norvela
        (migliaia di euro) | Note | 2024 | 2023
        Ricavi delle vendite e delle prestazioni | 21 | 50.000 | 40.000
        Costi del personale | 23 | (45.000) | (37.000)
        Risultato prima delle imposte | 5.000 | 3.000
        Imposte sul reddito | 27 | (1.100) | (700)
        Utile (perdita) dell’esercizio | 3.900 | 2.300
    """
    assert found(parent + STATEMENTS["it"], "it") == found(STATEMENTS["it"], "it")


def test_a_currency_sign_straight_before_the_years_leaves_them_a_header():
    text = STATEMENTS["de"].replace("in TEUR | Anhang", "in T€")
    assert found(text, "de") == found(STATEMENTS["de"], "de")


def test_apostrophes_between_thousands_show_that_the_decimal_mark_is_a_point():
    text = re.sub(r"(?<=\d)\.(?=\d{3})", "’", STATEMENTS["de"])
    text = text.replace("1,38 | -0,31", "1.38 | -0.31")
    assert found(text, "de")["eps"] == (1.38, -0.31, "EUR")
