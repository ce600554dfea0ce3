from binascii import b2a_uu

import pytest

from pragsum.documents.reading import parse_document
from pragsum.errors import UnreadableError
from tests.pragsum.documents.markup import PROSE, RESOURCES, number, page
from tests.pragsum.documents.pdf.drawing import Drawing

HEADER = "<SEC-DOCUMENT>1.txt : 20250301\n<SEC-HEADER>\nACCESSION NUMBER:\t1\n</SEC-HEADER>\n"


def submission(*documents, header=HEADER):
    return header + "".join(
        f"<DOCUMENT>\n<TYPE>{kind}\n<SEQUENCE>1\n<TEXT>\n{text}\n</TEXT>\n</DOCUMENT>\n"
        for kind, text in documents
    )


def html(text):
    return page(f"<p>{text}</p>").decode()


@pytest.mark.parametrize("written", [html, "<PAGE> 2\n{}\n".format])
@pytest.mark.parametrize(
    ("header", "suffix", "encoding"),
    [
        (HEADER, ".txt", "utf-8"),
        (f"-----BEGIN PRIVACY-ENHANCED MESSAGE-----\n\n{HEADER}", ".TXT", "utf-16"),
        ("", ".htm", "utf-8-sig"),
    ],
)
def test_the_main_document_and_exhibit_13_are_read(written, header, suffix, encoding):
    text = submission(
        ("10-K", html("We run three mills.")),
        ("EX-10.1", written("The tenant shall pay the rent.")),
        ("EX-13.1", written("Sales rose by a tenth.")),
        ("EX-99", written("Financial statements of another company.")),
        ("GRAPHIC", "begin 644 logo.jpg\nM_]C_X\nend"),
        header=header,
    )
    document = parse_document(text.replace("\n", "\r\n").encode(encoding), suffix)
    assert document.text == "We run three mills.\nSales rose by a tenth."


def test_a_foreign_forms_report_is_known_by_its_title_or_its_tags():
    text = submission(
        ("40-F", f"<XBRL>\n{html(RESOURCES.format(hidden=''))}\n</XBRL>"),
        ("EX-13.1", html("Certification of the annual report")),
        ("EX-99.1", html("Annual Information Form")),
        ("EX-99.2", html(f"Sales were {number(5)} euros.")),
        ("EX-101.SCH", "<XBRL>Financial statements</XBRL>"),
    )
    document = parse_document(text.encode(), ".txt")
    assert document.text == "Annual Information Form\nSales were 5 euros."
    assert [fact.value for fact in document.facts] == [5]


def test_an_early_filings_table_loses_its_tags_and_keeps_its_rows():
    table = "<TABLE>\n<S>          <C>      <C>\nNet sales    1,204    1,100\n</TABLE>"
    for text in (table, f"<html><pre>{table}</pre></html>"):
        document = parse_document(submission(("10-K405", text)).encode(), ".txt")
        assert document.text.split() == ["Net", "sales", "1,204", "1,100"]


def test_a_report_that_was_filed_as_a_pdf_is_read():
    drawing = Drawing()
    drawing.paragraphs(50, 200, PROSE)
    data = drawing.data()
    lines = b"".join(b2a_uu(data[start : start + 45]) for start in range(0, len(data), 45))
    text = submission(("ARS", f"<PDF>\nbegin 644 a.pdf\n{lines.decode()}\nend\n</PDF>"))
    assert parse_document(text.encode(), ".txt").text == PROSE


@pytest.mark.parametrize(
    ("text", "cause"), [(HEADER, "no document"), (submission(("10-K", PROSE))[:-40], "cut short")]
)
def test_an_incomplete_submission_is_refused(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_document(text.encode(), ".txt")
