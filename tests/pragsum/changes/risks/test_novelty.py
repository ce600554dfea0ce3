import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pragsum.changes.risks.counterparts import Evidence
from pragsum.changes.risks.novelty import risks_only_in
from pragsum.changes.risks.reading import read_risks
from pragsum.documents.model import Block, Document
from pragsum.languages import known_languages, language_data
from pragsum.text.patterns import Terms
from tests.support.company_years import RISKS, USUAL_RISKS

PEOPLE_REWORDED = (
    "Talent",
    "We may be unable to attract and retain experienced employees, which would hold back growth.",
)
CYBER = (
    "Cyber attack",
    "Hackers could lock up the sawmill's controls and demand a ransom, at a loss to us.",
)


def listing(
    risks, title="Principal risks and uncertainties", layout="titled", language="en", more=()
):
    blocks = [Block("heading", title, 7)]
    for page, (name, text) in enumerate((RISKS.get(one, one) for one in risks), start=7):
        blocks += {
            "titled": [Block("heading", name, page), Block("paragraph", text, page)],
            "run-in": [Block("paragraph", f"{name}: {text}", page)],
            "table": [
                Block("table_row", f"{name}\t{text}\tThe Board monitors this closely.", page)
            ],
            "labeled": [Block("heading", name, page), Block("paragraph", f"Impact: {text}", page)],
            "plain": [Block("paragraph", text, page)],
        }[layout]
    return read_risks(Document((*blocks, *more), language))


def new_in(own, other):
    return [quote.text for quote in risks_only_in(own, other)]


@pytest.mark.parametrize("layout", ["titled", "run-in", "table", "labeled", "plain"])
def test_a_new_and_a_dropped_risk_in_each_layout(layout):
    old = listing([*USUAL_RISKS, "ferry"], layout=layout)
    new = listing(["people", "beetle", "currency", "systems"], layout=layout)
    [added], [dropped] = risks_only_in(new, old), risks_only_in(old, new)
    assert ("beetle" in added.text, added.page) == (True, 8)
    assert ("ferry" in dropped.text, dropped.page) == (True, 10)
    assert "monitors" not in added.text


@settings(max_examples=20)
@given(st.permutations(list(RISKS)), st.sampled_from(["titled", "run-in", "table", "plain"]))
def test_order_and_layout_make_no_difference(order, layout):
    old, new = listing(RISKS), listing(order, layout=layout)
    assert new_in(new, old) == new_in(old, new) == []


def test_a_reworded_risk_is_neither_new_nor_dropped():
    old, new = listing(USUAL_RISKS), listing([PEOPLE_REWORDED, "currency", "systems"])
    assert new_in(new, old) == new_in(old, new) == []


def test_a_risk_that_moved_to_another_part_is_not_dropped():
    review = [
        Block("heading", "Corporate governance", 30),
        Block("paragraph", RISKS["ferry"][1], 30),
    ]
    assert new_in(listing([*USUAL_RISKS, "ferry"]), listing(USUAL_RISKS, more=review)) == []


def test_a_particular_risk_comes_before_one_that_all_companies_list():
    first, second = new_in(listing([CYBER, "people", "beetle"]), listing(["people"]))
    assert (first[:11], second[:12]) == ("Bark beetle", "Cyber attack")


def test_a_risk_factor_of_several_paragraphs_is_reported_once_by_its_caption():
    caption = "The quarantine of our Kielder mill could adversely affect our results of operations."
    factor = [
        Block("paragraph", text, 12)
        for text in (
            caption,
            "Inspectors put the mill in quarantine in May. While the quarantine lasts, no logs "
            "may leave the yard, and a longer quarantine could cause further losses of orders.",
            "We cannot say when the quarantine will end. Rivals could use the quarantine to take "
            "our buyers, and the quarantine may delay the new kiln.",
        )
    ]
    old = listing(USUAL_RISKS, "Item 1A. Risk Factors", "plain")
    assert new_in(listing(USUAL_RISKS, "Item 1A. Risk Factors", "plain", more=factor), old) == [
        caption
    ]


def factors(*risks):
    """Each a heading in bold type and its paragraphs."""
    blocks = [Block("heading", "Item 1A. Risk Factors", 9)]
    for heading, *paragraphs in risks:
        blocks.append(Block("paragraph", heading, 9, is_bold=True))
        blocks += [Block("paragraph", text, 9) for text in paragraphs]
    return read_risks(Document(tuple(blocks), "en"))


LOGS = (
    "A shortage of logs could raise our costs. It has done so before. It may do so again.",
    "We buy spruce from a few estates, whose felling plans may change at short notice.",
)
HAULAGE = (
    "We depend on hauliers, and a strike by their drivers could delay our deliveries.",
    "Most loads leave the yard by lorry, and few firms have trailers for long trusses.",
)
KILN = (
    "A fire in our only kiln could halt all drying. We could not replace it within a year.",
    "The kiln burns sawdust, and a spark in the kiln's hopper may start a fire at any hour.",
)


def test_a_heading_in_bold_type_is_quoted_whole_however_many_sentences_it_has():
    assert new_in(factors(LOGS, KILN, HAULAGE), factors(LOGS, HAULAGE)) == [KILN[0]]


def test_risk_factors_that_were_merged_or_split_are_neither_new_nor_dropped():
    apart = factors(LOGS, HAULAGE, KILN)
    merged = ("Trouble anywhere in our chain of supply could harm us.", *LOGS, *HAULAGE)
    together = factors(merged, KILN)
    assert new_in(apart, together) == new_in(together, apart) == []


def test_a_matter_that_is_newly_named_inside_an_old_risk_is_new_unless_it_is_only_in_passing():
    storm = "Storm Arwen flattened whole forests, and salvage work could disrupt felling for years."
    more = "Timber that Arwen felled rots. Estates that Arwen hit fear another Arwen."
    old = factors(LOGS, HAULAGE)
    assert new_in(factors((*LOGS, storm, more), HAULAGE), old) == [storm]
    assert new_in(factors((*LOGS, storm), HAULAGE), old) == []
    assert new_in(factors((*LOGS, storm), (*HAULAGE, more)), old) == []
    agency = [text.replace("Arwen", "DEFRA") for text in (storm, more)]
    assert new_in(factors((*LOGS, *agency), HAULAGE), old) == []


def test_a_risk_factor_without_a_subject_of_its_own_needs_more_evidence():
    usual = Evidence(*[0.0] * len(Evidence._fields))._replace(is_factor=1.0)
    assert usual._replace(subject=3).least_chance < usual._replace(subject=1).least_chance < 1
    assert usual._replace(is_factor=0.0).least_chance > 1


def test_words_that_the_reader_split_are_not_new():
    whole = "Late deliveries could adversely affect our sales, as they affect builders. " * 4
    old = listing([("Deliveries", whole)])
    new = listing(
        [("Deliveries", whole.replace("affect", "af ect", 3))], more=[Block("paragraph", whole)]
    )
    assert new_in(new, old) == []


IN_OTHER_LANGUAGES = {
    "de": (
        "Risikobericht",
        ("Personal", "Der Verlust von Fachkräften könnte unsere Projekte verzögern und belasten."),
        (
            "Mitarbeiter",
            "Fehlen uns qualifizierte Beschäftigte, kann dies das Wachstum beeinträchtigen.",
        ),
        (
            "Niedrigwasser",
            "Niedrigwasser am Rhein könnte die Anlieferung von Erz per Schiff verzögern.",
        ),
    ),
    "fr": (
        "Facteurs de risques",
        ("Personnel", "La perte de salariés qualifiés pourrait retarder nos projets en cours."),
        (
            "Talents",
            "Une difficulté à fidéliser nos collaborateurs pourrait nuire à notre croissance.",
        ),
        (
            "Sécheresse",
            "Une sécheresse en Camargue pourrait réduire la récolte de riz de nos moulins.",
        ),
    ),
    "es": (
        "Principales riesgos e incertidumbres",
        ("Personal", "La pérdida de empleados cualificados podría retrasar nuestros proyectos."),
        ("Talento", "No lograr retener a la plantilla podría perjudicar nuestro crecimiento."),
        (
            "Sequía",
            "Una sequía en Jaén podría reducir la cosecha de aceituna de nuestras almazaras.",
        ),
    ),
    "it": (
        "Principali rischi e incertezze",
        ("Personale", "La perdita di dipendenti qualificati potrebbe ritardare i nostri progetti."),
        ("Talenti", "La carenza di competenze potrebbe compromettere la nostra crescita futura."),
        (
            "Siccità",
            "Una siccità in Puglia potrebbe ridurre il raccolto di grano duro per i mulini.",
        ),
    ),
    "el": (
        "Κυριότεροι κίνδυνοι",
        ("Προσωπικό", "Η απώλεια έμπειρων στελεχών ενδέχεται να καθυστερήσει τα έργα μας."),
        ("Εργαζόμενοι", "Η έλλειψη προσωπικού μπορεί να επηρεάσει αρνητικά την ανάπτυξή μας."),
        (
            "Ξηρασία",
            "Μια ξηρασία στην Κρήτη ενδέχεται να μειώσει τη σοδειά ελιάς των ελαιοτριβείων.",
        ),
    ),
}


@pytest.mark.parametrize("language", IN_OTHER_LANGUAGES)
def test_other_languages(language):
    title, usual, reworded, added = IN_OTHER_LANGUAGES[language]
    old = listing([usual], title, language=language)
    assert new_in(listing([usual, added], title, language=language), old) == [": ".join(added)]
    new = listing([reworded], title, language=language)
    assert new_in(new, old) == new_in(old, new) == []


@pytest.mark.parametrize("language", known_languages())
def test_each_language_has_every_key_and_its_patterns_compile(language):
    for name, english in language_data("en", "changes").items():
        own = Terms(language_data(language, "changes")[name])
        assert own.data.keys() == english.keys()
        assert all(
            own[key].pattern for key in own.data if key not in ("filler", "capitalizes_nouns")
        )


_PIECES = ["Risk factors", "Principal risks", "•", "of", "風險", "Title: ", "\t", *RISKS["beetle"]]
_BLOCKS = st.builds(
    Block,
    st.sampled_from(["heading", "paragraph", "list_item", "table_row"]),
    st.lists(st.sampled_from(_PIECES), min_size=1, max_size=4).map(" ".join),
)


@given(st.lists(_BLOCKS, max_size=8))
def test_any_blocks_have_no_risk_that_they_lack_themselves(blocks):
    own = read_risks(Document((Block("heading", "Risk factors"), *blocks), "en"))
    if own.stated:
        assert new_in(own, own) == []
        assert all("beetle" in text.lower() for text in new_in(own, listing(USUAL_RISKS)))
