import pytest

from pragsum.documents.text import plain
from tests.pragsum.documents.text.fiction import LETTER, page_body, page_paragraphs, texts, wrapped

TITLE = "Larkfield Mills plc Annual Report 2024"
PAGES = range(1, 11)
PROSE = " ".join(paragraph for page in PAGES for paragraph in page_paragraphs(page))


def report(layout, joint=" "):
    """Extraction joins pages with a space, so one line may hold the edges of two."""
    return joint.join(layout.format(n=page, title=TITLE, body=page_body(page)) for page in PAGES)


@pytest.mark.parametrize("joint", [" ", "\n", "\f"])
@pytest.mark.parametrize(
    "layout",
    [
        "{n} {title}\n{body}",
        "{body}\n{title} | {n}",
        "{n:02}\n{title}\nOverview\nGovernance\n{body}",
        "{body}\nwww.larkfield.example {n}",
        "{title}\n{body}\nLM_front.indd {n} 04/03/2025 16:21",
        "Larkfield Mills > Our year > Review\n{n}\n{body}\n",
    ],
)
def test_headers_footers_and_page_numbers_go_and_the_prose_stays(layout, joint):
    assert " ".join(texts(report(layout, joint))) == PROSE


def test_the_dropped_header_is_reported():
    assert plain.read_text(report("{n} {title}\n{body}")).furniture[0] == TITLE


def test_a_sentence_is_whole_across_a_page_turn():
    text = report("{n} {title}\n{body}") + f"\nThe harvest of the year was later 11 {TITLE}\n"
    assert texts(text + "than any that we recall.")[-1].endswith(
        "The harvest of the year was later than any that we recall."
    )


def test_a_sections_running_title_is_kept_once():
    pages = [
        f"{page} {TITLE}\n{'Farming review' if page < 6 else 'Finance review'}\n{page_body(page)}"
        for page in PAGES
    ]
    blocks = plain.read_text(" ".join(pages)).blocks
    headings = [block.text for block in blocks if block.kind == "heading"]
    assert headings == ["Farming review", "Finance review"]


def test_the_headers_words_stay_where_a_sentence_has_them():
    sentences = [f"More is said in the {TITLE}.", "Larkfield Mills plc bought a barn."]
    text = report("{n} {title}\n{body}\nLarkfield Mills plc") + "\n" + "\n".join(sentences)
    assert " ".join(texts(text)).endswith(" ".join(sentences))


def test_a_single_pages_header_is_known_by_its_title():
    assert texts(f"04 {TITLE}\n{wrapped(LETTER[0])}") == [LETTER[0]]


def test_a_covers_title_and_repeated_table_labels_stay():
    tables = "\n".join(f"{page_body(page)}\nOperating profit {page}0 7" for page in PAGES)
    found = texts(f"{TITLE}\n\n{tables}")
    assert found[0] == TITLE
    assert sum(text.startswith("Operating profit\t") for text in found) == len(PAGES)


def test_a_tables_column_heads_stay_at_the_top_of_every_page():
    found = texts(report("{n} {title}\nNote 2024 2023\n£ £\n{body}"))
    assert found.count("Note\t2024\t2023") == found.count("£ £") == len(PAGES)


def test_the_next_pages_title_is_parted_from_a_paragraphs_last_line():
    assert texts(f"{wrapped(LETTER[2], 70)} 7 Finance review\n{wrapped(LETTER[1], 70)}") == [
        LETTER[2],
        "Finance review",
        LETTER[1],
    ]
