import textwrap

from pragsum.documents.reading import parse_entries
from pragsum.documents.sentences import split_prose
from tests.support.prose import ARTICLE, read


def kinds_of(document):
    return [(block.kind, block.text) for block in document.blocks]


def test_a_tokenized_paper_keeps_its_tokens_and_is_split_into_sentences():
    sentences = ["roe et al . saw it ( fig . 2 ) , too .", "it needs vitamin d .", "12 oaks died ."]
    text = " ".join(sentences)
    assert read(text).text == text
    assert [text[start:end] for start, end in split_prose(text, "en")] == sentences


def test_sentences_that_lost_the_space_between_them_are_parted():
    text = 'Il pleut encore."Tant mieux", dit Louise.Elle lit a.example/Plan.Html et ASP.Net ici.'
    assert [text[start:end][:6] for start, end in split_prose(text, "fr")] == [
        "Il ple",
        '"Tant ',
        "Elle l",
    ]


def test_headings_are_marked_or_guessed_and_a_list_of_short_lines_is_none():
    text = "1. Rivers\nRivers flow.\n\nWhat is a delta?\nIt is silt.\nNile\nPo\nEbro\nAll have one."
    headings = [text for kind, text in kinds_of(read(text)) if kind == "heading"]
    assert headings == ["1. Rivers", "What is a delta?"]
    marked = kinds_of(read("== Rivers ==\nNile\n- Po"))
    assert marked == [("heading", "Rivers"), ("paragraph", "Nile"), ("list_item", "- Po")]


def test_hard_wrapped_text_is_joined_under_its_marked_heading():
    document = read(f"## Ferry\n{textwrap.fill(ARTICLE, 70)}")
    assert kinds_of(document)[0] == ("heading", "Ferry")
    assert " ".join(block.text for block in document.blocks[1:]) == ARTICLE
    assert all(block.text.endswith(".") for block in document.blocks[1:])


def test_a_web_page_gives_its_main_text_and_a_report_all_of_it():
    page = f"""<html><body><div class="cookie-banner">We value your privacy, so accept all.</div>
    <article><h1>A bridge</h1><p>{ARTICLE}</p><ul><li>Cost: <b>four</b> million</li></ul></article>
    <div id="comments"><p>First! I never liked that ferry anyway.</p></div>
    <footer>Elderwick Post, all rights reserved.</footer></body></html>"""
    assert kinds_of(read(page, ".html")) == [
        ("heading", "A bridge"),
        ("paragraph", ARTICLE),
        ("list_item", "• Cost: four million"),
    ]
    assert "never liked" in parse_entries(page.encode(), ".html")[0].document.text
    assert read("<p>Closed today.</p>", ".html").text == "Closed today."
