from pragsum.outline.vocabulary import count_typical_words
from tests.pragsum.ranking.reports import document_of


def test_whole_words_are_counted_in_their_own_stretch_whatever_their_case():
    document = document_of("BONUS, bonuses and a bonusless salary\nThe audit\nkettles")
    counts = count_typical_words(
        document, ("remuneration", "audit_report"), document.block_starts[:-1]
    )
    assert counts.tolist() == [[3, 0], [0, 1], [0, 0]]


def test_accents_do_not_matter_in_any_script():
    for language, text in (("de", "VERGUTUNG"), ("el", "ΑΠΟΔΟΧΕΣ"), ("fr", "remuneration")):
        assert count_typical_words(document_of(text, language), ("remuneration",), [0]) == 1
