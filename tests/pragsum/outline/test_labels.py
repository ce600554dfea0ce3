import pytest

from pragsum.languages import known_languages, language_data
from pragsum.outline.labels import label_line
from pragsum.outline.model import KINDS


@pytest.mark.parametrize(
    ("line", "language", "kind"),
    [
        ("CHAIRMAN’ S STATEMENT continued", "en", "letter"),
        ("04 Chief Executive Officer's review", "en", "chief"),
        ("From our CEO", "en", "chief"),
        ("Item 1A. Risk Factors", "en", "risks"),
        ("Item 9C. Foreign Jurisdictions", "en", "other"),
        ("Remuneration Committee Chair's letter", "en", "remuneration"),
        ("Letter from the Chair of the Audit Committee", "en", "governance"),
        ("Statement of Directors’ responsibilities", "en", "governance"),
        ("Auditors' report", "en", "auditor"),
        ("Halbrook Corporation Consolidated Statements of Operations", "en", "income_statement"),
        ("Group and Company balance sheets at 31 March 2031", "en", "balance_sheet"),
        ("Notes to the consolidated balance sheet", "en", "notes"),
        ("Amounts in the consolidated balance sheet", "en", None),
        ("See accompanying notes to consolidated financial statements", "en", None),
        ("Bericht des Aufsichtsrates", "de", "supervisory"),
        ("Konzern-Gewinn- und -Verlustrechnung", "de", "income_statement"),
        ("Highlights 2031", "it", "highlights"),
        ("Rendiconto finanziario consolidato", "it", "cash_flow"),
        ("VI. CHIFFRES CLES", "fr", "highlights"),
        ("Bilan consolidé", "fr", "balance_sheet"),
        ("Bilan de l'année", "fr", None),
        ("Estado de flujos de efectivo consolidado", "es", "cash_flow"),
        ("Έκθεση Διαχείρισης", "el", "review"),
        ("Chair's statement", "fi", "letter"),
        ("Our kettles", "en", None),
    ],
)
def test_titles_are_known_whatever_their_case_accents_and_numbers(line, language, kind):
    assert label_line(line, language).kind == kind


@pytest.mark.parametrize("language", known_languages())
def test_every_language_has_all_that_the_english_template_has(language):
    ours, template = language_data(language, "sections"), language_data("en", "sections")
    assert ours.keys() == template.keys()
    assert tuple(ours["titles"]) == KINDS
    assert ours["vocabulary"].keys() == template["vocabulary"].keys()
