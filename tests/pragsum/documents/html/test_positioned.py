"""Pages as converters from PDF write them."""

from textwrap import wrap

from tests.pragsum.documents.markup import PROSE, outline, page
from tests.support.decoding import read_html

SECOND = (
    "Our yard in the north had a harder time, as two floods closed it for a month in all. "
    "The insurers have paid for the damage, and a higher wall now stands along the river."
)
# Type is four times too large and scaled down, and lines are placed by their bottoms.
CSS = """
#pages {position:absolute; top:0; left:0} .page {position:relative; width:595px; height:842px}
.sheet {position:absolute; top:0; left:0; width:595px; height:842px}
.t {position:absolute; white-space:pre; font-size:1px; transform:matrix(0.25,0,0,0.25,0,0)}
.body {font-family:ff1; font-size:40px} .head {font-family:ff2; font-size:40px}
._ {display:inline-block} .kern {width:1.5px} .gap {width:500px}
@font-face {font-family:ff1; src:url('data:font/woff;base64,AAAA')}
@media print {.body {font-size:999pt}}
"""


def line(text, left, row, font="body"):
    return f'<div class="t {font}" style="left:{left}px;bottom:{700 - 13 * row}px">{text}</div>'


def column(text, left, first_row=0):
    return [line(each, left, row) for row, each in enumerate(wrap(text, 48), first_row)]


def sheet(lines):
    image = f'<img src="data:image/png;base64,{"QUJD" * 1000}"/>'
    return f'<div class="page"><div class="sheet">{image}{"".join(lines)}</div></div>'


def read(*sheets):
    return read_html(page(f'<div id="pages">{"".join(sheets)}</div>', CSS))


def test_lines_with_words_split_by_spans_reflow_under_their_heading():
    lines = [line("Our year", 50, -2, "head"), *column(PROSE, 50), *column(SECOND, 50, 7)]
    markup = sheet(lines).replace("capacity", 'capa<span class="_ kern"></span>city')
    content = read(markup)
    assert outline(content) == [
        ("heading", "Our year"),
        ("paragraph", PROSE),
        ("paragraph", SECOND),
    ]
    assert {block.page for block in content.blocks} == {None}


def test_columns_that_were_written_row_by_row_read_one_after_the_other():
    left, right = column(PROSE, 50), column(SECOND, 290)
    rows = [each for pair in zip(left, [*right, ""], strict=True) for each in pair]
    assert outline(read(sheet(rows))) == [("paragraph", PROSE), ("paragraph", SECOND)]


def test_wide_spans_part_the_cells_of_a_row():
    gap = '<span class="_ gap"> </span>'
    rows = [line(gap.join(cells), 50, row) for row, cells in enumerate(
        [("Revenue", "1,204", "1,100"), ("Cost of sales", "(800)", "(750)")]
    )]  # fmt: skip
    assert outline(read(sheet(rows))) == [
        ("table_row", "Revenue\t1,204\t1,100"),
        ("table_row", "Cost of sales\t(800)\t(750)"),
    ]


def test_running_footers_go_and_pages_that_flow_keep_their_place():
    def footed(text):
        return sheet([*column(text, 50), line("Fenwold plc Annual Report", 50, 52)])

    flowing = '<div class="page"><p>Wages rose.</p></div>'
    content = read(footed(PROSE), footed(SECOND), flowing, footed(PROSE.replace("mill", "yard")))
    assert [block.text[:8] for block in content.blocks] == [
        "The mill",
        "Our yard",
        "Wages ro",
        "The yard",
    ]
    assert content.furniture == ("Fenwold plc Annual Report",)


def test_lines_placed_by_their_tops_may_hold_several_with_breaks():
    style = "position:absolute;left:50px;top:100px;font-size:10px;line-height:15px"
    body = f'<p style="{style}">{"<br/>".join(wrap(PROSE, 48))}</p>'
    assert outline(read_html(page(body))) == [("paragraph", PROSE)]
