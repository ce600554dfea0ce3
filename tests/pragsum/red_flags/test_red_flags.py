import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.model import Block, Document
from pragsum.figures import red_flags
from pragsum.languages import known_languages, language_data
from pragsum.red_flags import CHECKS
from pragsum.red_flags.rules import rules_of
from pragsum.summary import RedFlag
from tests.pragsum.documents.fiction import report

DOUBT = "These losses raise substantial doubt about our ability to continue as a going concern."

GOING_CONCERN = [
    ("en", DOUBT),
    ("en", "The loan falls due in May, which indicates that a material uncertainty exists about "
           "whether Tolland can carry on as a going concern."),
    ("en", "There is no certainty that the bank will renew, and this represents a material "
           "uncertainty over the Group’s status as a going concern."),
    ("en", "Our plans do not alleviate the risk, so management has concluded that substantial "
           "doubt exists about the Company’s ability to continue as a going concern."),
    ("en", "We draw attention to note 2: Tolland’s status as a going concern depends on a loan."),
    ("de", "Der Verlust des Großkunden zeigt, dass eine wesentliche Unsicherheit besteht, die "
           "Zweifel an der Fortführung der Unternehmenstätigkeit aufwerfen kann."),
    ("fr", "Il résulte de ce retard une incertitude significative sur la continuité "
           "d’exploitation."),
    ("it", "Le perdite indicano l’esistenza di un’incertezza significativa sulla continuità "
           "aziendale."),
    ("es", "Las pérdidas indican la existencia de una incertidumbre material sobre la capacidad "
           "de Norvela para continuar como empresa en funcionamiento."),
    ("el", "Οι ζημίες υποδηλώνουν την ύπαρξη ουσιώδους αβεβαιότητας ως προς τη δυνατότητα της "
           "Εταιρείας να συνεχίσει τη δραστηριότητά της."),
    ("en", "As the loan has not been signed, a material uncertainty exists over going "
           "concern."),
    ("en", "As in the prior year, this creates a material uncertainty over going concern."),
    ("en", "The directors have identified a material uncertainty over going concern."),
    ("en", "Our plans do not alleviate the substantial doubt that we remain a going concern."),
    ("de", "Sollte der Kredit nicht verlängert werden, ist der Fortbestand der Mühle "
           "gefährdet."),
    ("de", "Da die Bank nicht zugesagt hat, besteht eine wesentliche Unsicherheit über die "
           "Unternehmensfortführung."),
    ("fr", "Le prêt n’étant pas signé, il existe une incertitude significative sur la "
           "capacité de Norvela à poursuivre son exploitation."),
    ("it", "Poiché il prestito non è firmato, sussiste un’incertezza significativa sulla "
           "continuità aziendale."),
    ("es", "Dado que el préstamo no se ha firmado, existe una incertidumbre material sobre "
           "la capacidad de Norvela para continuar con sus operaciones."),
    ("el", "Επειδή το δάνειο δεν έχει υπογραφεί, υφίσταται ουσιώδης αβεβαιότητα για τη "
           "συνέχιση της δραστηριότητας."),
]  # fmt: skip
MODIFIED = [
    ("en", "In our opinion, except for the possible effects of the uncounted stock, the accounts "
           "give a true and fair view."),
    ("en", "In our opinion, because the mill is left out, the financial statements do not give a "
           "true and fair view."),
    ("en", "We do not express an opinion on the accompanying financial statements of Tolland."),
    ("de", "Nach unserer Beurteilung entspricht der Abschluss mit Ausnahme der möglichen "
           "Auswirkungen der fehlenden Inventur den Vorschriften."),
    ("fr", "Sous la réserve décrite plus bas, nous certifions que les comptes sont réguliers."),
    ("it", "A nostro giudizio, ad eccezione degli effetti del magazzino, il bilancio è corretto."),
    ("es", "En nuestra opinión, excepto por los efectos del inventario, las cuentas son fieles."),
    ("el", "Κατά τη γνώμη μας, εκτός από τις επιπτώσεις των αποθεμάτων, οι καταστάσεις είναι "
           "εύλογες."),
]  # fmt: skip
HARMLESS = [
    ("en", "We judge whether a material uncertainty exists over the going concern basis."),
    ("en", "The directors agree that there is not a material uncertainty over going concern."),
    ("en", "There are no material uncertainties that cast significant doubt on going concern."),
    ("en", "We ask whether there are events, taken together, which raise substantial doubt about "
           "our ability to continue as a going concern."),
    ("en", "We found no events that raise substantial doubt that we are a going concern."),
    ("en", "A default could raise substantial doubt about our status as a going concern."),
    ("en", "If the sale fails, there is substantial doubt that we remain a going concern."),
    ("en", "Last year the loan gave rise to a material uncertainty over going concern."),
    ("en", "The 2023 accounts state that there is a material uncertainty over going concern."),
    ("en", "There is substantial doubt about one tenant’s ability to remain a going concern."),
    ("en", DOUBT + " The share issue in March alleviates the substantial doubt."),
    ("en", "Auditor’s report\nmaterial uncertainty exists related to events or conditions that "
           "bear on going concern."),
    ("en", "We received an unqualified opinion from a suitably qualified audit firm."),
    ("en", "We do not express an opinion on the other information."),
    ("en", "Adverse Opinion on Internal Control\nIn our opinion, internal control was weak."),
    ("de", "Wir beurteilen, ob eine wesentliche Unsicherheit besteht, die die Fortführung der "
           "Unternehmenstätigkeit betrifft."),
    ("de", "Es besteht kein bestandsgefährdendes Risiko, das den Fortbestand bedroht."),
    ("fr", "S’il existe une incertitude significative sur la continuité d’exploitation."),
    ("fr", "Il n’existe pas d’incertitude significative sur la continuité d’exploitation."),
    ("it", "Non sussistono incertezze significative sulla continuità aziendale."),
    ("es", "No existe una incertidumbre material sobre el principio de empresa en funcionamiento."),
    ("el", "Εξετάζουμε εάν υπάρχει ουσιώδης αβεβαιότητα για τη συνέχιση της δραστηριότητας."),
    ("en", "The Board considered the existence of a material uncertainty over going concern."),
    ("de", "Die Risiken stellen weder einzeln noch zusammen ein bestandsgefährdendes Risiko "
           "dar."),
    ("de", "Der Fortbestand der Mühle ist nicht gefährdet."),
]  # fmt: skip


@pytest.mark.parametrize(
    ("kind", "language", "sentence"),
    [("going_concern", *one) for one in GOING_CONCERN]
    + [("modified_opinion", *one) for one in MODIFIED],
)
def test_a_warning_quotes_its_whole_sentence_and_gives_its_page(kind, language, sentence):
    document = report(f"Tolland\n---\nTolland Kettles. {sentence} Tolland Kettles.", language)
    assert red_flags(document) == (RedFlag(kind, sentence, 2),)


@pytest.mark.parametrize(("language", "text"), HARMLESS)
def test_standard_wording_denials_suppositions_and_old_doubts_are_no_warning(language, text):
    assert red_flags(report(text, language, fiscal_year=2024)) == ()


def test_there_is_at_most_one_warning_of_each_kind():
    flags = red_flags(report(f"{DOUBT}\n{MODIFIED[0][1]}\n---\n{DOUBT}\n{MODIFIED[1][1]}"))
    assert [(flag.kind, flag.page) for flag in flags] == [
        ("going_concern", 1),
        ("modified_opinion", 1),
    ]


def test_a_sentence_that_the_reader_split_is_quoted_whole():
    assert red_flags(report(DOUBT.replace(" about", "\nabout")))[0].text == DOUBT


def test_a_denial_that_the_reader_split_is_still_a_denial():
    assert red_flags(report("We ask whether\nthere is substantial doubt of going concern.")) == ()


def test_the_page_is_that_on_which_the_sentence_starts():
    block = Block("paragraph", f"Tea is served. {DOUBT}", 7, page_turns=((15, 8),))
    assert red_flags(Document((block,), "en"))[0].page == 8


def test_the_auditors_heading_is_a_warning_even_over_soft_words():
    soft = "Note 2 explains that the Group needs new funds by June."
    flags = red_flags(report(f"Material uncertainty related to going concern\n{soft}"))
    assert flags == (RedFlag("going_concern", soft, 1),)


def test_the_year_in_which_losses_began_does_not_date_the_doubt():
    sentence = DOUBT.replace("These losses", "Our losses since 2022")
    assert red_flags(report(sentence, fiscal_year=2024))[0].text == sentence


def test_a_sentence_that_leans_on_others_is_quoted_with_its_cause():
    cause = "Tolland made a loss of £4m in the year. Its loan expires in June."
    statement = "These conditions indicate a material uncertainty over going concern."
    text = f"{statement}\n---\nNote 2\nTolland makes kettles. {cause} {statement} We are hopeful."
    assert red_flags(report(text)) == (RedFlag("going_concern", f"{cause} {statement}", 2),)


def test_a_cause_is_not_sought_across_a_heading():
    statement = "These conditions indicate a material uncertainty over going concern."
    assert red_flags(report(f"We repaid a loan.\nGoing concern\n{statement}"))[0].text == statement


def test_a_bare_statement_is_quoted_with_the_cause_that_follows_it():
    text = "We identified a material weakness. Specifically, we lack accounting personnel."
    assert red_flags(report(f"{text} Tolland makes kettles."))[0].text == text


def test_a_modified_opinion_is_quoted_by_its_basis():
    basis = "We were unable to verify stock of £2m, as we were not able to attend the count."
    text = f"{MODIFIED[0][1]}\nBasis for qualified opinion\n{basis}"
    assert red_flags(report(text))[0].text == basis


@pytest.mark.parametrize("language", known_languages())
@pytest.mark.parametrize("kind", CHECKS)
def test_each_language_has_every_check_with_patterns_that_compile(language, kind):
    rules = rules_of(language, kind)
    assert rules.data.keys() == rules_of("en", kind).data.keys()
    encoding = language_data(language, "search")["encoding"]
    for key, patterns in rules.data.items():
        if key.endswith("needles"):
            assert b"?" not in "".join(patterns).encode(encoding, "replace")
        else:
            assert isinstance(rules[key], re.Pattern)


PIECES = [DOUBT, "We breached a covenant.", "Qualified opinion", "A loss arose.", "and so", "• x"]


@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map(" ".join)))
def test_a_quotation_is_a_stretch_of_the_report(lines):
    document = report("\n".join(lines))
    assert all(flag.text in " ".join(lines) for flag in red_flags(document))
