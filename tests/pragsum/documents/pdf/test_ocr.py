import io
import shutil

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image

import pragsum
from pragsum.documents.first_pages import showing_first_pages
from pragsum.documents.pdf import scans, tesseract
from pragsum.documents.pdf.hocr import read_hocr
from pragsum.documents.pdf.rendering import render
from pragsum.documents.pdf.text_layer import read_text_layers
from pragsum.documents.reading import read_document
from pragsum.errors import UnavailableError, UnreadableError
from pragsum.rendering.outline import outline
from pragsum.runtime.programs import TESSERACT, Program
from tests.pragsum.documents.pdf.drawing import FERRIES, HARBOR, OUTLOOK, THANKS, Drawing, wrap

SMALL = (420, 300)
GERMAN = (
    "Die Fähren beförderten im vergangenen Geschäftsjahr weniger Fahrgäste, weil Stürme die "
    "nördliche Strecke für elf Tage schlossen. Für den Sommer erwarten wir größere Nachfrage."
)

needs_tesseract = pytest.mark.skipif(
    not TESSERACT.is_fetched, reason="Tesseract is not fetched: run `pragsum setup`"
)


@pytest.fixture
def offline(monkeypatch):
    def refuse(program):
        raise UnavailableError("Tesseract could not be fetched. Run `pragsum setup`.")

    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(Program, "ensure", refuse)


def printed(*texts):
    page = Drawing(SMALL)
    page.paragraphs(30, 60, *texts, width=360)
    return page.scanned()


def scan_of(image):
    page = Drawing(tuple(side * 72 / 200 for side in image.size))
    page.picture(image)
    return page


def text_report(fill_third_page):
    drawing = Drawing(SMALL)
    for number in range(1, 7):
        if number == 3:
            fill_third_page(drawing)
        else:
            drawing.paragraphs(30, 60, HARBOR, FERRIES, OUTLOOK, width=300 + 10 * number)
        drawing.next_page()
    return drawing


def unread(drawing):
    document = pdfium.PdfDocument(drawing.data())
    return scans.find_unread(document, read_text_layers(document))


def garble(page, shift, mode=0):
    """Draws text with each character's code off by `shift`."""
    text = page.canvas.beginText(30, 240)
    text.setTextRenderMode(mode)
    text.setFont("Helvetica", 8)
    for line in wrap(f"{THANKS} {OUTLOOK}", 360):
        text.textLine("".join(chr(ord(each) + shift) if each.isalpha() else each for each in line))
    page.canvas.drawText(text)


def test_a_photograph_or_a_blank_page_among_text_needs_no_ocr(offline, capsys):
    noise = np.random.default_rng(0).integers(90, 255, (30, 42), np.uint8)
    photograph = Image.fromarray(noise).resize((840, 600), Image.Resampling.BICUBIC)
    for fill in (lambda page: page.picture(photograph), lambda page: None):
        assert {block.page for block in text_report(fill).read().blocks} == {1, 2, 4, 5, 6}
    assert capsys.readouterr().err == ""


def test_a_scanned_page_among_text_is_noticed_in_spite_of_its_stamp():
    def fill(page):
        page.picture(printed(HARBOR, FERRIES, THANKS))
        page.text(30, 20, "Registry 4471")

    assert unread(text_report(fill)) == [3]


def test_a_text_layer_of_shifted_letters_is_noticed():
    assert unread(text_report(lambda page: garble(page, 1))) == [3]


def test_offline_a_scan_fails_and_names_the_remedy(offline):
    with pytest.raises(UnavailableError, match="pragsum setup"):
        scan_of(printed(HARBOR)).read()


def test_offline_one_garbled_page_is_left_out(offline):
    content = text_report(lambda page: garble(page, 1)).read()
    assert {block.text for block in content.blocks} == {HARBOR, FERRIES, OUTLOOK}
    assert content.skipped_pages == (3,)


def test_offline_a_lone_scan_is_left_out_of_a_short_report_too(offline):
    report = Drawing(SMALL)
    report.paragraphs(30, 60, HARBOR, FERRIES, OUTLOOK, width=360)
    report.next_page()
    report.picture(printed(HARBOR, FERRIES, THANKS))
    assert report.read().skipped_pages == (2,)


def test_offline_the_summary_names_the_unread_page_and_the_fix(offline, tmp_path):
    (path := tmp_path / "report.pdf").write_bytes(text_report(lambda page: garble(page, 1)).data())
    summary = pragsum.summarize(path)
    [warning] = [each for each in summary.to_dict()["warnings"] if each["kind"] == "pages_unread"]
    assert warning["page"] == 3
    [shown] = [part for part in outline(summary, path.name) if "Page 3 needs OCR" in part.text]
    assert (shown.kind, shown.detail) == ("warning", "")
    assert "pragsum setup" in shown.text
    assert not shown.text.endswith(".")


def test_a_page_on_which_tesseract_fails_is_left_out(tmp_path, monkeypatch):
    program = tmp_path / "tesseract"
    program.write_text("#!/bin/sh\nprintf 'List of languages:\\neng\\nell\\n'\nexit 1\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    content = text_report(lambda page: page.picture(printed(HARBOR, FERRIES, THANKS))).read()
    assert (content.skipped_pages, content.ocr_pages) == ((3,), ())
    with pytest.raises(UnreadableError, match="Tesseract failed"):
        scan_of(printed(HARBOR)).read()


def test_a_huge_page_is_rendered_small():
    for size in ((200_000, 200_000), (1_000_000, 20)):
        page = pdfium.PdfDocument.new().new_page(*size)
        image, _ = render(page, 4, 1_000_000)
        assert image.size < 1_100_000
        assert max(image.shape) < 32_767


def test_the_tesseract_on_the_path_is_used_only_for_languages_that_it_has(tmp_path, monkeypatch):
    program = tmp_path / "tesseract"
    program.write_text("#!/bin/sh\nprintf 'List of languages:\\neng\\nfra\\n'\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(Program, "ensure", lambda program: tmp_path / "fetched")
    assert tesseract.with_model("fra").command == (str(program),)
    assert tesseract.with_model("ell+eng").command[0] == f"{tmp_path}/fetched/bin/tesseract"


def test_a_doubtful_number_keeps_its_cell_and_doubtful_words_are_dropped():
    words = [("[Revenue", 0, 95), ("4,2l0", 300, 20), ("4,210", 600, 30), ("3,905", 900, 95)]
    spans = "".join(
        f"<span title='bbox {x} 0 {x + 90} 20; x_wconf {sure}'>{text}</span>"
        for text, x, sure in words
    )
    hocr = (
        f"<html><p><span title='bbox 0 0 990 20; baseline 0 0; x_size 20'>{spans}</span></p></html>"
    )
    runs, _ = read_hocr(hocr.encode(), 2)
    assert [run.text for run in runs] == ["Revenue", "?", "3,905"]


@needs_tesseract
def test_a_scan_that_is_askew_is_read_in_its_own_language_and_a_pipe_gets_no_progress_bar(capsys):
    image = printed(GERMAN).rotate(0.8, Image.Resampling.BICUBIC, fillcolor=255)
    content = scan_of(image).read()
    assert [block.text for block in content.blocks] == [GERMAN]
    assert content.ocr_pages == (1,)
    assert capsys.readouterr().err == ""


@needs_tesseract
def test_a_garbled_page_is_read_from_what_it_shows():
    def fill(page):
        page.picture(printed(THANKS))
        garble(page, 1, mode=3)

    content = text_report(fill).read()
    assert [block.text for block in content.blocks if block.page == 3] == [THANKS]
    assert content.ocr_pages == (3,)


@needs_tesseract
def test_a_page_that_was_scanned_upside_down_is_turned():
    image = printed(HARBOR, FERRIES).rotate(180)
    content = text_report(lambda page: page.picture(image)).read()
    assert [block.text for block in content.blocks if block.page == 3] == [HARBOR, FERRIES]


@needs_tesseract
def test_a_scan_of_nothing_legible_is_refused():
    with pytest.raises(UnreadableError, match="OCR found none"):
        scan_of(Image.new("L", (400, 400), 230)).read()


def test_offline_a_report_with_a_part_that_needs_ocr_fails(offline):
    report = Drawing()
    for number in range(12):
        if number in (5, 6):
            garble(report, 1)
        else:
            report.paragraphs(50, 300, HARBOR, FERRIES)
        report.next_page()
    with pytest.raises(UnavailableError, match="pragsum setup"):
        report.read()


@needs_tesseract
def test_progress_on_a_terminal_names_the_file(tmp_path, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    (path := tmp_path / "scan.pdf").write_bytes(scan_of(printed(HARBOR)).data())
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    read_document(path)
    assert "OCR of scan.pdf" in terminal.getvalue()


@needs_tesseract
def test_a_long_scans_first_pages_are_shown_early_and_the_result_is_the_same(monkeypatch):
    monkeypatch.setattr("pragsum.documents.pdf.ocr.FIRST_PAGES", 1)
    scan = scan_of(printed(HARBOR))
    scan.next_page()
    scan.picture(printed(FERRIES))
    with showing_first_pages((shown := []).append):
        whole = scan.read()
    assert whole == scan.read()
    assert {block.page for block in whole.blocks} == {1, 2}
    assert [content.blocks for content in shown] == [whole.blocks[:1]]
