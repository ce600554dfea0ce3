import codecs
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.html import parsing
from pragsum.errors import UnreadableError
from tests.pragsum.documents.markup import PROSE, assert_well_formed, outline, page
from tests.support.decoding import read_html


def read(body, css=""):
    return outline(read_html(page(body, css)))


def test_headings_paragraphs_and_lists_come_in_order_without_pages():
    content = read_html(
        page(
            "<h2>Our year</h2><p>Sales <b>ro</b>se\n by 4%.</p>"
            "<ul><li><p>Two mills</p><ol start='3'><li>North</li><li>South</li></ol></li></ul>"
        )
    )
    assert outline(content) == [
        ("heading", "Our year"),
        ("paragraph", "Sales rose by 4%."),
        ("list_item", "• Two mills"),
        ("list_item", "3. North"),
        ("list_item", "4. South"),
    ]
    assert content.blocks[0].level == 2
    assert {block.page for block in content.blocks} == {None}


@pytest.mark.parametrize(
    "hidden",
    [
        "<script>var secret = '<p>secret</p>'</script>",
        "<style>.secret {color: red}</style>",
        "<ix:header><ix:hidden>secret</ix:hidden></ix:header>",
        '<div style="DISPLAY: none"><p>secret</p></div>',
        '<span style="visibility:hidden">secret</span>',
        "<p hidden>secret</p>",
        '<p class="a gone">secret</p>',
        '<p id="gone">secret</p>',
        "<nav>secret</nav>",
        "<!-- secret -->",
        "<table><tr hidden><td>secret</td><td>1</td></tr></table>",
    ],
)
def test_what_a_browser_hides_is_dropped(hidden):
    css = ".gone, #gone {display: none !important}"
    assert read(f"{hidden}<p>Seen.</p>", css) == [("paragraph", "Seen.")]


def test_a_page_that_hides_until_its_scripts_run_is_read():
    assert read("<p>Seen.</p>", "body {display: none; visibility: hidden}") == [
        ("paragraph", "Seen.")
    ]


def test_rules_for_print_or_for_other_places_hide_nothing():
    css = "@media print {.a {display: none}} .menu .a {display: none} .a.b {display: none}"
    assert read('<p class="a">Seen.</p>', css) == [("paragraph", "Seen.")]
    sheet = '<style media="{}">.a {{display: none}}</style><p class="a">Seen.</p>'
    for media in ("print", "not screen", "screen and (max-width: 600px)"):
        assert read(sheet.format(media)) == [("paragraph", "Seen.")]
    for media in ("Screen, print", "print, only screen", "(min-width: 800px)"):
        assert read(sheet.format(media)) == []


def test_prose_about_an_embedded_file_is_kept():
    prose = "Its address starts with data:image/png;base64, and then comes the picture."
    assert read(f"<p>{prose}</p>") == [("paragraph", prose)]


def test_a_font_rule_that_says_nothing_is_passed_over():
    assert read('<p style="font: /">Seen.</p>') == [("paragraph", "Seen.")]


@pytest.mark.parametrize(
    ("markup", "level"),
    [
        ('<div><span style="font-weight:700">Outlook</span></div>', 4),
        ("<p><b>Out</b><b>look</b></p>", 4),
        ('<p><font size="5">Outlook</font></p>', 2),
        ('<div class="title">Outlook</div>', 1),
        ('<p style="font: bold 12pt Times">Outlook</p>', 4),
        ("<p><i>Outlook</i></p>", 5),
        ("<p>Item 7. Outlook</p>", 3),
        ("<table><tr><td>Item 7.</td><td><b>Outlook</b></td></tr></table>", 3),
        ('<p><span>Item 7.</span><span style="padding-left:20pt">Outlook</span></p>', 3),
    ],
)
def test_headings_are_found_without_heading_tags(markup, level):
    first, second = read_html(page(f"{markup}<p>{PROSE}</p>", ".title{font-size:2em}")).blocks
    assert (first.kind, first.level) == ("heading", level)
    assert first.text in ("Outlook", "Item 7. Outlook")
    assert second.kind == "paragraph"


@pytest.mark.parametrize(
    "markup",
    [
        "<b>Outlook.</b> Orders are strong",
        "<b>We depend on a few large customers, and could lose any of them.</b>",
        "<b>(In thousands)</b>",
    ],
)
def test_emphasis_alone_makes_no_heading(markup):
    assert read(f"<p>{markup}</p><p>{PROSE}</p>")[0][0] == "paragraph"


def test_line_breaks_part_blocks_only_where_a_sentence_or_a_look_ends():
    assert read(
        "<p><b>Trading</b><br>Orders rose in every region, and most of all in<br>France."
        "<br>• New mill<br>• New trans-\nport fleet</p><p>Road transport grew.</p>"
    )[:4] == [
        ("heading", "Trading"),
        ("paragraph", "Orders rose in every region, and most of all in France."),
        ("list_item", "• New mill"),
        ("list_item", "• New transport fleet"),
    ]


def test_signs_and_brackets_join_their_numbers():
    assert read(
        "<table><tr><td/><th>2024</th><td>&nbsp;</td><th>2023</th></tr>"
        "<tr><td>Results:</td></tr>"
        "<tr><td>Net loss</td><td>$</td><td>(1,204</td><td>)</td><td>$</td><td>87</td>"
        '<td><span style="visibility:hidden">)</span></td></tr>'
        "<tr><td><p>Margin</p><p>on sales</p></td><td>4.5<sup>1</sup></td><td>3</td><td>%</td></tr>"
        "</table>"
    ) == [
        ("table_row", "2024\t2023"),
        ("table_row", "Results:"),
        ("table_row", "Net loss\t$(1,204)\t$87"),
        ("table_row", "Margin on sales\t4.5¹\t3%"),
    ]


@pytest.mark.parametrize("css", ["", "p {color: red}"])
@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("<span hidden>9</span>", ""),
        ("<script>9</script>", ""),
        ("<sup>1</sup>", "¹\t"),
        ('<span style="vertical-align:super">1</span>', "¹\t"),
        ('<span style="position:relative;top:-3pt">1</span>', "¹\t"),
    ],
)
def test_a_hidden_number_or_a_footnotes_mark_in_its_own_cell_is_no_amount(css, cell, shown):
    table = f"<table><tr><td>Revenue</td><td>{cell}</td><td>120</td><td>95</td></tr></table>"
    assert read(table, css) == [("table_row", f"Revenue\t{shown}120\t95")]


def test_a_header_keeps_each_columns_currency():
    assert read("<table><tr><td>Note</td><td>£</td><td>£</td></tr></table>") == [
        ("table_row", "Note\t£\t£")
    ]


def test_tables_that_only_lay_text_out_give_no_rows():
    assert read(
        "<table><tr><td>&#149;</td><td>Debt fell</td></tr>"
        "<tr><td><font face='Wingdings'>Ÿ</font></td><td>Cash rose</td></tr></table>"
        f"<table><tr><td><h2>Letter</h2><p>{PROSE}</p></td><td>Menu"
        "<table><tr><td>Sales</td><td>5</td></tr></table></td></tr></table>"
    ) == [
        ("list_item", "• Debt fell"),
        ("list_item", "• Cash rose"),
        ("heading", "Letter"),
        ("paragraph", PROSE),
        ("paragraph", "Menu"),
        ("table_row", "Sales\t5"),
    ]


def test_page_furniture_is_dropped_and_the_sentence_that_it_cut_is_whole():
    bodies = ["The mill ran at full capacity for most of the year, and", "so did the kiln."]
    bodies += ["Wages rose.", "Debt fell."]
    content = read_html(
        page(
            "".join(
                f'<h5><a href="#toc">Table of Contents</a></h5><p>{body}</p>'
                f"<p>Fenwold Inc. | 2024 Form 10-K | {number}</p>"
                '<hr style="page-break-after:always">'
                for number, body in enumerate(bodies, 1)
            )
        )
    )
    assert [block.text for block in content.blocks] == [" ".join(bodies[:2]), *bodies[2:]]
    assert set(content.furniture) == {"Table of Contents", "Fenwold Inc. | 2024 Form 10-K"}


def test_a_filing_in_one_pre_tag_is_read_as_plain_text():
    assert [text for _, text in read(f"<pre>OUTLOOK\n\n{PROSE}\n\nWages rose.</pre>")] == [
        "OUTLOOK",
        PROSE,
        "Wages rose.",
    ]


def test_text_after_the_first_end_of_the_page_is_read():
    assert len(read_html(page("<p>Report.</p>") + page("<p>Exhibit.</p>")).blocks) == 2


FRENCH = "Le résultat de l’été s’élève à 5 M€, grâce à une activité très soutenue."
GREEK = "Τα κέρδη της εταιρείας αυξήθηκαν σημαντικά κατά τη διάρκεια της χρήσης."


@pytest.mark.parametrize(
    ("text", "declaration", "encoding"),
    [
        (FRENCH, "", "utf-8"),
        (FRENCH, "", "utf-8-sig"),
        (FRENCH, "", "cp1252"),
        (FRENCH, '<meta charset="utf-8">', "utf-16"),
        (FRENCH, '<meta charset="utf-8">', "cp1252"),
        (FRENCH, '<meta charset="windows-1252">', "utf-8"),
        (
            FRENCH,
            '<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">',
            "cp1252",
        ),
        (FRENCH, '<meta charset="no-such-code">', "cp1252"),
        (unicodedata.normalize("NFD", FRENCH), "", "utf-8"),
        (GREEK, '<?xml version="1.0" encoding="ISO-8859-7"?>', "iso-8859-7"),
        (GREEK, "", "cp1253"),
        ("Zysk spółki wzrósł.", '<meta charset="windows-1250">', "cp1250"),
    ],
)
def test_any_encoding_gives_the_same_text(text, declaration, encoding):
    data = codecs.encode(f"{declaration}<html><body><p>{text}</p></body></html>", encoding)
    assert read_html(data).blocks[0].text == unicodedata.normalize("NFC", text)


def test_no_entity_is_expanded_and_no_file_is_fetched(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hunter2")
    data = (
        f'<?xml version="1.0"?><!DOCTYPE html [<!ENTITY file SYSTEM "{secret.as_uri()}">'
        '<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>'
        "<html><body><p>A &amp; B &file; &b;</p></body></html>"
    )
    assert outline(read_html(data.encode())) == [("paragraph", "A & B &file; &b;")]


def test_unclosed_tags_may_nest_deeper_than_python_recurses():
    assert len(read("<div>Sales rose." * 1500)) == 1500


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<?xml version="1.0"?><html><body><p>Sales rose.</p>', "cut short"),
        (b'<html><body><p>Sales rose.</p><p style="mar', "cut short"),
        (b"<div>" * 5000 + b"Sales rose.", "nested too deeply"),
        (bytes(range(256)) * 20, "binary"),
    ],
    ids=["xhtml", "html", "deep", "binary"],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_html(data)


def test_too_many_tags_are_refused_before_parsing(monkeypatch):
    monkeypatch.setattr(parsing, "MAX_TAGS", 100)
    with pytest.raises(UnreadableError, match="more than 100 tags"):
        read_html(b"<br>" * 101)


TAGS = [
    "p", "div", "span", "b", "sup", "br", "hr", "table", "tr", "td", "ul", "ol", "li", "h1",
    "pre", "nav", "style", "font", "ix:nonFraction",
]  # fmt: skip
STYLES = [
    "", "display:none", "font-size:0", "font-size:900%", "font:bold", "page-break-after:always",
    "position:relative;height:800px", "position:absolute;left:5px;top:9px", "width:90px",
    "position:absolute;bottom:4px;transform:matrix(0,1,1,0,0,0)", "position:absolute;top:-9e9px",
]  # fmt: skip
TEXTS = ["$", ")", "•", "\uf0b7", "1,204", "Item 7.", "re-\n", " ", "&nbsp;", "&#0;", "\t", PROSE]
SOUP = st.lists(
    st.builds('<{} style="{}">'.format, st.sampled_from(TAGS), st.sampled_from(STYLES))
    | st.sampled_from([f"</{tag}>" for tag in TAGS])
    | st.sampled_from(TEXTS)
    | st.text(max_size=5),
    min_size=10,
    max_size=60,
)


@given(SOUP)
def test_any_tag_soup_gives_well_formed_blocks(parts):
    try:
        content = read_html(page("".join(parts)))
    except UnreadableError:
        return
    assert_well_formed(content)


@given(st.binary(min_size=1))
def test_any_bytes_are_read_or_refused(data):
    try:
        content = read_html(data)
    except UnreadableError:
        return
    assert_well_formed(content)
