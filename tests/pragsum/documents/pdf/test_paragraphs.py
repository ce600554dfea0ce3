from PIL import Image

from tests.pragsum.documents.pdf.drawing import (
    BOLD,
    FERRIES,
    FONT,
    HARBOR,
    OUTLOOK,
    THANKS,
    Drawing,
    wrap,
)


def test_a_paragraph_runs_on_over_a_page_and_knows_where_it_turned():
    page, lines = Drawing(), wrap(HARBOR, 230)
    page.lines(50, 600, lines[:2])
    page.text(50, 690, "1 Cargo is measured in tonnes.", 7)
    page.next_page()
    page.lines(50, 200, lines[2:])
    paragraph, footnote = page.read().blocks
    assert (paragraph.text, footnote.text) == (HARBOR, "1 Cargo is measured in tonnes.")
    assert paragraph.page == 1
    assert paragraph.page_turns == ((HARBOR.index(lines[2]), 2),)


def test_a_pull_quote_follows_the_paragraph_that_it_interrupts():
    page, lines = Drawing(), wrap(HARBOR, 230)
    page.lines(50, page.paragraphs(50, 200, OUTLOOK, THANKS, width=230), lines[:2])
    y = page.lines(300, 200, ["“A record year", "for the harbor”"], 18)
    page.paragraphs(300, page.lines(300, y, lines[2:]), FERRIES, width=230)
    quote = "“A record year for the harbor”"
    assert page.kinds_and_texts() == [
        ("paragraph", text) for text in (OUTLOOK, THANKS, HARBOR, quote, FERRIES)
    ]


def test_two_pull_quotes_without_full_stops_are_not_one():
    page = Drawing()
    for quote, texts in ((HARBOR, (FERRIES, THANKS)), (OUTLOOK, (THANKS, FERRIES))):
        page.paragraphs(50, page.paragraphs(50, 200, quote[:-1], width=400, size=12), *texts)
        page.next_page()
    assert page.texts() == [HARBOR[:-1], FERRIES, THANKS, OUTLOOK[:-1], THANKS, FERRIES]


def test_a_letter_that_starts_in_lower_case_does_not_continue_a_caption():
    page = Drawing()
    page.lines(50, 200, ["Vorsitzende des Vorstands", "der Nordhafen Reederei AG"])
    page.text(50, 300, "Liebe Aktionärinnen und Aktionäre,", 13, BOLD)
    page.text(50, 330, "das vergangene Jahr war für unsere Fähren ein stürmisches.")
    assert page.texts()[-1] == "das vergangene Jahr war für unsere Fähren ein stürmisches."


def test_an_indent_starts_a_paragraph_where_no_space_does():
    page, y = Drawing(), 200
    for text in (HARBOR, FERRIES):
        first, *rest = wrap(text, 220)
        page.text(65, y, first)
        y = page.lines(50, y + 12.5, rest) - 8
    assert page.texts() == [HARBOR, FERRIES]


def test_a_last_line_that_ends_before_the_indent_belongs_to_its_paragraph():
    page = Drawing()
    page.text(90, 200, "The company has claimed a credit for foreign taxes in 2024 and in")
    page.text(50, 212, "2023.")
    assert page.texts() == [
        "The company has claimed a credit for foreign taxes in 2024 and in 2023."
    ]


def test_a_line_that_was_broken_by_hand_in_mid_sentence_is_joined():
    page = Drawing()
    lines = [
        "Net profit for the year rose to a record of CHF 9.7m,",
        "with a share of",
        "CHF 8.9m.",
    ]
    page.lines(50, 200, lines)
    assert page.texts() == [" ".join(lines)]


def test_the_wide_spaces_of_justified_text_make_no_table():
    page = Drawing()
    page.text(50, 200, "Revenue from international", word_space=12)
    page.text(50, 212, "shipping rose in each of the four")
    page.text(page.text(50, 224, "quarters of") + 22, 224, "the year.")
    assert page.kinds_and_texts() == [
        (
            "paragraph",
            "Revenue from international shipping rose in each of the four quarters of the year.",
        )
    ]


def test_a_word_broken_at_a_lines_end_is_mended_and_a_compound_keeps_its_hyphen():
    page = Drawing()
    lines = ["Our long-term plan needs invest-", "ment, and investment needs long-", "term owners."]
    page.lines(50, 200, lines)
    assert page.texts() == [
        "Our long-term plan needs investment, and investment needs long-term owners."
    ]


def test_a_drop_capital_starts_its_word():
    page, lines = Drawing(), wrap(HARBOR[1:], 200)
    page.text(50, 225, "T", 44)
    page.lines(80, 200, lines[:3])
    page.lines(50, 237.5, lines[3:])
    assert page.texts() == [HARBOR]


def test_bullets_of_every_kind_make_list_items():
    page = Drawing()
    marks = [("•", FONT, 15), ("o", "Courier", 14), ("■", "ZapfDingbats", 15), ("(a)", FONT, 25)]
    for row, (mark, font, indent) in enumerate(marks):
        page.text(50, 200 + 25 * row, mark, font=font)
        page.lines(50 + indent, 200 + 25 * row, ["a new crane was bought for the", "southern quay"])
    assert page.kinds_and_texts() == [
        ("list_item", f"{mark} a new crane was bought for the southern quay")
        for mark in ("•", "•", "■", "(a)")
    ]


def test_a_wrapped_line_that_starts_with_a_dash_is_no_list_item():
    page = Drawing()
    lines = [
        "The northern route was closed for eleven days",
        "– the longest stop in ten years – in March.",
    ]
    page.lines(50, 200, lines)
    assert page.kinds_and_texts() == [("paragraph", " ".join(lines))]


def test_the_entries_of_a_contents_list_stay_apart_and_are_no_headings():
    page = Drawing()
    entries = ["Chair's letter", "Harbor review", "Ferry review", "Main risks", "Accounts"]
    for row, entry in enumerate(entries):
        page.text(50, 200 + 14 * row, str(2 * row + 2), 12)
        page.text(75, 200 + 14 * row, entry, 12)
    page.paragraphs(50, 400, HARBOR, FERRIES, OUTLOOK)
    assert page.kinds_and_texts()[:5] == [
        ("paragraph", f"{2 * row + 2} {entry}") for row, entry in enumerate(entries)
    ]


def test_lines_whose_sizes_waver_as_in_a_scanners_text_layer_are_one_paragraph():
    page = Drawing()
    page.picture(Image.new("L", (60, 80), 250))
    for row, line in enumerate(wrap(f"{FERRIES} {HARBOR}", 230)):
        page.canvas.setFontSize(10 + row % 2)
        page.canvas.drawString(50, 600 - 13 * row, line, mode=3)
    assert page.texts() == [f"{FERRIES} {HARBOR}"]
