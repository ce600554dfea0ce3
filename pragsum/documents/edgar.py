"""An EDGAR submission: a header, then a filing's documents and exhibits in one text file."""

import re
from binascii import a2b_uu
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pragsum.documents import html
from pragsum.documents.model import Content
from pragsum.documents.parts import join_contents
from pragsum.documents.text import plain
from pragsum.errors import UnreadableError

_OPENING = re.compile(r"<DOCUMENT>\s*<TYPE>([^\s<]*)(.{0,2000}?)<TEXT>", re.DOTALL)
_HTML = re.compile(r"<(?:html|body|div|p|font)[\s>]", re.IGNORECASE)
_XBRL_WRAPPER = re.compile(r"\A\s*<XBRL>\s*")
# Plain filings mark their pages, tables, columns and footnotes with these.
_PLAIN_TAG = re.compile(r"<PAGE>[ \t]*\d*|</?(?:TABLE|CAPTION|S|C|FN|F\d+|R)>", re.IGNORECASE)
_UUENCODED_PDF = re.compile(r"\s*<PDF>\s*begin .*\n")
_FOREIGN_FORMS = ("20-F", "40-F", "6-K")
_REPORT_TITLE = re.compile(
    r"annual (?:report|information form)|financial statements|discussion and analysis", re.I
)
_OTHER_TITLE = re.compile(r"certif|consent|agreement|indenture", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>|&#?\w+;")
_TITLE_WORDS = 60


class _Document(NamedTuple):
    type: str
    description: str
    text: str


def read_text(submission: str) -> Content:
    """The main document, and then the exhibits that hold the annual report."""
    documents = _documents(submission)
    if (main := next(documents, None)) is None:
        raise UnreadableError(
            "this EDGAR file has a header but no document; download the complete submission"
        )
    if start := _UUENCODED_PDF.match(main.text):
        return _read_pdf(main.text[start.end() :])
    texts = [main.text, *(each.text for each in documents if _is_of_report(each, main.type))]
    contents = []
    for is_html, alike in groupby(texts, key=lambda text: bool(_HTML.search(text))):
        if is_html:
            contents.append(html.read_set(_XBRL_WRAPPER.sub("", text) for text in alike))
        else:
            contents += [plain.read_text(_PLAIN_TAG.sub(" ", text)) for text in alike]
    return join_contents(contents)


def _documents(submission: str) -> Iterator[_Document]:
    end = 0
    while opening := _OPENING.search(submission, end):
        end = submission.find("</TEXT>", opening.end())
        if end < 0:
            raise UnreadableError("the file is cut short; download it again")
        description = opening[2].partition("<DESCRIPTION>")[2]
        yield _Document(opening[1].upper(), description, submission[opening.end() : end])


def _is_of_report(exhibit: _Document, form: str) -> bool:
    """A 10-K's annual report is Exhibit 13. Foreign forms have no fixed number for theirs."""
    if not exhibit.type.startswith("EX-") or _UUENCODED_PDF.match(exhibit.text):
        return False
    number = re.split(r"\D", exhibit.type[3:])[0]
    if not form.startswith(_FOREIGN_FORMS):
        return number == "13"
    # From 100 on they are XBRL's data files.
    if len(number) > 2:
        return False
    words = _TAG.sub(" ", exhibit.text[:50_000]).split()[:_TITLE_WORDS]
    title = " ".join([exhibit.description, *words])
    is_titled = bool(_REPORT_TITLE.search(title)) and not _OTHER_TITLE.search(title)
    return is_titled or "contextRef=" in exhibit.text


def _read_pdf(encoded: str) -> Content:
    from pragsum.documents import pdf

    lines = encoded.partition("\nend")[0].splitlines()
    try:
        return pdf.read(b"".join([a2b_uu(line) for line in lines if line]))
    except ValueError as error:
        raise UnreadableError("the PDF in this EDGAR file is damaged; download it again") from error
