import re
import zlib

import pypdfium2 as pdfium
import pytest
from PIL import Image
from reportlab.lib.colors import Color, black, navy, white
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfdoc

from pragsum.documents.pdf.layers import has_layers_off
from pragsum.documents.pdf.text_layer import read_text_layers
from tests.pragsum.documents.pdf.drawing import FERRIES, HARBOR, Drawing

LINE = "Profit doubled to 99.9 million, says an old draft."


def write(canvas, color=black, mode=0, outline=black):
    canvas.setStrokeColor(outline)
    canvas.setFillColor(color)
    canvas.setFont("Helvetica", 10)
    canvas.drawString(50, 400, LINE, mode=mode)


def panel(canvas, color, width=400):
    canvas.setFillColor(color)
    canvas.rect(40, 380, width, 50, stroke=0, fill=1)


def clip(canvas, *box):
    path = canvas.beginPath()
    path.rect(*box)
    canvas.clipPath(path, stroke=0)


def picture(canvas, color, box=(40, 300, 400, 200)):
    image = Image.new("RGB" if isinstance(color, str) else "RGBA", (40, 20), color)
    canvas.drawImage(ImageReader(image), *box, mask="auto")


def blob(canvas):
    path = canvas.beginPath()
    path.moveTo(40, 300)
    for step in range(30):
        path.lineTo(40 + 12 * step, 450 + step % 2 * 9)
    path.lineTo(400, 300)
    canvas.drawPath(path, stroke=0, fill=1)


def gradient(canvas):
    canvas.saveState()
    clip(canvas, 40, 380, 400, 50)
    canvas.linearGradient(40, 380, 440, 430, (navy, black))
    canvas.restoreState()


def frame(canvas):
    path = canvas.beginPath()
    path.rect(30, 370, 420, 70)
    path.rect(35, 375, 410, 60)
    canvas.drawPath(path, stroke=0, fill=1)


HIDDEN = {
    "transparent": lambda c: write(c, Color(0, 0, 0, 0)),
    "nearly transparent": lambda c: write(c, Color(0, 0, 0, 0.01)),
    "transparent on a photograph": lambda c: (picture(c, "navy"), write(c, Color(1, 1, 1, 0))),
    "invisible mode": lambda c: write(c, mode=3),
    "a clip that paints nothing": lambda c: write(c, mode=7),
    "white": lambda c: write(c, white),
    "nearly white": lambda c: write(c, Color(0.99, 0.99, 0.99)),
    "white on a white panel": lambda c: (panel(c, navy), panel(c, white), write(c, white)),
    "white on a white picture": lambda c: (picture(c, "white"), write(c, white)),
    "white inside a frame": lambda c: (frame(c), write(c, white)),
    "navy on navy": lambda c: (panel(c, navy), write(c, navy)),
    "black on black": lambda c: (panel(c, black), write(c)),
    "under a panel": lambda c: (write(c), panel(c, white)),
    "under a picture": lambda c: (write(c), picture(c, "navy")),
    "under a gradient": lambda c: (write(c), gradient(c)),
    "under a shape of many sides": lambda c: (write(c), blob(c)),
    "outlined in white": lambda c: write(c, mode=1, outline=white),
    "clipped away": lambda c: (clip(c, 0, 0, 10, 10), write(c)),
    "clipped to nothing": lambda c: (clip(c, 60, 402, 0, 0), write(c)),
    "off the page": lambda c: (c.translate(700, 0), write(c)),
}
SHOWN = {
    "white on a dark panel": lambda c: (panel(c, navy), write(c, white)),
    "white on a picture": lambda c: (picture(c, "navy"), write(c, white)),
    "white on a gradient": lambda c: (gradient(c), write(c, white)),
    "white on two panels": lambda c: (
        panel(c, navy, 99),
        panel(c, black, 30),
        c.translate(99, 0),
        panel(c, navy),
        c.translate(-99, 0),
        write(c, white),
    ),
    "white on a thick line": lambda c: (
        c.setLineWidth(30),
        c.line(40, 404, 400, 404),
        write(c, white),
    ),
    "white with an outline": lambda c: write(c, white, mode=2),
    "outlined": lambda c: write(c, Color(0, 0, 0, 0), mode=1),
    "light gray": lambda c: write(c, Color(0.85, 0.85, 0.85)),
    "half transparent": lambda c: write(c, Color(0, 0, 0, 0.3)),
    "under a highlight": lambda c: (write(c), panel(c, Color(1, 1, 0, 0.4))),
    "under a clear picture": lambda c: (write(c), picture(c, (0, 0, 0, 0))),
    "under a panel that is clipped": lambda c: (write(c), clip(c, 0, 0, 9, 9), panel(c, navy)),
    "inside a frame": lambda c: (write(c), frame(c)),
    "over a hidden copy": lambda c: (write(c, white), write(c)),
    "transparent on its own picture": lambda c: (
        picture(c, "navy", (48, 395, 230, 16)),
        write(c, Color(0, 0, 0, 0)),
    ),
    "over a copy that is cut": lambda c: (
        c.saveState(),
        clip(c, 40, 380, 71, 50),
        write(c),
        c.restoreState(),
        write(c),
    ),
    "in a snug clip": lambda c: (clip(c, 50, 399, 300, 8), write(c)),
}


def page_with(draw, in_form=False, rotation=0):
    page = Drawing((700, 700))
    page.canvas.setPageRotation(rotation)
    page.paragraphs(50, 100, HARBOR, FERRIES)
    page.canvas.saveState()
    if in_form:
        page.canvas.beginForm("inset")
        draw(page.canvas)
        page.canvas.endForm()
        page.canvas.translate(20, -150)
        page.canvas.scale(1.1, 1.1)
        page.canvas.doForm("inset")
    else:
        draw(page.canvas)
    page.canvas.restoreState()
    return page


def on_the_page_and_in_a_form(ways):
    """ReportLab writes no transparency and no gradient into a form."""
    plain = [way for way in ways if not re.search("transparent|highlight|gradient", way)]
    cases = [(way, False) for way in ways] + [(way, True) for way in plain]
    return pytest.mark.parametrize(("way", "in_form"), cases)


@on_the_page_and_in_a_form(HIDDEN)
def test_text_that_nobody_can_see_is_left_out(way, in_form):
    assert page_with(HIDDEN[way], in_form).texts() == [HARBOR, FERRIES]


@on_the_page_and_in_a_form(SHOWN)
def test_text_that_shows_stays(way, in_form):
    assert page_with(SHOWN[way], in_form).texts() == [HARBOR, FERRIES, LINE]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_turned_page_is_judged_in_the_right_place(rotation):
    assert LINE in page_with(SHOWN["white on a thick line"], rotation=rotation).texts()


@pytest.mark.parametrize(
    "hide",
    [lambda c: c.setFillAlpha(0), lambda c: c.setFillColor(white), lambda c: clip(c, 0, 0, 9, 9)],
)
def test_a_form_takes_its_color_and_its_clip_from_the_page(hide):
    def draw(canvas):
        canvas.beginForm("draft")
        canvas.drawString(50, 400, LINE)
        canvas.endForm()
        hide(canvas)
        canvas.doForm("draft")

    assert page_with(draw).texts() == [HARBOR, FERRIES]


def test_of_a_line_that_is_cut_only_the_words_that_show_stay():
    page = page_with(lambda canvas: (clip(canvas, 40, 380, 71, 50), write(canvas)))
    assert page.texts() == [HARBOR, FERRIES, "Profit doubled"]


def test_hidden_text_is_found_among_letters_that_are_drawn_one_by_one():
    page = Drawing((1200, 600))
    for y, text in enumerate((HARBOR, FERRIES, LINE, HARBOR)):
        page.canvas.setFillColor(white if text == LINE else black)
        x = 50
        for letter in text:
            x = page.text(x, 200 + 40 * y, letter)
    assert page.texts() == [HARBOR, FERRIES, HARBOR]


@pytest.mark.parametrize("hidden", ["1", "-", "not "])
@pytest.mark.parametrize("offset", range(7))
def test_one_hidden_sign_or_word_is_found_among_letters_drawn_one_by_one(hidden, offset):
    page = Drawing((1200, 600))
    shown = "X" + "x" * offset + " was 48.3 million."
    lines = [HARBOR, FERRIES, shown.replace("48", "|48"), HARBOR]
    for y, text in enumerate(lines):
        x = 50
        for letter in text:
            page.canvas.setFillColor(white if letter == "|" else black)
            for each in hidden if letter == "|" else letter:
                x = page.text(x, 200 + 40 * y, each)
    assert " ".join(page.texts()).split() == f"{HARBOR} {FERRIES} {shown} {HARBOR}".split()


def test_a_small_picture_hides_the_word_under_it():
    def draw(canvas):
        write(canvas)
        picture(canvas, "white", (49, 396, 26, 13))

    assert page_with(draw).texts()[-1] == LINE.removeprefix("Profit ")


@pytest.mark.parametrize("is_on", [False, True])
def test_a_layer_is_read_only_if_it_is_switched_on(is_on):
    def draw(canvas):
        canvas.addLiteral("/OC /Draft BDC")
        write(canvas)
        canvas.addLiteral("EMC")

    page = page_with(draw)
    document = page.canvas._doc
    layer = document.Reference(pdfdoc.PDFDictionary({"Type": "/OCG", "Name": "(Draft)"}))
    layers = pdfdoc.PDFArray([layer])
    states = pdfdoc.PDFDictionary({"ON" if is_on else "OFF": layers})
    document.Catalog.OCProperties = pdfdoc.PDFDictionary({"OCGs": layers, "D": states})
    document.Catalog.__NoDefault__ = [*document.Catalog.__NoDefault__, "OCProperties"]
    page.next_page()
    resources = document.Pages.pages[0].Resources = pdfdoc.PDFResourceDictionary()
    resources.basicFonts()
    resources.basicProcs()
    resources.Properties = {"Draft": layer}
    assert page.texts() == [HARBOR, FERRIES, LINE][: 2 + is_on]


@pytest.mark.parametrize(("layers", "is_off"), [(b"[7 0 R]", True), (b" [ ]", False)])
def test_layers_are_found_in_a_stream_of_objects(layers, is_off):
    packed = zlib.compress(b"<</OCProperties<</D<</OFF%b>>>>>>" % layers)
    data = b"9 0 obj<</Type/ObjStm/N 1>>stream\r\n%b\nendstream" % packed
    assert has_layers_off(pdfium.PdfDocument.new(), data) == is_off


def test_a_page_that_is_mostly_invisible_text_is_no_scan_without_a_picture():
    page = Drawing()
    page.text(50, 300, "The year in brief.")
    write(page.canvas, mode=3)
    assert page.texts() == ["The year in brief."]


@pytest.mark.parametrize(("color", "mode"), [(black, 3), (Color(0, 0, 0, 0), 0), (black, 0)])
@pytest.mark.parametrize("is_under", [False, True])
def test_the_text_that_a_scanner_recognized_stays(color, mode, is_under):
    paper, page = Drawing(), Drawing()
    write(paper.canvas)
    steps = [lambda: page.picture(paper.scanned()), lambda: write(page.canvas, color, mode)]
    for step in steps[::-1] if is_under else steps:
        step()
    assert read_text_layers(pdfium.PdfDocument(page.data()))[0].runs[0].text == LINE
