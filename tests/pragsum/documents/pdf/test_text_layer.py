from pragsum.documents import pdf
from pragsum.documents.pdf.blocks import build_blocks
from pragsum.documents.pdf.geometry import REGULAR, Page, Run
from pragsum.runtime import workers
from tests.pragsum.documents.pdf.drawing import HARBOR, Drawing


def test_letters_that_were_drawn_one_by_one_make_words():
    page, x = Drawing(), 50
    for letter in "Years ended in December 2024":
        x = page.text(x, 200, letter)
    assert page.texts() == ["Years ended in December 2024"]


def test_text_outside_the_page_is_left_out():
    page = Drawing()
    page.paragraphs(50, 200, HARBOR)
    page.text(700, 200, "Proof 3, for the printer")
    assert page.texts() == [HARBOR]


def test_a_page_of_several_thousand_words_loses_none():
    page = Drawing((1200, 1600))
    page.paragraphs(50, 300, " ".join([HARBOR] * 80), width=1100)
    assert page.texts() == [" ".join([HARBOR] * 80)]


def mended(text):
    [block] = build_blocks([Page(1, 595, 842, [Run(text, 50, 400, 200, 10, REGULAR, 0)])], [])
    return block.text


def test_ligatures_become_letters_even_where_the_font_does_not_name_them():
    assert mended("Pro\ufb01t rose.") == "Profit rose."
    assert mended("Cash \x15ow and pro\x16ts; the flow.") == "Cash flow and profits; the flow."


def test_an_unnamed_apostrophe_is_no_ligature():
    assert mended("The company\x19s year.") == "The companys year."


def test_a_lone_pdf_reads_the_same_on_several_cores(monkeypatch):
    monkeypatch.setattr(workers, "core_count", lambda: 3)
    drawing = Drawing()
    for number in range(25):
        drawing.paragraphs(60, 200 + 15 * number, HARBOR)
        drawing.next_page()
    [(data, content)] = workers.map_isolated(pdf.read, [drawing.data()])
    assert content == pdf.read(data)
    assert len({block.page for block in content.blocks}) > 20
