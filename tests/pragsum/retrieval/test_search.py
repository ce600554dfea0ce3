import numpy as np
import pytest

from pragsum.documents.model import Block, Document
from pragsum.profile import Profile
from pragsum.retrieval.quality import RetrievalQuality, retrieval_quality
from pragsum.retrieval.search import rank, retrieve

# For each language: an accounting policy, a chair's letter, and an auditor's opinion.
REPORTS = {
    "en": [
        "Leases are recognised at cost less depreciation and impairment, as set out in note 12.",
        "I am pleased to report a year of strong growth, and we look ahead with confidence.",
        "We have audited the financial statements in accordance with the applicable standards.",
    ],
    "de": [
        "Vermögenswerte werden zu Anschaffungskosten abzüglich Abschreibungen bewertet.",
        "Ich freue mich über ein Jahr mit starkem Wachstum, und wir blicken zuversichtlich voraus.",
        "Wir haben den Jahresabschluss nach den geltenden gesetzlichen Vorschriften geprüft.",
    ],
    "fr": [
        "Les actifs sont comptabilisés au coût diminué des amortissements et des dépréciations.",
        "Je suis heureux de cette année de forte croissance, et nous sommes confiants en l'avenir.",
        "Nous avons effectué l'audit des comptes annuels selon les normes applicables.",
    ],
    "it": [
        "Le attività sono iscritte al costo, al netto degli ammortamenti e delle svalutazioni.",
        "Sono lieto di presentare un anno di forte crescita, e guardiamo al futuro con fiducia.",
        "Abbiamo svolto la revisione contabile del bilancio in conformità ai principi applicabili.",
    ],
    "es": [
        "Los activos se registran al coste menos la amortización y las pérdidas por deterioro.",
        "Me complace presentar un año de fuerte crecimiento, y miramos al futuro con confianza.",
        "Hemos auditado las cuentas anuales de conformidad con la normativa aplicable.",
    ],
    "el": [
        "Τα πάγια αποτιμώνται στο κόστος κτήσης μείον τις αποσβέσεις και τις απομειώσεις.",
        "Με χαρά παρουσιάζω μια χρονιά ισχυρής ανάπτυξης, και βλέπουμε το μέλλον με αισιοδοξία.",
        "Ελέγξαμε τις οικονομικές καταστάσεις σύμφωνα με τα ισχύοντα πρότυπα ελέγχου.",
    ],
}


@pytest.mark.parametrize("language", REPORTS)
def test_the_starter_finds_the_letter_in_each_language(starter, language):
    document = Document(tuple(Block("paragraph", text) for text in REPORTS[language]), language)
    [(start, end)] = retrieve(document, starter, Profile().prototypes, size=100, minimum=9, top_k=1)
    assert document.text[start:end] == REPORTS[language][1]


def test_an_empty_document_has_no_chunks(starter):
    assert retrieve(Document(()), starter, Profile().prototypes) == []


def test_rows_that_are_equal_in_half_precision_rank_by_position():
    vectors = np.array([[0.1, 0], [0.5, 0], [0.50001, 0], [0.9, 0]], np.float32)
    assert rank(vectors, np.array([1, 0], np.float32)) == [3, 1, 2, 0]


def test_quality_of_hits_at_ranks_two_and_three():
    quality = retrieval_quality([7, 3, 5, 0, 9], relevant={3, 5}, k=4)
    assert (quality.precision, quality.reciprocal_rank) == (0.5, 0.5)
    assert quality.ndcg == pytest.approx((0.6309 + 0.5) / (1 + 0.6309), abs=1e-4)


def test_a_short_report_is_judged_on_the_chunks_that_it_has():
    assert retrieval_quality([1, 0], relevant={0, 1}, k=10) == RetrievalQuality(1, 1, 1)
    assert retrieval_quality([], relevant=set(), k=10) == RetrievalQuality(0, 0, 0)
