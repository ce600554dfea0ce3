"""Fictional accounts in the forms that each country's rules prescribe."""

import pytest

from tests.pragsum.figures.reports import read, values

ACCOUNTS = {
    "de": """
        Konzernbilanz zum 31. Dezember 2024
        Aktiva | 31.12.2024 | 31.12.2023
        TEUR | TEUR
        A. Anlagevermögen
        I. Sachanlagen | 21.400 | 19.850
        II. Finanzanlagen | 6.100 | 6.100
        27.500 | 25.950
        B. Umlaufvermögen
        I. Forderungen aus Lieferungen und Leistungen | 9.320 | 8.010
        II. Kassenbestand, Guthaben bei Kreditinstituten | 4.215 | 2.940
        13.535 | 10.950
        41.035 | 36.900
        Passiva | 31.12.2024 | 31.12.2023
        A. Eigenkapital
        I. Gezeichnetes Kapital | 1.200 | 1.200
        II. Gewinnrücklagen | 24.492 | 19.800
        25.692 | 21.000
        B. Verbindlichkeiten
        1. Verbindlichkeiten gegenüber Kreditinstituten | 7.200 | 8.420
        2. Verbindlichkeiten aus Lieferungen und Leistungen | 8.143 | 7.480
        15.343 | 15.900
        41.035 | 36.900
        ---
        Konzern-Gewinn- und Verlustrechnung
        in TEUR | Anhang | 2024 | 2023
        1. Umsatzerlöse | (1) | 48.310 | 41.020
        2. Sonstige betriebliche Erträge | 510 | 330
        3. Materialaufwand | 30.110 | 27.900
        4. Personalaufwand | (2) | 12.050 | 11.600
        5. Betriebsergebnis | 6.660 | 1.850
        6. Zinsen und ähnliche Aufwendungen | 510 | 430
        7. Ergebnis vor Steuern | 6.150 | 1.420
        8. Steuern vom Einkommen und vom Ertrag | 1.458 | 280
        9. Konzernjahresüberschuss | 4.692 | 1.140
        ---
        Konzern-Kapitalflussrechnung
        in TEUR | 2024 | 2023
        Periodenergebnis | 4.692 | 1.140
        +/- Abschreibungen | 1.403 | 380
        = Cashflow aus der laufenden Geschäftstätigkeit | 6.095 | 1.520
        + Einzahlungen aus Abgängen des Sachanlagevermögens | 110 | 45
        - Auszahlungen für Investitionen in das Sachanlagevermögen | -3.710 | -2.200
        = Cashflow aus der Investitionstätigkeit | -3.600 | -2.155
        - Auszahlungen aus der Tilgung von Krediten | -1.220 | 1.600
        = Cashflow aus der Finanzierungstätigkeit | -1.220 | 1.600
        Zahlungswirksame Veränderung des Finanzmittelfonds | 1.275 | 965
        Finanzmittelfonds am Anfang der Periode | 2.940 | 1.975
        Finanzmittelfonds am Ende der Periode | 4.215 | 2.940
    """,
    "fr": """
        Compte de résultat consolidé
        (en milliers d’euros) | Notes | 2024 | 2023
        Chiffre d’affaires | 4.1 | 48 310 | 41 020
        Achats consommés | (29 600) | (27 570)
        Charges de personnel | 5 | (11 750) | (11 500)
        Résultat opérationnel courant | 6 960 | 1 950
        Autres produits et charges opérationnels | (300) | (100)
        Résultat opérationnel | 6 660 | 1 850
        Coût de l’endettement financier net | (510) | (430)
        Résultat avant impôt | 6 150 | 1 420
        Charge d’impôt | 8 | (1 458) | (280)
        Résultat net de l’ensemble consolidé | 4 692 | 1 140
        ---
        État consolidé de la situation financière
        ACTIF (en milliers d’euros) | Notes | 31/12/2024 | 31/12/2023
        Immobilisations corporelles | 6 | 21 400 | 19 850
        Écarts d’acquisition | 6 100 | 6 100
        Actifs non courants | 27 500 | 25 950
        Clients et comptes rattachés | 9 320 | 8 010
        Trésorerie et équivalents de trésorerie | 7 | 4 215 | 2 940
        Actifs courants | 13 535 | 10 950
        TOTAL ACTIF | 41 035 | 36 900
        PASSIF (en milliers d’euros) | Notes | 31/12/2024 | 31/12/2023
        Capital | 1 200 | 1 200
        Réserves et résultat | 24 392 | 19 720
        Capitaux propres part du Groupe | 25 592 | 20 920
        Intérêts minoritaires | 100 | 80
        Total des capitaux propres | 25 692 | 21 000
        Emprunts et dettes financières à long terme | 9 | 6 000 | 6 920
        Emprunts et concours bancaires | 9 | 1 200 | 1 500
        Dettes de location | 400 | 380
        Fournisseurs | 7 743 | 7 100
        TOTAL PASSIF | 41 035 | 36 900
        ---
        Tableau des flux de trésorerie consolidés
        (en milliers d’euros) | 2024 | 2023
        Résultat net consolidé | 4 692 | 1 140
        Dotations aux amortissements | 2 050 | 1 990
        Capacité d’autofinancement | 6 742 | 3 130
        Variation du besoin en fonds de roulement lié à l’activité | (647) | (1 610)
        Flux net de trésorerie généré par l’activité (A) | 6 095 | 1 520
        Acquisitions d’immobilisations corporelles et incorporelles | (3 710) | (2 200)
        Cessions d’immobilisations corporelles | 110 | 45
        Flux net de trésorerie lié aux opérations d’investissement (B) | (3 600) | (2 155)
        Variation des emprunts | (1 220) | 1 600
        Flux net de trésorerie lié aux opérations de financement (C) | (1 220) | 1 600
        Variation de trésorerie (A+B+C) | 1 275 | 965
        Trésorerie d’ouverture | 2 940 | 1 975
        Trésorerie de clôture | 4 215 | 2 940
    """,
    "es": """
        Balance consolidado al 31 de diciembre de 2024
        (Miles de euros)
        ACTIVO | Notas | 2024 | 2023
        A) ACTIVO NO CORRIENTE | 27.500 | 25.950
        I. Inmovilizado intangible | 5 | 6.100 | 6.100
        II. Inmovilizado material | 6 | 21.400 | 19.850
        1. Terrenos y construcciones | 15.000 | 14.300
        2. Instalaciones técnicas | 6.400 | 5.550
        B) ACTIVO CORRIENTE | 13.535 | 10.950
        III. Deudores comerciales | 9.320 | 8.010
        VII. Efectivo y otros activos líquidos equivalentes | 4.215 | 2.940
        1. Tesorería | 4.000 | 2.700
        2. Otros activos líquidos equivalentes | 215 | 240
        TOTAL ACTIVO (A+B) | 41.035 | 36.900
        ---
        PATRIMONIO NETO Y PASIVO | Notas | 2024 | 2023
        A) PATRIMONIO NETO | 25.692 | 21.000
        I. Capital | 1.200 | 1.200
        III. Reservas | 24.492 | 19.800
        B) PASIVO NO CORRIENTE | 6.400 | 7.300
        II. Deudas a largo plazo | 6.400 | 7.300
        2. Deudas con entidades de crédito | 6.000 | 6.920
        3. Acreedores por arrendamiento financiero | 400 | 380
        C) PASIVO CORRIENTE | 8.943 | 8.600
        2. Deudas con entidades de crédito | 1.200 | 1.500
        V. Acreedores comerciales | 7.743 | 7.100
        TOTAL PATRIMONIO NETO Y PASIVO | 41.035 | 36.900
        ---
        Cuenta de pérdidas y ganancias consolidada
        (Miles de euros) | Notas | 2024 | 2023
        1. Importe neto de la cifra de negocios | 20 | 48.310 | 41.020
        a) Ventas | 40.000 | 35.000
        b) Prestaciones de servicios | 8.310 | 6.020
        4. Aprovisionamientos | (29.600) | (27.570)
        6. Gastos de personal | (12.050) | (11.600)
        a) Sueldos y salarios | (9.000) | (8.800)
        b) Cargas sociales | (3.050) | (2.800)
        A.1) RESULTADO DE EXPLOTACIÓN | 6.660 | 1.850
        13. Gastos financieros | (510) | (430)
        A.2) RESULTADO FINANCIERO | (510) | (430)
        A.3) RESULTADO ANTES DE IMPUESTOS | 6.150 | 1.420
        17. Impuestos sobre beneficios | (1.458) | (280)
        A.5) RESULTADO DEL EJERCICIO | 4.692 | 1.140
        ---
        Estado de flujos de efectivo consolidado
        (Miles de euros) | 2024 | 2023
        A) FLUJOS DE EFECTIVO DE LAS ACTIVIDADES DE EXPLOTACIÓN | 6.095 | 1.520
        1. Resultado del ejercicio antes de impuestos | 6.150 | 1.420
        2. Ajustes del resultado | (55) | 100
        B) FLUJOS DE EFECTIVO DE LAS ACTIVIDADES DE INVERSIÓN | (3.600) | (2.155)
        6. Pagos por inversiones | (3.910) | (2.300)
        b) Inmovilizado intangible | (200) | (100)
        c) Inmovilizado material | (3.710) | (2.200)
        7. Cobros por desinversiones | 310 | 145
        c) Inmovilizado material | 310 | 145
        C) FLUJOS DE EFECTIVO DE LAS ACTIVIDADES DE FINANCIACIÓN | (1.220) | 1.600
        E) AUMENTO/DISMINUCIÓN NETA DEL EFECTIVO | 1.275 | 965
        Efectivo o equivalentes al comienzo del ejercicio | 2.940 | 1.975
        Efectivo o equivalentes al final del ejercicio | 4.215 | 2.940
    """,
    "it": """
        Stato patrimoniale consolidato
        (migliaia di euro) | 31/12/2024 | 31/12/2023
        Attivo
        B) Immobilizzazioni
        Totale immobilizzazioni materiali | 21.400 | 19.850
        Totale immobilizzazioni immateriali | 6.100 | 6.100
        Totale immobilizzazioni (B) | 27.500 | 25.950
        C) Attivo circolante
        Crediti verso clienti | 9.320 | 8.010
        IV - Disponibilità liquide
        1) depositi bancari e postali | 4.200 | 2.900
        3) danaro e valori in cassa | 15 | 40
        Totale disponibilità liquide | 4.215 | 2.940
        Totale attivo circolante (C) | 13.535 | 10.950
        Totale attivo | 41.035 | 36.900
        Passivo
        A) Patrimonio netto
        I - Capitale | 1.200 | 1.200
        VI - Altre riserve | 24.492 | 19.800
        Totale patrimonio netto | 25.692 | 21.000
        D) Debiti
        4) debiti verso banche
        esigibili entro l’esercizio successivo | 1.200 | 1.500
        esigibili oltre l’esercizio successivo | 6.000 | 6.920
        Totale debiti verso banche | 7.200 | 8.420
        7) debiti verso fornitori | 8.143 | 7.480
        Totale debiti | 15.343 | 15.900
        Totale passivo | 41.035 | 36.900
        ---
        Conto economico consolidato
        (migliaia di euro) | 31/12/2024 | 31/12/2023
        A) Valore della produzione
        1) ricavi delle vendite e delle prestazioni | 48.310 | 41.020
        5) altri ricavi e proventi | 510 | 330
        Totale valore della produzione | 48.820 | 41.350
        B) Costi della produzione
        6) per materie prime | 30.110 | 27.900
        di cui con parti correlate | 1.020 | 950
        9) per il personale | 12.050 | 11.600
        Totale costi della produzione | 42.160 | 39.500
        Differenza tra valore e costi della produzione (A - B) | 6.660 | 1.850
        Totale proventi e oneri finanziari | (510) | (430)
        Risultato prima delle imposte (A - B + - C + - D) | 6.150 | 1.420
        Totale delle imposte sul reddito dell’esercizio | 1.458 | 280
        21) Utile (perdita) dell’esercizio | 4.692 | 1.140
        ---
        Rendiconto finanziario consolidato
        (migliaia di euro) | 31/12/2024 | 31/12/2023
        A) Flussi finanziari derivanti dall’attività operativa (metodo indiretto)
        Utile (perdita) dell’esercizio | 4.692 | 1.140
        Ammortamenti delle immobilizzazioni | 1.403 | 380
        Flusso finanziario dell’attività operativa (A) | 6.095 | 1.520
        B) Flussi finanziari derivanti dall’attività d’investimento
        Immobilizzazioni materiali
        (Investimenti) | (3.710) | (2.200)
        Disinvestimenti | 310 | 145
        Immobilizzazioni immateriali
        (Investimenti) | (200) | (100)
        Flusso finanziario dell’attività di investimento (B) | (3.600) | (2.155)
        Flusso finanziario dell’attività di finanziamento (C) | (1.220) | 1.600
        Incremento (decremento) delle disponibilità liquide (A ± B ± C) | 1.275 | 965
        Totale disponibilità liquide a inizio esercizio | 2.940 | 1.975
        Totale disponibilità liquide a fine esercizio | 4.215 | 2.940
    """,
    "el": """
        Κατάσταση Χρηματοοικονομικής Θέσης
        Ποσά σε χιλ. € | Σημ. | 31.12.2024 | 31.12.2023
        ΕΝΕΡΓΗΤΙΚΟ
        Ενσώματα πάγια | 5 | 27.500 | 25.950
        Εμπορικές απαιτήσεις | 9.320 | 8.010
        Ταμειακά διαθέσιμα και ισοδύναμα | 4.215 | 2.940
        Σύνολο ενεργητικού | 41.035 | 36.900
        ΙΔΙΑ ΚΕΦΑΛΑΙΑ
        Μετοχικό κεφάλαιο | 1.200 | 1.200
        Αποτελέσματα εις νέον | 24.492 | 19.800
        Σύνολο ιδίων κεφαλαίων | 25.692 | 21.000
        ΥΠΟΧΡΕΩΣΕΙΣ
        Μακροπρόθεσμα δάνεια | 6.000 | 6.920
        Βραχυπρόθεσμες δανειακές υποχρεώσεις | 1.200 | 1.500
        Προμηθευτές και λοιπές υποχρεώσεις | 8.143 | 7.480
        Σύνολο υποχρεώσεων | 15.343 | 15.900
        ---
        Κατάσταση Αποτελεσμάτων
        Ποσά σε χιλ. € | Σημ. | 1.1-31.12.2024 | 1.1-31.12.2023
        Κύκλος εργασιών | 48.310 | 41.020
        Κόστος πωλήσεων | (41.650) | (39.170)
        Λειτουργικά κέρδη | 6.660 | 1.850
        Χρηματοοικονομικά έξοδα | (510) | (430)
        Κέρδη προ φόρων | 6.150 | 1.420
        Φόρος εισοδήματος | (1.458) | (280)
        Καθαρά κέρδη χρήσης | 4.692 | 1.140
        ---
        Κατάσταση Ταμειακών Ροών
        Ποσά σε χιλ. € | 1.1-31.12.2024 | 1.1-31.12.2023
        Λειτουργικές δραστηριότητες
        Κέρδη προ φόρων | 6.150 | 1.420
        Καταβεβλημένοι φόροι | (55) | 100
        Σύνολο εισροών / (εκροών) από λειτουργικές δραστηριότητες (α) | 6.095 | 1.520
        Επενδυτικές δραστηριότητες
        Αγορά ενσώματων και άυλων παγίων περιουσιακών στοιχείων | (3.710) | (2.200)
        Εισπράξεις από πωλήσεις ενσώματων παγίων | 110 | 45
        Σύνολο εισροών / (εκροών) από επενδυτικές δραστηριότητες (β) | (3.600) | (2.155)
        Σύνολο εισροών / (εκροών) από χρηματοδοτικές δραστηριότητες (γ) | (1.220) | 1.600
        Καθαρή αύξηση στα ταμειακά διαθέσιμα | 1.275 | 965
        Ταμειακά διαθέσιμα και ισοδύναμα έναρξης χρήσης | 2.940 | 1.975
        Ταμειακά διαθέσιμα και ισοδύναμα λήξης χρήσης | 4.215 | 2.940
    """,
}
THOUSANDS = {
    "revenue": 48_310, "operating_profit": 6_660, "pretax_profit": 6_150, "net_profit": 4_692,
    "operating_cash_flow": 6_095, "capex": 3_710, "cash": 4_215, "debt": 7_200,
    "total_assets": 41_035, "equity": 25_692,
}  # fmt: skip


@pytest.mark.parametrize("gap", ["\t", " "])
@pytest.mark.parametrize("language", ACCOUNTS)
def test_the_same_accounts_give_the_same_figures_in_each_countrys_form(language, gap):
    expected = {name: 1000 * amount for name, amount in THOUSANDS.items()}
    assert values(ACCOUNTS[language], language, gap=gap, fiscal_year=2024) == expected


@pytest.mark.parametrize("language", ACCOUNTS)
def test_the_balance_sheet_is_dated_and_all_its_lines_are_proved(language):
    sheet = read(ACCOUNTS[language], language).statements["balance_sheet"]
    assert [period.end for period in sheet.periods] == ["2024-12-31", "2023-12-31"]
    assert [line.label for line in sheet.lines if not all(line.proved)] == []
