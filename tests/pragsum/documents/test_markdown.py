from pragsum.documents import markdown
from tests.pragsum.documents.text.fiction import LETTER, wrapped


def read(text):
    return [(block.kind, block.text) for block in markdown.read_text(text).blocks]


def test_markup_gives_the_kinds_and_leaves_only_words():
    text = (
        "---\ntitle: Report\n---\n# Our *year*\n\n"
        "Revenue **rose**\nBy a [tenth](https://larkfield.example) &amp; `more`\\*."
        "![logo](a.png)\n\n"
        "- One mill\n  opened\n- Debt fell\n\n3. Third\n\n> We are glad.\n\n<!-- page 2 -->\n\n"
        "**Key figures**\n\n| | 2024 |\n|---|--:|\n| Net<br>sales | **48.3** |\n"
    )
    assert read(text) == [
        ("heading", "Our year"),
        ("paragraph", "Revenue rose By a tenth & more*."),
        ("list_item", "• One mill opened"),
        ("list_item", "• Debt fell"),
        ("list_item", "3. Third"),
        ("paragraph", "We are glad."),
        ("heading", "Key figures"),
        ("table_row", "2024"),
        ("table_row", "Net sales\t48.3"),
    ]


def test_headings_keep_their_depth():
    blocks = markdown.read_text("Report\n======\n\n###\xa0Results\n").blocks
    assert [(block.text, block.level) for block in blocks] == [("Report", 1), ("Results", 3)]


def test_a_table_written_as_html_is_read():
    text = "# Results\n\n<table><tr><td>Erlöse</td><td>48.3</td><td>41.0</td></tr></table>\n"
    assert read(text)[1:] == [("table_row", "Erlöse\t48.3\t41.0")]


def test_without_headings_the_lines_are_read_as_plain_text():
    text = f"Results\n{LETTER[0]}\n{LETTER[1]}\n\n--- Page 2 ---\n\n{wrapped(LETTER[2])}"
    assert read(text) == [("heading", "Results"), *[("paragraph", words) for words in LETTER]]


def test_of_a_converters_doubled_lines_the_exact_one_stays():
    titles = ["Bericht des Vorstands", "Unsere Werke im Norden", "Ausblick auf das Jahr"]
    lines = [title for title in titles for _ in range(2)] + ["Groe der Muhlen", "Größe der Mühlen"]
    assert [text for _, text in read("\n".join(lines))] == [*titles, "Größe der Mühlen"]


def test_a_stray_hash_does_not_run_a_converters_labels_together():
    text = "# Ss\n" + "\n" * 600 + "KEY FIGURES\nREVENUE\n17.096\nThe mill ran well all year.\n"
    assert "The mill ran well all year." in [
        block.text for block in markdown.read_text(text).blocks
    ]
