"""Short fictional reports, in which the parts that must stay out come before the letter."""

from pragsum.documents.model import Block, Document


def document_of(text, language="en"):
    """A block a line: "#" marks a heading, "•" a list item, a tab a table row, "---" a new page."""
    blocks, page = [], 1
    for line in filter(None, map(str.strip, text.splitlines())):
        if line == "---":
            page += 1
        elif line.startswith("#"):
            marks, _, title = line.partition(" ")
            blocks.append(Block("heading", title, page, level=len(marks)))
        else:
            kind = "list_item" if line[0] == "•" else "table_row" if "\t" in line else "paragraph"
            blocks.append(Block(kind, line, page))
    return Document(tuple(blocks), language, fiscal_year=2031)


RESULT = "Group revenue rose by 12% to £48.3m and profit before tax was £5.1m (2030: £4.2m)."
DIVIDEND = "The Board recommends a final dividend of 3.4p per share, making 5.0p for the year."
OUTLOOK = "Trading in 2032 has started well and the Board expects further growth in sales."
LETTER = f"""
# Chair's statement
Dear shareholders,
I am pleased to report on a year in which Tarnwick made more kettles than in any other since it was founded. {RESULT} Our new factory on the estuary opened in March, on time and within its budget.
Demand from hotels recovered through the summer, and we won back two chains that had left us. However, copper stayed dear, and we chose to absorb some of that cost to keep our oldest customers. The workshop that mends our kettles now pays its way.
We bought a small maker of whistles in the autumn. Its forty people have moved to our site, and their first joint product will reach the shops before the winter.
## Dividend
{DIVIDEND} It will be paid in July to those who hold shares at the end of May.
---
## Board
Maren Oyelaran joined us as a director in June, and brings long experience of selling abroad. I thank all my colleagues for their hard work and their good humor in a busy year.
## Outlook
{OUTLOOK} Our order book is longer than it was a year ago, and the new factory has room to spare.
Yours sincerely,
Ilse Varga, Chair
"""  # noqa: E501
AUDIT = """
# Independent auditor's report
We carried out our audit of Tarnwick plc under the standards that apply to it. Revenue of £48.3m grew by 12%, and we tested a sample of the invoices behind it. We found nothing to report.
"""  # noqa: E501
NOTES = """
# Notes to the financial statements
Tarnwick plc makes and sells kettles in Britain and Ireland. Stock is held at the lower of its cost and what it would fetch.
Revenue\t48,300\t43,100
Profit before tax\t5,100\t4,200
"""  # noqa: E501
ENGLISH = f"""
# Tarnwick plc annual report 2031
## Contents
Highlights 3
Chair's statement 4
Independent auditor's report 6
Notes to the financial statements 7
---
## Forward-looking statements
This report speaks of plans that may not come about, and revenue may fall by 50% or more.
---
# Highlights
• Order book up 20% to £19.0m
• Net cash of £6.2m (2030: £3.9m)
2029\t2030\t2031
38.0\t43.1\t48.3
---
{LETTER}
---
{AUDIT}
---
{NOTES}
"""

# For each language: an overseer's title and sentence; the letter's title, salutation, plain
# sentence, result, dividend, outlook and sign-off.
_PARTS = {
    "de": (
        "Bericht des Aufsichtsrats",
        "Der Aufsichtsrat hat den Umsatz von 48 Mio. Euro in {n} Sitzungen beraten und geprüft.",
        "Brief an die Aktionäre",
        "Sehr geehrte Aktionärinnen und Aktionäre,",
        "Im Werk {n} bauen wir seit {n} Monaten {n} neue Kessel für {n} treue Kunden.",
        "Unser Umsatz stieg um 12 Prozent, das Konzernergebnis auf 5,1 Millionen Euro.",
        "Wir schlagen eine Dividende von 0,50 Euro je Aktie vor.",
        "Für 2032 erwarten wir ein weiteres Wachstum.",
        "Mit freundlichen Grüßen",
    ),
    "fr": (
        "Rapport des commissaires aux comptes",
        "Notre audit a porté sur {n} filiales et sur des ventes de 48 millions d’euros.",
        "Message de la présidente",
        "Chers actionnaires,",
        "Dans l’atelier {n}, nous livrons depuis {n} mois {n} bouilloires à {n} clients fidèles.",
        "Le chiffre d’affaires progresse de 12 % et le résultat net atteint 5,1 millions d’euros.",
        "Nous proposerons un dividende de 0,50 euro par action.",
        "Pour 2032, nous prévoyons une nouvelle année de croissance.",
        "Bien cordialement,",
    ),
    "it": (
        "Relazione del Collegio Sindacale",
        "Il Collegio ha vigilato in {n} riunioni su ricavi per 48 milioni di euro.",
        "Lettera agli azionisti",
        "Cari azionisti,",
        "Nel reparto {n} produciamo da {n} mesi {n} bollitori per {n} clienti fedeli.",
        "I ricavi sono in crescita del 12% e l’utile netto è di 5,1 milioni di euro.",
        "Proponiamo un dividendo di 0,50 euro per azione.",
        "Per il 2032 prevediamo un’ulteriore crescita.",
        "Cordiali saluti",
    ),
    "es": (
        "Informe de auditoría",
        "Nuestra auditoría abarcó {n} filiales y ventas de 48 millones de euros.",
        "Carta de la presidenta",
        "Estimados accionistas:",
        "En el taller {n} fabricamos desde hace {n} meses {n} teteras para {n} clientes fieles.",
        "Las ventas crecieron un 12% y el beneficio neto fue de 5,1 millones de euros.",
        "Proponemos un dividendo de 0,50 euros por acción.",
        "En 2032 esperamos un nuevo aumento de las ventas.",
        "Atentamente,",
    ),
    "el": (
        "ΕΚΘΕΣΗ ΑΝΕΞΑΡΤΗΤΟΥ ΟΡΚΩΤΟΥ ΕΛΕΓΚΤΗ",
        "Ο έλεγχος κάλυψε {n} θυγατρικές και πωλήσεις 48 εκατ. ευρώ.",
        "ΜΗΝΥΜΑ ΤΟΥ ΠΡΟΕΔΡΟΥ",
        "Αγαπητοί μέτοχοι,",
        "Στη μονάδα {n} φτιάχνουμε εδώ και {n} μήνες {n} βραστήρες για {n} πιστούς πελάτες.",
        "Οι πωλήσεις αυξήθηκαν κατά 12% και τα καθαρά κέρδη ανήλθαν σε 5,1 εκατ. ευρώ.",
        "Προτείνουμε μέρισμα 0,50 ευρώ ανά μετοχή.",
        "Για το 2032 αναμένουμε νέα αύξηση των πωλήσεων.",
        "Με εκτίμηση,",
    ),
}
OTHER_LANGUAGES = tuple(_PARTS)


def report_in(language):
    """The overseer's report is on page 1, the letter on page 2. Also gives the essentials."""
    overseer, finding, title, salutation, plain, *essentials, sign_off = _PARTS[language]
    findings = "\n".join(finding.format(n=n) for n in range(2, 20))
    body = [" ".join(plain.format(n=n + k) for k in range(6)) for n in range(10, 40, 10)]
    letter = "\n".join(line for pair in zip(body, essentials, strict=True) for line in pair)
    text = f"# {overseer}\n{findings}\n---\n# {title}\n{salutation}\n{letter}\n{sign_off}"
    return document_of(text, language), essentials


def ten_k(discussion):
    risks = "\n".join(f"Storm {n} could close {n} of our plants for {n} weeks." for n in range(900))
    return document_of(f"""
        # UNITED STATES SECURITIES AND EXCHANGE COMMISSION
        Indicate by check mark whether the registrant is a shell company.
        ---
        ### Item 1. Business
        Halbrook Corporation designs and sells ladders to builders across North America.
        ---
        ### Item 1A. Risk Factors
        {risks}
        ---
        Item 7. Management’s Discussion and Analysis of Financial Condition
        {discussion}
        ---
        ### Item 8. Financial Statements and Supplementary Data
        Ladders in stock are carried at cost.
    """)


DISCUSSION = "\n".join(
    [
        "The following table shows our results for the last two years.",
        "Net income was $7.0 million in 2031, compared to $5.5 million in 2030.",
        *(
            f"Sales in region {n} increased {n}% to ${n}.5 million as {n} more dealers joined."
            for n in range(2, 24)
        ),
    ]
)
