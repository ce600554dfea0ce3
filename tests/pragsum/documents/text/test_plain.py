import unicodedata
from statistics import mean, median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pragsum.documents import markdown
from pragsum.documents.reading import parse_content
from pragsum.documents.text import plain
from pragsum.errors import UnreadableError
from tests.pragsum.documents.text.fiction import LETTER, read, texts, wrapped

EXPECTED = [("heading", "Chair's statement"), *[("paragraph", text) for text in LETTER]]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\r\n\r\n", "\r", "\n\f"])
def test_a_paragraph_a_line_is_left_as_it_is(between):
    assert read(between.join(["Chair's statement", *LETTER])) == EXPECTED


@pytest.mark.parametrize("width", range(36, 110, 7))
def test_hard_wrapped_paragraphs_are_reflowed(width):
    parts = ["Chair's statement", *[wrapped(text, width) for text in LETTER]]
    assert read("\n\n".join(parts)) == EXPECTED


def test_paragraphs_and_headings_are_found_without_blank_lines():
    text = (
        "Results\n"
        "Trading was strong in both halves of the year, and \n"
        "our order book has never been so full. We thank \n"
        "our customers.\n"
        "Dividend\n"
        "The Board proposes a final dividend of 3.1p.\n"
    )
    assert [kind for kind, _ in read(text)] == ["heading", "paragraph", "heading", "paragraph"]


@pytest.mark.parametrize(
    "text",
    [
        "In January we announced the appointment of Marta\n"
        "Oyelaran as a director of the group. Ted\nBrandt will retire at the end of the year.",
        "The mill was sold during the year to a firm owned by Mr.\nBrandt for cash.",
        "Revenue for the year to the end of March rose to\n£48.3m (2023: £41.0m)\nand costs fell.",
        "The year brought one large change for the mills and\n"
        "for all of those who work in the group\n– the sale of the old bakery.",
    ],
)
def test_a_sentence_runs_on_over_capitals_figures_and_dashes(text):
    assert read(text) == [("paragraph", text.replace("\n", " "))]


def test_highlights_without_bullets_stay_a_block_each():
    lines = ["Turnover for the year increased by 8% to £6.8m", "Recurring income stood at 61%"]
    assert read("\n".join(lines)) == [("paragraph", line) for line in lines]


def test_a_salutation_stands_alone():
    assert texts(f"Dear shareholder,\n{wrapped(LETTER[0])}") == ["Dear shareholder,", LETTER[0]]


ITEMS = ["Revenue rose by a tenth", "Debt was halved in the year", "Two mills were opened"]


@pytest.mark.parametrize(
    ("printed", "mark"),
    [("• ", "•"), ("■\t", "■"), (" – ", "–"), (" > ", ">"), ("•\n", "•")]
    + [(glyph, "•") for glyph in ("n ", "n\n  ", "l\t", "\uf0b7 ", "\0 ", "\ufffd ")],
)
def test_marks_stay_as_printed_and_a_symbol_fonts_become_bullets(printed, mark):
    text = "Highlights\n" + "\n".join(printed + item for item in ITEMS)
    assert read(text)[1:] == [("list_item", f"{mark} {item}") for item in ITEMS]


def test_a_bullet_drawn_after_its_words_goes_to_the_front():
    assert texts("Revenue rose by a tenth •\t\nDebt was halved  • (2023: £4m)\n") == [
        "• Revenue rose by a tenth",
        "• Debt was halved (2023: £4m)",
    ]


def test_initials_are_not_bullets():
    names = ["J Brandt", "J Oyelaran", "J Marsh", "J Tull"]
    assert texts("\n".join(names)) == names


def test_a_numbered_title_is_a_heading_but_a_numbered_list_is_a_list():
    text = f"1. Our year\n\n{LETTER[0]}\n\n1. Open a mill\n2. Repay the loan\n"
    assert [kind for kind, _ in read(text)] == ["heading", "paragraph", "list_item", "list_item"]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("Revenue 48,300 (41,000)", "Revenue\t48,300\t(41,000)"),
        ("Dividend 3.1p nil", "Dividend\t3.1p\tnil"),
        ("Revenue\n£48.3m £41.0m", "Revenue\t£48.3m\t£41.0m"),
        ("Profit due to\nour owners 12 9", "Profit due to our owners\t12\t9"),
        ("Ventes      48 300      41 000", "Ventes\t48 300\t41 000"),
    ],
)
def test_a_table_row_keeps_its_label_and_cells(text, row):
    assert read(f"Costs 1 2\n{text}")[1:] == [("table_row", row)]


def test_tabs_between_words_make_no_table():
    assert read(LETTER[2].replace(" ", "\t")) == [("paragraph", LETTER[2])]


def test_superscripts_on_lines_of_their_own_rejoin_their_sentence():
    text = (
        "Our profit\n1\n rose on 4\nth\n July, as CO\n2\n fell at the 900 m\n2\n Teign\n®\n mill."
    )
    assert texts(text) == ["Our profit rose on 4th July, as CO2 fell at the 900 m2", "Teign® mill."]


def test_figures_that_interrupt_a_sentence_are_put_after_it():
    text = (
        "The mills ran well for the whole of the year and the\n"
        "new bakery sold more bread in its first season\n"
        "2023 2024\nSales By Region\n \n"
        "than the old one did in the last three years that it\nwas open."
    )
    first, *rest = texts(text)
    assert first.endswith(
        "first season than the old one did in the last three years that it was open."
    )
    assert rest == ["2023\t2024", "Sales By Region"]


def test_terminal_color_codes_are_dropped():
    assert texts(f"\x1b[1;32m{LETTER[0]}\x1b[0m") == [LETTER[0]]


def test_a_binary_file_is_refused():
    with pytest.raises(UnreadableError, match="binary"):
        parse_content(bytes(range(32)) * 50, ".txt")


_SCRAPS = st.sampled_from(
    [
        *"\n\n\n \t\r\0\f•-–.,:()>*|#`[]“”\u00ad\uf0b7\u0301n1",
        "  ",
        " \t ",
        "the ",
        "Mill",
        "12",
        "fi ",
        "£4m",
        "Annual Report 2024",
        "a) ",
        "and\n",
        "\n1\n ",
        "<b>",
        "---",
        "- ",
        "2. ",
    ]
)


@pytest.mark.parametrize("reader", [plain, markdown])
@settings(max_examples=200)
@given(st.lists(_SCRAPS | st.text(max_size=4), max_size=60).map("".join))
def test_any_text_gives_well_formed_blocks(reader, text):
    try:
        blocks = reader.read_text(text).blocks
    except UnreadableError:
        return
    for block in blocks:
        cells = block.text.split("\t") if block.kind == "table_row" else [block.text]
        assert all(cell and cell == " ".join(cell.split()) for cell in cells)
        assert not {"Cc", "Co"} & {unicodedata.category(char) for char in "".join(cells)}
        assert unicodedata.is_normalized("NFC", block.text)


_WORDS = st.sampled_from(" ".join(LETTER).replace(",", "").replace(".", "").split())
_SENTENCES = st.lists(_WORDS, min_size=4, max_size=30).map(lambda words: f"We {' '.join(words)}.")


@given(st.lists(_SENTENCES, min_size=1, max_size=8), st.integers(30, 100), st.booleans())
def test_wrapped_prose_is_never_lost_or_reordered(paragraphs, width, parted):
    text = ("\n\n" if parted else "\n").join(wrapped(paragraph, width) for paragraph in paragraphs)
    assert " ".join(texts(text)).split() == text.split()


def test_real_references_read_as_they_do_inside_their_reports(fns_sample):
    shares = []
    for report in sorted((fns_sample / "annual_reports").iterdir())[:10]:
        known = " ".join(texts(report.read_text("utf-8")))
        for reference in (fns_sample / "gold_summaries").glob(f"{report.stem}_3.txt"):
            blocks = read(reference.read_text("utf-8"))
            shares.append(mean(text in known for kind, text in blocks if kind == "paragraph"))
    assert median(shares) > 0.9
