import textwrap

import pytest

from pragsum.documents.reading import parse_entries
from pragsum.text.sentences import split_prose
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


TITLES = ["1. The ferry", "Why build a bridge?", "2.1 Cost", "Related works", "Summary"]
BODIES = [f"{title.strip('12. ?')} is what this part is about. {ARTICLE}" for title in TITLES]


@pytest.mark.parametrize(
    ("suffix", "section", "width"),
    [
        (".txt", "{0}\n\n{1}\n\n", 70),
        (".html", "<h2>{0}</h2><p>{1}</p>", 9999),
        (".html", "<p><b>{0}</b></p><p>{1}</p>", 9999),
        (".html", "<article><h2>{0}</h2><p>{1}</p></article>", 9999),
        (".html", "<section id='{2}'><h2>{0}</h2><p>{1}</p></section>", 9999),
    ],
)
def test_a_lesson_keeps_every_heading_however_it_is_laid_out(suffix, section, width):
    text = "".join(
        section.format(title, textwrap.fill(body, width), title.lower().replace(" ", "-"))
        for title, body in zip(TITLES, BODIES, strict=True)
    )
    document = read(text if suffix == ".txt" else f"<html><body>{text}</body></html>", suffix)
    assert [text for kind, text in kinds_of(document) if kind == "heading"] == TITLES


def test_a_short_page_has_no_menu_or_notice_and_an_empty_one_has_its_description():
    page = """<html><head><meta name="description" content="Ferry times."></head><body>
    <nav><a href="/">Home</a></nav><div class="cookie">Accept all.</div>
    <noscript>Enable JavaScript.</noscript>{}</body></html>"""
    short = page.format("<h1>Ferry</h1><p>It stops on Monday.</p><footer>© Post</footer>")
    assert kinds_of(read(short, ".html")) == [
        ("heading", "Ferry"),
        ("paragraph", "It stops on Monday."),
    ]
    assert read(page.format(""), ".html").text == "Ferry times."


@pytest.mark.parametrize(
    ("suffix", "section"),
    [
        (".md", "## {}\n\n{}\n\n```\nprint(1)\n```\n"),
        (".md", "{}\n---\n{}\n\n"),
        (".txt", "{}\n{}\n\n"),
        (".html", "<h2>{}</h2><p>{}</p>"),
    ],
)
def test_a_lessons_numbered_weeks_are_not_taken_for_page_headers(suffix, section):
    body = "Pupils learn topic {} in this week of the course, and then they do some exercises."
    weeks = [(f"Week {number}", body.format(number)) for number in range(1, 9)]
    text = "".join(section.format(title, textwrap.fill(words, 60)) for title, words in weeks)
    assert kinds_of(read(text, suffix)) == [
        pair for week in weeks for pair in zip(("heading", "paragraph"), week, strict=True)
    ]
