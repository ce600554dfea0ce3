import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents import docx
from pragsum.errors import UnreadableError
from tests.pragsum.documents.markup import PROSE, assert_well_formed, outline, zipped

NAMESPACES = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="mc"'
STYLES = """
<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>
<w:style w:styleId="Own"><w:name w:val="Own"/><w:basedOn w:val="berschrift2"/></w:style>
<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
<w:style w:styleId="Fett"><w:rPr><w:b/></w:rPr></w:style>
<w:style w:styleId="Punkt"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>"""
NUMBERING = """
<w:abstractNum w:abstractNumId="7"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/></w:lvl>
</w:abstractNum>
<w:abstractNum w:abstractNumId="8">
<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
<w:lvl w:ilvl="1"><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="(%2)"/></w:lvl></w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="8"/></w:num>"""


def document(body, prolog="", **others):
    parts = {"document": f"<w:body>{body}</w:body>", "styles": STYLES, "numbering": NUMBERING}
    return zipped(
        {
            f"word/{name}.xml": f"{prolog}<w:root {NAMESPACES}>{xml}</w:root>"
            for name, xml in (parts | others).items()
        }
    )


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(runs, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{runs if runs[:1] == '<' else run(runs)}</w:p>"


def style(name):
    return f'<w:pStyle w:val="{name}"/>'


def item(text, level):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="2"/></w:numPr>')


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def read(body):
    return outline(docx.read(document(body)))


@pytest.mark.parametrize(
    ("markup", "level"),
    [
        (paragraph("Outlook", style("berschrift2")), 2),
        (paragraph("Outlook", style("Own")), 2),
        (paragraph("Outlook", '<w:outlineLvl w:val="0"/>'), 1),
        (paragraph(run("Outlook", '<w:sz w:val="40"/>')), 1),
        (paragraph(run("Out", "<w:b/>") + run("look", '<w:rStyle w:val="Fett"/>')), 4),
        (paragraph(run("Outlook", '<w:b w:val="0"/>'), style("Fett")), 0),
        (paragraph("Outlook", "<w:rPr><w:b/></w:rPr>"), 0),
        (paragraph("Outlook", style("Loop")), 0),
    ],
)
def test_headings_are_found_by_style_in_any_language_or_by_look(markup, level):
    first = docx.read(document(markup + paragraph(PROSE))).blocks[0]
    assert (first.text, first.level, first.kind == "heading") == ("Outlook", level, level > 0)


def test_list_items_get_their_marks():
    body = paragraph("Debt fell", style("Punkt")) + item("Mills", 0) + item("North", 1)
    body += item("South", 1) + item("Yards", 0) + item("East", 1)
    marked = ["• Debt fell", "1. Mills", "(a) North", "(b) South", "2. Yards", "(a) East"]
    assert read(body) == [("list_item", text) for text in marked]


def test_tables_and_lines_set_with_tab_stops_are_rows():
    tabbed = paragraph("<w:r><w:t>Tax</w:t><w:tab/><w:tab/><w:t>(30)</w:t></w:r>")
    assert read(table(["", "2024"], ["Revenue", "£", "1,204"]) + tabbed) == [
        ("paragraph", "2024"),
        ("table_row", "Revenue\t£1,204"),
        ("table_row", "Tax\t(30)"),
    ]


def test_the_text_is_as_it_stands_with_all_changes_accepted():
    runs = (
        run("Sales ")
        + "<w:del><w:r><w:delText>fell</w:delText><w:br/></w:r></w:del>"
        + f"<w:moveFrom>{run('moved')}</w:moveFrom><w:ins>{run('rose')}</w:ins>"
        + run("hidden", "<w:vanish/>")
        + "<w:r><w:instrText>PAGEREF x</w:instrText></w:r>"
        + f"<w:hyperlink>{run(' by 4.5')}</w:hyperlink>"
        + run("1", '<w:vertAlign w:val="superscript"/>')
    )
    body = f"<w:sdt><w:sdtContent>{paragraph(runs)}</w:sdtContent></w:sdt>"
    assert read(body) == [("paragraph", "Sales rose by 4.5¹")]


def test_a_text_box_is_read_once_and_after_its_paragraph():
    box = f"<w:txbxContent>{paragraph('A record year.')}</w:txbxContent>"
    both = f"<w:r><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:r>"
    assert read(paragraph(run("Sales ") + both + run("rose."))) == [
        ("paragraph", "Sales rose."),
        ("paragraph", "A record year."),
    ]


def test_headers_and_footers_are_furniture():
    content = docx.read(document(paragraph(PROSE), header1=paragraph("Fenwold plc")))
    assert (outline(content), content.furniture) == ([("paragraph", PROSE)], ("Fenwold plc",))


def test_no_entity_is_expanded(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hunter2")
    prolog = f'<!DOCTYPE r [<!ENTITY file SYSTEM "{secret.as_uri()}"><!ENTITY a "ha">]>'
    content = docx.read(document(paragraph("Sales rose.&file;&a;"), prolog))
    assert outline(content) == [("paragraph", "Sales rose.")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0" + bytes(500), "password"),
        (zipped({"xl/workbook.xml": "<a/>"}), "not a Word document"),
        (document("<w:p>"), "damaged"),
        (document(paragraph(PROSE))[:200], "cut short"),
    ],
    ids=["encrypted", "spreadsheet", "bad xml", "cut"],
)
def test_a_bad_document_is_refused_with_its_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        docx.read(data)


SETTINGS = ["sz", "b", "numId", "ilvl", "outlineLvl", "pStyle", "rStyle", "vertAlign"]
LEAVES = st.sampled_from(
    [run(PROSE), run("$"), run("12"), run(" "), "<w:tab/>", "<w:br/>", item("a", 1), table("ab")]
) | st.builds(
    '<w:{} w:val="{}"/>'.format,
    st.sampled_from(SETTINGS),
    st.sampled_from(["", "0", "2", "-1", "99999", "²", "Loop", "Own"]),
)
TREES = st.recursive(
    LEAVES,
    lambda inner: st.builds(
        lambda tag, children: f"<w:{tag}>{''.join(children)}</w:{tag}>",
        st.sampled_from(["p", "r", "pPr", "rPr", "numPr", "tbl", "tr", "tc", "txbxContent", "del"]),
        st.lists(inner, max_size=5),
    ),
    max_leaves=20,
)


@given(TREES, TREES)
def test_any_tree_gives_well_formed_blocks(body, settings):
    assert_well_formed(docx.read(document(body + paragraph(body or "a", settings))))


def symbol(font, code):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


@pytest.mark.parametrize(
    ("runs", "seen"),
    [
        (symbol("Symbol", "F02D") + run("7.1%"), "−7.1%"),
        (symbol("Symbol", "002D") + symbol("Symbol", "F0A0") + run("7"), "−€7"),
        (symbol("WP TypographicSymbols", "0042") + run("7.1%"), "–7.1%"),
        (symbol("Arial", "2212") + run("7.1%"), "−7.1%"),
        (symbol("Arial", "F096") + run("7.1%"), "–7.1%"),
        (symbol("Wingdings", "F0FC") + symbol("Symbol", "none") + run("7.1%"), "7.1%"),
        (run("\uf0b1\uf037", '<w:rFonts w:ascii="Symbol"/>'), "±7"),
        (
            "<w:r><w:softHyphen/><w:t>7.1% in re</w:t><w:softHyphen/></w:r>" + run("d"),
            "-7.1% in red",
        ),
        ("<w:r><w:noBreakHyphen/><w:t>7.1%</w:t></w:r>", "-7.1%"),
        (run("12.5") + run("1", '<w:position w:val="6"/>'), "12.5¹"),
        (run("12.5") + run("1)", '<w:vertAlign w:val="superscript"/>'), "12.5¹⁾"),
        (run("12", '<w:position w:val="2"/>'), "12"),
        (run("47.1", "<w:strike/>") + run("47.2", "<w:dstrike/>") + run("48.3"), "48.3"),
        (run("48.3", '<w:strike w:val="0"/>'), "48.3"),
    ],
)
def test_a_figure_reads_as_it_shows(runs, seen):
    assert read(paragraph(run("It was ") + runs + run("."))) == [("paragraph", f"It was {seen}.")]


def test_a_deleted_paragraph_mark_joins_its_paragraph_to_the_next():
    deleted = "<w:rPr><w:del/></w:rPr>"
    body = paragraph("Sales were £4", deleted + style("Own")) + paragraph("8.", deleted)
    body += paragraph("3 million.") + paragraph("They rose.", deleted)
    assert read(body) == [("paragraph", "Sales were £48.3 million."), ("paragraph", "They rose.")]
