import pytest

from pragsum.ranking.judgments import is_boilerplate, is_chart_text
from pragsum.text.folding import fold_words


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The next AGM will be held at 4 Quay Street at 10:30 am on 20 June.", "en"),
        ("Die Hauptversammlung findet am 4. Mai in Kiel statt.", "de"),
        ("L’assemblée générale se tiendra le 4 mai à Brest.", "fr"),
        ("L’Assemblea si terrà il 4 maggio a Pisa.", "it"),
        ("La Junta General se celebrará el 4 de mayo en Vigo.", "es"),
        ("Η Γενική Συνέλευση θα πραγματοποιηθεί στις 4 Μαΐου.", "el"),
    ],
)
def test_a_meetings_time_and_place_are_boilerplate(text, language):
    assert is_boilerplate(fold_words(text), language)


def test_a_proposal_to_the_meeting_is_not():
    assert not is_boilerplate(fold_words("We will propose a dividend of 3p at the AGM."), "en")


def test_labels_that_run_together_are_no_sentence():
    tiles = "UMSATZ KESSEL in Mio. € MARGE PFEIFEN in % 48,3 Leichter Anstieg ↑ 9,1 Im Plan "
    assert is_chart_text(f"{tiles * 3}Dies ist eine vereinfachte Darstellung.")
    assert not is_chart_text(
        "Sales of STEAM MASTER kettles rose by 4% in the year. " + "It went well. " * 20
    )
