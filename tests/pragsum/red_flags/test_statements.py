import pytest

from pragsum.red_flags import red_flags
from tests.pragsum.documents.fiction import report

WEAKNESSES = [
    ("en", "Our internal control over financial reporting was not effective as of June 30, 2024."),
    ("en", "We have identified two material weaknesses, which have not yet been remediated."),
    ("de", "Zum Stichtag bestand eine wesentliche Schwäche im internen Kontrollsystem."),
    ("fr", "La direction a identifié une faiblesse significative du contrôle interne."),
    ("it", "È stata riscontrata una carenza significativa nel sistema di controllo interno."),
    ("es", "La dirección ha identificado una debilidad material en el control interno."),
    ("el", "Διαπιστώθηκε ουσιώδης αδυναμία στο σύστημα εσωτερικού ελέγχου."),
]
RESTATEMENTS = [
    ("en", "The accounts for the year ended 31 May 2023 have been restated to correct an error."),
    ("en", "An error in the count of kettles led us to make a prior year adjustment."),
    ("en", "We revised our 2023 statements to correct a misstatement of leases."),
    ("de", "Die Vorjahreszahlen wurden wegen eines Fehlers bei den Vorräten angepasst."),
    ("de", "Der Abschluss des Vorjahres wurde nach IAS 8.42 berichtigt."),
    ("de", "Ein Fehler in der Steuerberechnung wurde nach IAS 8 rückwirkend korrigiert."),
    ("fr", "Les comptes 2023 ont été retraités pour corriger une erreur sur les stocks."),
    ("it", "I dati comparativi sono stati riesposti per correggere un errore nelle rimanenze."),
    ("es", "Las cifras comparativas han sido reexpresadas para corregir un error en existencias."),
    ("el", "Τα συγκριτικά κονδύλια αναμορφώθηκαν για τη διόρθωση λάθους στα αποθέματα."),
]
BREACHES = [
    ("en", "At 30 June 2024 Tolland was not in compliance with its leverage covenant."),
    ("en", "In November 2023 Tolland breached a covenant of its loan."),
    ("en", "After the year end the bank agreed to waive the covenant test for May."),
    ("en", "We were in compliance with the covenants of the loan, except for minimum liquidity."),
    ("en", "We obtained a waiver from our lenders."),
    ("de", "Zum Stichtag wurden die vereinbarten Covenants nicht eingehalten."),
    ("de", "Die Banken haben im März einen Waiver erteilt."),
    ("fr", "Au 30 juin 2024, le Groupe ne respectait pas ses covenants bancaires."),
    ("it", "Al 30 giugno 2024 i parametri finanziari non sono stati rispettati."),
    ("es", "Al cierre, el Grupo incumplía los ratios financieros del préstamo."),
    ("el", "Ο Όμιλος δεν τηρούσε τους χρηματοοικονομικούς δείκτες του δανείου."),
]
HARMLESS = [
    ("en", "If we have a material weakness, our shares could fall."),
    ("en", "We did not identify any material weakness in internal control."),
    ("en", "We identified a material weakness. As of June 30, 2024, our internal control over "
           "financial reporting was effective."),
    ("en", "We identified a material weakness in March.\nThe weakness has been remediated."),
    ("en", "We did not maintain effective internal control over financial reporting as of "
           "March 31, 2024."),
    ("en", "The comparatives have been restated for the two-for-one share split."),
    ("en", "The comparatives have been restated on the adoption of IFRS 16."),
    ("en", "The comparatives have been restated to correct the classification of a loan."),
    ("en", "Our emissions for 2023 have been restated to correct an error."),
    ("en", "A bonus is clawed back if the accounts are restated to correct an error."),
    ("en", "In 2021 we restated our accounts to correct an error."),
    ("en", "We recorded an out-of-period adjustment to correct an error, and restated nothing."),
    ("en", "Tolland was not in breach of any covenant."),
    ("en", "None of the covenants were breached."),
    ("en", "Without the sale, Tolland would have breached a covenant."),
    ("en", "There is a risk that Tolland is in breach of a covenant next spring."),
    ("en", "In March 2023 Tolland breached a covenant of its loan."),
    ("en", "A tenant was in breach of a covenant in its lease."),
    ("de", "Die Covenants wurden eingehalten."),
    ("de", "Wenn die Covenants verletzt wurden, können die Banken kündigen."),
    ("de", "Der Prüfer hat keine wesentlichen Schwächen im Kontrollsystem festgestellt."),
    ("de", "Der Prüfer ist verpflichtet, wesentliche Schwächen im Kontrollsystem zu nennen, die "
           "er festgestellt hat."),
    ("de", "Die Vorjahreszahlen wurden wegen der Erstanwendung von IFRS 17 angepasst."),
    ("fr", "Si le Groupe ne respectait pas ses covenants, la dette deviendrait exigible."),
    ("fr", "Nous n’avons relevé aucune faiblesse significative du contrôle interne."),
    ("it", "Qualora i covenant non risultano rispettati, la banca può recedere."),
    ("it", "Non sono emerse carenze significative nel sistema di controllo interno."),
    ("es", "El Grupo no ha incumplido los ratios financieros del préstamo."),
    ("es", "No se han detectado debilidades significativas de control interno."),
    ("es", "Las cifras comparativas no han sido reexpresadas, pues el error es menor."),
    ("el", "Δεν διαπιστώθηκε ουσιώδης αδυναμία στο σύστημα εσωτερικού ελέγχου."),
    ("el", "Εάν ο Όμιλος δεν τηρούσε τους δείκτες του δανείου, η τράπεζα θα το κατήγγειλε."),
]  # fmt: skip


def warnings_of(text, language):
    document = report(text, language, fiscal_year=2024, period_end="2024-06-30")
    return [(flag.kind, flag.text) for flag in red_flags(document)]


@pytest.mark.parametrize(
    ("kind", "language", "sentence"),
    [("material_weakness", *one) for one in WEAKNESSES]
    + [("restatement", *one) for one in RESTATEMENTS]
    + [("covenant_breach", *one) for one in BREACHES],
)
def test_a_weakness_an_error_or_a_breach_is_a_warning(kind, language, sentence):
    assert warnings_of(f"Tolland Kettles. {sentence} Tolland.", language) == [(kind, sentence)]


@pytest.mark.parametrize(("language", "text"), HARMLESS)
def test_what_is_supposed_denied_mended_past_or_no_error_is_no_warning(language, text):
    assert warnings_of(text, language) == []


def test_a_weakness_at_the_years_end_stands_though_another_was_remediated():
    text = f"{WEAKNESSES[0][1]}\nAn older weakness has been remediated."
    assert warnings_of(text, "en") == [("material_weakness", WEAKNESSES[0][1])]
