from tests.pragsum.documents.pdf.drawing import BOLD, FERRIES, HARBOR, OUTLOOK, Drawing


def headings(page):
    return [(block.level, block.text) for block in page.read().blocks if block.kind == "heading"]


def test_size_weight_and_capitals_give_headings_their_levels():
    page = Drawing()
    page.lines(50, 150, ["A letter from", "the Chair"], 24)
    page.text(50, 220, "The year", 15)
    page.text(50, page.paragraphs(50, 240, HARBOR), "Ferries", font=BOLD)
    page.text(50, page.paragraphs(50, 286, FERRIES), "OUTLOOK")
    page.paragraphs(50, 340, OUTLOOK)
    assert headings(page) == [
        (1, "A letter from the Chair"),
        (2, "The year"),
        (4, "Ferries"),
        (4, "OUTLOOK"),
    ]


def test_a_bold_lead_in_a_caption_and_a_standfirst_are_no_headings():
    page = Drawing()
    page.text(50, 150, "The southern quay at dawn", font=BOLD)
    y = page.paragraphs(50, 300, OUTLOOK, size=14)
    page.text(page.text(50, y, "Northquay Ferries ", font=BOLD), y, "is our oldest business.")
    page.paragraphs(50, y + 30, HARBOR, FERRIES, OUTLOOK)
    assert headings(page) == []
    bold = [block.text for block in page.read().blocks if block.is_bold]
    assert bold == ["The southern quay at dawn"]


def test_a_bookmark_marks_its_title_or_supplies_it_unless_it_is_a_file_name():
    page = Drawing()
    for title, text in (("Harbor", HARBOR), ("Ferry review", FERRIES), ("part_3.pdf", OUTLOOK)):
        if title == "Harbor":
            page.text(50, 170, title)
        page.paragraphs(50, 200, text)
        page.canvas.bookmarkPage(title)
        page.canvas.addOutlineEntry(title, title, level=int(title != "Harbor"))
        page.next_page()
    assert headings(page) == [(1, "Harbor"), (2, "Ferry review")]
    assert page.texts() == ["Harbor", HARBOR, "Ferry review", FERRIES, OUTLOOK]


def test_a_few_words_right_above_running_text_are_a_heading_in_any_type():
    page = Drawing()
    y = page.paragraphs(50, 200, HARBOR)
    page.text(50, y, "Future prospects")
    page.text(50, page.paragraphs(50, y + 15, OUTLOOK), "Mara Lindqvist")
    assert headings(page) == [(4, "Future prospects")]
