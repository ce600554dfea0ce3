from tests.pragsum.documents.pdf.drawing import FERRIES, HARBOR, Drawing

EDGES = (380, 460, 540)


def rows_of(*rows, edges=EDGES):
    page = Drawing()
    page.table(50, 200, rows, edges)
    return page.texts()


def test_a_statement_keeps_its_header_rows_subheadings_and_cells():
    page = Drawing()
    rows = [
        ("", "", "2024", "2023"),
        ("", "Note", "£'000", "£'000"),
        ("Revenue", "3", "48,300", "41,000"),
        ("Operating costs:",),
        ("Fuel", "", "(1,200)", "–"),
    ]
    page.table(50, 200, rows, EDGES)
    assert page.kinds_and_texts() == [("table_row", "\t".join(filter(None, row))) for row in rows]


def test_a_label_is_joined_whether_its_numbers_stand_by_its_last_line_or_its_first():
    assert rows_of(
        ("Operating income", "38.8", "50.7"),
        ("Net income attributable",),
        ("to the company", "27.7", "39.2"),
        ("Earnings for each share held", "0.87", "1.25"),
        ("at the end of the year",),
    ) == [
        "Operating income\t38.8\t50.7",
        "Net income attributable to the company\t27.7\t39.2",
        "Earnings for each share held at the end of the year\t0.87\t1.25",
    ]


def test_numbers_between_the_two_lines_of_a_label_join_both():
    page = Drawing()
    page.table(50, 200, [("Revenue", "480", "410")], EDGES)
    page.text(50, 216, "Profit for the year from", 9)
    page.table(50, 221.5, [("", "52", "47")], EDGES)
    page.text(50, 227, "continuing operations", 9)
    assert page.texts()[1] == "Profit for the year from continuing operations\t52\t47"


def test_a_currency_sign_and_a_bracket_in_cells_of_their_own_join_their_number():
    row = ("Net loss", "$", "(4,027", ")", "$", "312")
    assert rows_of(row, edges=(300, 370, 375, 400, 470)) == ["Net loss\t$(4,027)\t$312"]


def test_spaces_inside_numbers_part_no_cells():
    assert rows_of(("Total du bilan", "357 509", "349 869")) == ["Total du bilan\t357 509\t349 869"]


def test_narrow_columns_are_still_parted():
    assert rows_of(("Basic", "0.73p", "(0.76)p"), edges=(300, 335)) == ["Basic\t0.73p\t(0.76)p"]


def test_a_label_that_touches_its_first_number_is_parted_from_it():
    rows = [
        ("Fuel", "(86)", "(67)"),
        ("Share-based payments", "(387)", "(62)"),
        ("Tax", "(9)", "(4)"),
    ]
    assert rows_of(*rows, edges=(166, 220)) == ["\t".join(row) for row in rows]


def test_dotted_leaders_are_dropped():
    assert rows_of(("Revenue" + " ." * 50, "480", "410")) == ["Revenue\t480\t410"]


def test_tiles_side_by_side_keep_each_number_with_its_label():
    page = Drawing()
    tiles = [("£48.3m", "Revenue"), ("12%", "Operating margin"), ("4.1p", "Dividend a share")]
    for index, (number, label) in enumerate(tiles):
        page.text(50 + 170 * index, 200, number, 28)
        page.text(50 + 170 * index, 216, label)
    page.paragraphs(50, 280, HARBOR, FERRIES)
    assert page.kinds_and_texts()[:3] == [("paragraph", " ".join(tile)) for tile in tiles]


def test_stacked_tiles_take_the_label_above_and_the_comparison_below():
    page = Drawing()
    tiles = [("Revenue", "£48.3m", "(2023: £41.0m)"), ("Net cash", "£6.2m", "(2023: £4.7m)")]
    for index, (label, number, prior) in enumerate(tiles):
        page.text(50, 200 + 75 * index, label)
        page.text(50, 228 + 75 * index, number, 28)
        page.text(50, 242 + 75 * index, prior, 8)
    page.paragraphs(50, 400, HARBOR, FERRIES)
    assert page.texts()[:2] == [" ".join(tile) for tile in tiles]


def test_a_tile_keeps_the_change_or_the_label_that_stands_beside_its_number():
    page = Drawing()
    page.text(50, 200, "£31.7m", 22)
    page.text(160, 200, "+46%", 26)
    page.text(50, 220, "Revenue", 14)
    page.text(50, 300, "92%", 30)
    page.lines(120, 288, ["of our sailings left", "on time"])
    page.paragraphs(50, 400, HARBOR, FERRIES)
    assert page.texts()[:2] == ["£31.7m +46% Revenue", "92% of our sailings left on time"]


def test_amounts_that_sit_a_little_below_their_labels_stay_in_their_rows():
    page = Drawing()
    page.text(18, 30, "Contents", 9)
    page.text(224, 60, "Statement of cash flows", 9)
    for place in range(24):
        page.text(47, 100 + 14 * place, "Stocks", 8)
        page.table(47, 102.7 + 14 * place, [("", "568", "1,403")], EDGES, 8)
    assert page.texts().count("Stocks\t568\t1,403") == 24
