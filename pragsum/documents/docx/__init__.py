"""Word documents."""

import re
from zipfile import ZipFile

from lxml import etree

from pragsum.documents.archives import open_archive, read_entry
from pragsum.documents.cleaning import clean_text
from pragsum.documents.docx.body import read_body
from pragsum.documents.docx.revisions import accept_revisions
from pragsum.documents.docx.styles import Numbering, Styles
from pragsum.documents.flow.blocks import build_blocks
from pragsum.documents.html.parsing import Element, check_markup_size
from pragsum.documents.model import Content
from pragsum.documents.signatures import OFFICE_CONTAINER
from pragsum.errors import UnreadableError

_MAIN_PART = re.compile(r"word/document\d?\.xml")
_MARGIN_PART = re.compile(r"word/(?:header|footer)\d{0,2}\.xml")


def read(data: bytes) -> Content:
    if data.startswith(OFFICE_CONTAINER):
        raise UnreadableError(
            "the file is protected by a password, or is in Word's old format; "
            "save it as .docx without a password"
        )
    with open_archive(data) as archive:
        names = sorted(set(archive.namelist()))
        main = next(filter(_MAIN_PART.fullmatch, names), None)
        if main is None:
            raise UnreadableError("this is not a Word document; save it from Word as .docx")
        styles = Styles(_part(archive, "word/styles.xml"))
        numbering = Numbering(_part(archive, "word/numbering.xml"))
        pieces = read_body(_part(archive, main), styles, numbering)
        margins = [
            clean_text(piece.text)
            for name in filter(_MARGIN_PART.fullmatch, names)
            for piece in read_body(_part(archive, name), styles, numbering)
        ]
    blocks = tuple([block for _, block in build_blocks(pieces)])
    return Content(blocks, furniture=tuple(dict.fromkeys(filter(None, margins))))


def _part(archive: ZipFile, name: str) -> Element:
    if name not in archive.namelist():
        return etree.Element("missing")
    data = read_entry(archive, name)
    check_markup_size(data)
    parser = etree.XMLParser(
        resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise UnreadableError("the file is damaged; open it in Word and save it again") from error
    # Each text box has a second copy, for older programs.
    for copy in list(root.iter("{*}Fallback")):
        copy.clear()
    accept_revisions(root)
    return root
