import pytest

from pragsum.languages import known_languages, language_data
from pragsum.ranking.cues import cues_of, label_line
from pragsum.ranking.sections import has_narrative, outline
from tests.pragsum.ranking import reports
from tests.pragsum.ranking.reports import document_of

PROSE = "Our kettles sold well at home and abroad, and the new factory kept up with orders. " * 15


def role_of(words, text):
    document = document_of(text)
    index = next(i for i, block in enumerate(document.blocks) if words in block.text)
    return next(s.role for s in outline(document).sections if s.start <= index < s.end)


@pytest.mark.parametrize(
    ("line", "language", "role"),
    [
        ("CHAIRMAN’ S STATEMENT continued", "en", "letter"),
        ("04 Chief Executive Officer's review", "en", "chief"),
        ("Item 1A. Risk Factors", "en", "other"),
        ("Remuneration Committee Chair's letter", "en", "formal"),
        ("Bericht des Aufsichtsrates", "de", "supervisory"),
        ("Highlights 2031", "it", "highlights"),
        ("VI. CHIFFRES CLES", "fr", "highlights"),
        ("Έκθεση Διαχείρισης", "el", "review"),
        ("Chair's statement", "fi", "letter"),
        ("Statement of Directors’ responsibilities", "en", "formal"),
        ("Auditors' report", "en", "auditor"),
        ("Chairman’ s statement", "en", "letter"),
        ("Our kettles", "en", None),
    ],
)
def test_titles_are_known_whatever_their_case_accents_and_numbers(line, language, role):
    assert label_line(line, language).role == role


@pytest.mark.parametrize("language", known_languages())
def test_every_language_has_all_that_the_english_template_has(language):
    ours, template = language_data(language, "sections"), language_data("en", "sections")
    assert ours.keys() == template.keys()
    assert all(ours[key].keys() == template[key].keys() for key in ("titles", "words"))
    assert not cues_of(language).boilerplate.search("")


def test_a_letter_goes_on_over_its_subheadings_and_ends_at_the_sign_off():
    text = f"{reports.LETTER}\nOur shops are listed overleaf."
    assert role_of("order book", text) == "letter"
    assert role_of("overleaf", text) is None


def test_a_salutation_opens_a_letter_unless_a_title_says_what_it_is():
    assert role_of("kettles", f"Dear shareholders,\n{PROSE}") == "letter"
    assert role_of("kettles", f"# Remuneration report\nDear shareholders,\n{PROSE}") == "formal"


def test_a_salutation_at_the_back_opens_no_letter():
    assert role_of("offer", f"{PROSE}\n" * 80 + "Dear Sam,\nWe offer you the post.") is None


def test_the_last_entry_of_the_contents_does_not_claim_the_text_after_it():
    entries = "## Highlights\n## Financial review\n## Board of directors\n## Auditor's report"
    assert role_of("audit went", f"{entries}\nThe audit went well. {PROSE}") is None


def test_a_stray_auditors_title_excludes_nothing():
    assert role_of("kettles", f"# Auditor's report\n{PROSE}") is None


def test_a_review_goes_on_after_a_legal_notice_inside_it():
    text = f"# Management report\n## Disclaimer\nPlans may fail.\n## Our year\n{PROSE}"
    assert role_of("Plans", text) == "legal"
    assert role_of("kettles", text) == "review"


def test_a_letter_a_review_or_plain_prose_is_a_narrative():
    assert has_narrative(document_of(reports.ENGLISH))
    assert has_narrative(reports.ten_k(reports.DISCUSSION))
    assert has_narrative(document_of(PROSE))


def test_accounts_alone_or_a_pointer_to_another_document_are_no_narrative():
    assert not has_narrative(document_of(reports.AUDIT + reports.NOTES))
    pointer = "That discussion is in our report to stockholders, incorporated herein by reference."
    assert not has_narrative(reports.ten_k(pointer))
