from tests.pragsum.documents.pdf.drawing import BOLD, FERRIES, HARBOR, OUTLOOK, THANKS, Drawing

TEXTS = [HARBOR, FERRIES, OUTLOOK, THANKS]


def report(decorate, pages=12):
    drawing = Drawing()
    for number in range(1, pages + 1):
        drawing.paragraphs(80, 200, TEXTS[number % 4], width=420)
        decorate(drawing, number)
        drawing.next_page()
    return drawing.read()


def besides_the_text(content):
    return [(block.page, block.text) for block in content.blocks if block.text not in TEXTS]


def test_headers_footers_navigation_and_page_numbers_are_dropped():
    def decorate(page, number):
        page.text(50, 30, "Northquay Shipping plc", 8)
        for index, tab in enumerate(["Overview", "Strategy", "Governance", "Accounts"]):
            page.text(50 + 120 * index, 45, tab, 8)
        page.text(50, 810, f"Annual report 2024 | {number}", 8)
        page.text(20 if number % 2 else 560, 810, f"P.{number}", 8)

    content = report(decorate)
    assert len(content.blocks) == 12
    assert besides_the_text(content) == []
    assert "Northquay Shipping plc" in content.furniture


def test_stamps_and_side_tabs_are_dropped():
    def decorate(page, number):
        page.text(90, 400, "For personal use only", 36, turn=90)
        page.text(150, 500, "Draft", 80, turn=45)
        page.text(250, 420, "Certified copy", 14)
        page.text(548, 300 + 40 * (number // 7), "Review", 8)

    content = report(decorate)
    assert len(content.blocks) == 12
    assert besides_the_text(content) == []


def test_a_page_number_is_dropped_wherever_the_text_ends():
    content = report(lambda page, number: page.text(295, 260 + 23 * number, str(number)))
    assert besides_the_text(content) == []


def test_a_title_that_stands_only_in_the_running_header_is_kept_once_as_a_heading():
    def decorate(page, number):
        page.text(50, 30, "Northquay Shipping plc", 8)
        page.text(50, 42, ["Chair's letter", "Harbor review", "Main risks"][(number - 1) // 4], 8)

    content = report(decorate)
    assert besides_the_text(content) == [
        (1, "Chair's letter"),
        (5, "Harbor review"),
        (9, "Main risks"),
    ]
    assert content.blocks[0].kind == "heading"


def test_a_running_header_does_not_double_the_title_below_it():
    def decorate(page, number):
        if number < 4:
            page.text(50, 30, "Chair's letter", 8)
        if number == 1:
            page.text(80, 170, "Chair's letter", 24)

    assert besides_the_text(report(decorate)) == [(1, "Chair's letter")]


def test_a_header_that_comes_back_now_and_then_is_not_a_heading_each_time():
    content = report(lambda page, number: number % 3 or page.text(50, 30, "Contents", 8), pages=24)
    assert besides_the_text(content) == [(3, "Contents")]


def test_a_statement_over_several_pages_keeps_its_title_units_and_years_on_each():
    page = Drawing()
    for label in ("Revenue", "Finance costs", "Taxation"):
        page.text(50, 30, "Northquay Shipping plc", 8)
        page.text(50, 60, "Consolidated income statement", 10, BOLD)
        page.text(50, 80, "(in thousands)")
        rows = [(f"{label} {place}", "410", "395") for place in ("north", "south", "east")]
        page.table(50, 100, [("", "2024", "2023"), *rows], (460, 540))
        page.next_page()
    texts = page.texts()
    for repeated in ("Consolidated income statement", "(in thousands)", "2024\t2023"):
        assert texts.count(repeated) == 3
    assert "Northquay Shipping plc" not in texts


def test_a_line_of_text_that_two_pages_happen_to_start_with_is_kept():
    line = "The following table shows how the cash that our ships earned in the year was spent"
    content = report(lambda page, number: number in (3, 4) and page.text(80, 60, line), pages=24)
    assert besides_the_text(content) == [(3, line), (4, line)]
