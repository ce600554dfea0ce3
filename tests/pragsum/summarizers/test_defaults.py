import pytest

from pragsum.languages import known_languages, language_data
from pragsum.summarizers.cues import cue
from tests.support.prose import ARTICLE, passages_of, read, summary_of

FILLER = [
    f"The {thing} of each {plant} varied with the {cause} on the upper slope."
    for thing in ("height", "color", "girth")
    for plant in ("seedling", "sapling")
    for cause in ("shade", "wind", "frost", "soil")
]


def test_news_gives_the_topic_and_leaves_out_asides():
    summary = summary_of(ARTICLE, "news")
    assert summary.startswith("The town of Elderwick will replace its river ferry")
    assert not any(word in summary for word in ("newsletter", "buns"))


def test_a_snippet_starts_at_the_pages_subject_without_a_dateline():
    page = f"By Ann Lee, 4 May\nThis site uses cookies.\nLEEDS (Wire) — {ARTICLE}"
    assert summary_of(page, "snippet").startswith("The town of Elderwick will replace")


@pytest.mark.parametrize("has_headings", [True, False])
def test_an_abstract_has_motive_method_and_findings_and_no_references(has_headings):
    parts = {
        "1. Introduction": ["The aim of this study was to learn why oaks fail.", *FILLER[:6]],
        "2. Methods": [*FILLER[6:9], "We measured 400 trees in nine plots.", *FILLER[9:14]],
        "3. Results": [*FILLER[14:], "We found that deer did most of the harm."],
    }
    paper = "\n".join(f"{title * has_headings}\n{' '.join(body)}" for title, body in parts.items())
    if has_headings:
        paper += "\nReferences\nOakes, T. The height of each seedling and sapling on the slope."
    summary = summary_of(paper, "abstract")
    assert all(words in summary for words in ("why oaks fail", "400 trees", "deer did most"))
    assert "Oakes" not in summary


def test_study_takes_a_sentence_from_every_section_that_has_prose():
    sections = {
        "Oaks": FILLER[:20],
        "Empty": [],
        "Moss": ["Moss has no roots."],
        "Ferns": FILLER[20:],
    }
    lesson = "\n".join(f"== {title}\n{' '.join(body)}" for title, body in sections.items())
    assert {each.section for each in passages_of(read(lesson), "study")} == {
        "Oaks",
        "Moss",
        "Ferns",
    }


@pytest.mark.parametrize(
    ("messages", "wanted", "unwanted"),
    [
        (
            "We need to review the budget. Can we meet on Tuesday at 10:00?|"
            "I am away that day. How about Wednesday at 2pm?|"
            "Thursday at 9:30 in room 4 it is. Bob, please bring the sales figures.|Great, thanks!",
            "Thursday at 9:30",
            "Tuesday|Wednesday|thanks",
        ),
        (
            "Our laptops keep crashing. May I order two for £2,400?|Is there a cheaper model?|"
            "The refurbished model would be £1,700 for both. Shall I order it?|Yes, go ahead.",
            "£1,700|go ahead",
            "£2,400",
        ),
        (
            "The launch is confirmed for 3 May.|The payment tests are still failing.|"
            "In that case the launch moves to 17 May.|By the way, the canteen closes on Friday.",
            "17 May",
            "3 May|canteen",
        ),
        (
            "Wir müssen den Messestand besprechen. Passt euch Montag um 10 Uhr?|"
            "Montag geht leider nicht. Wie wäre es mit Mittwoch?|"
            "Gut, dann treffen wir uns am Mittwoch um 14 Uhr in Raum 2.|Danke!",
            "Messestand|Mittwoch um 14 Uhr",
            "Montag",
        ),
        (
            "Il faut choisir un traiteur pour la fête. Je propose Duval, à 40 euros par personne.|"
            "Je préfère Marin, qui est plus proche.|"
            "Nous avons décidé de prendre le traiteur Marin, à 35 euros.|Merci beaucoup !",
            "35 euros",
            "40 euros",
        ),
        (
            "Dobbiamo fissare la riunione sul bilancio. Va bene lunedì?|Lunedì sono fuori ufficio.|"
            "Confermo la riunione per giovedì alle 15.|Grazie mille.",
            "giovedì alle 15",
            "Lunedì|lunedì",
        ),
        (
            "Tenemos que enviar el pedido a Lugo. ¿Puede salir el martes?|El martes no hay camión.|"
            "Queda confirmado que el pedido sale el viernes.|Muchas gracias.",
            "sale el viernes",
            "martes",
        ),
        (
            "Πρέπει να ορίσουμε τη συνάντηση για τον προϋπολογισμό. Μπορείτε τη Δευτέρα;|"
            "Τη Δευτέρα λείπω σε ταξίδι.|Η συνάντηση θα γίνει την Πέμπτη στις 11.|Ευχαριστώ πολύ.",
            "Πέμπτη στις 11",
            "Δευτέρα",
        ),
    ],
)
def test_email_gives_the_outcome_and_no_proposal_that_was_dropped(messages, wanted, unwanted):
    thread = "".join(
        f"From: {('Ann', 'Bob')[number % 2]}\nDate: 2024-03-0{number + 1}\n\n{body}\n\n"
        for number, body in enumerate(messages.split("|"))
    )
    summary = summary_of(thread, "email")
    assert all(words in summary for words in wanted.split("|"))
    assert not any(words in summary for words in unwanted.split("|"))


@pytest.mark.parametrize("language", known_languages())
def test_each_language_has_every_list_and_no_cue_matches_everything(language):
    for table in ("prose", "mail", "cues"):
        assert language_data(language, table).keys() == language_data("en", table).keys()
    assert not any(cue(language, key).search(" zzz, ") for key in language_data("en", "cues"))


def test_a_paragraph_within_the_aim_loses_nothing():
    text = "The ferry stops on Monday. Tickets stay valid."
    assert summary_of(text, "email") == summary_of(text, "snippet") == text


def test_a_question_on_its_own_line_starts_a_section_of_a_lesson():
    text = f"The ferry\n{ARTICLE}\nWho pays?\nNobody quite knows yet.\nThe bridge\n{ARTICLE}"
    assert "Nobody quite knows yet." in summary_of(text, "study")
    assert summary_of("Who pays for it?\nWhen does it open?\nWhy is it late?", "study")
