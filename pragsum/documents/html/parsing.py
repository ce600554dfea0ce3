"""From markup to a tree.

XHTML is read by the HTML parser too. That knows no DTD, so it can fetch nothing and expands only
the entities of HTML itself, and it forgives the filings that are not well-formed.
"""

import re

from lxml import etree

from pragsum.documents.parts import check_text_size
from pragsum.errors import UnreadableError

Element = etree._Element

# A tree takes some 300 bytes a tag.
MAX_TAGS = 8_000_000
_PROLOG = 4096
_EMBEDDED_FILE = re.compile(rb";base64,(?:\s{0,2}[A-Za-z0-9+/=]{60,}+)++")
_XHTML = re.compile(rb"<\?xml|<html[^<>]* xmlns=")
_OWN_ENTITIES = re.compile(rb"<!DOCTYPE[^<>\[]{0,300}\[")
_END = re.compile(rb"</(?:\w{1,8}:)?(?:html|body)\s{0,8}>", re.I)
# Dropped before parsing: blank cells, which are half of a filing's elements, and </html>, after
# which the parser would ignore a filing's exhibits.
# In early filings, <S> before <C> marks a table's first column, and strikes nothing out.
_UNWANTED = re.compile(
    rb"""<(?:
        [tT][dD](?:\ [^>]{0,999}+)?
        (?: (?<=/)>
          | >(?:<(?:font|FONT|span)[^>]{0,999}+>)?+
            (?:&nbsp;|&\#160;|\s)*+(?:</(?:font|FONT|span)>)?+</[tT][dD]>
        )
      | /html> | /HTML> | [sS]>(?=\s*+<[cC]>)
    )""",
    re.VERBOSE,
)


def parse(source: str) -> Element | None:
    """The root, if there is any element. Tags and attribute names are in lower case."""
    data = source.encode(errors="replace")
    data = _EMBEDDED_FILE.sub(b"", data)
    check_markup_size(data)
    is_ended = _END.search(data, max(0, len(data) - _PROLOG)) or b"</html>" in data
    if not is_ended and (
        data.rfind(b"<") > data.rfind(b">") > 0 or _XHTML.search(data, 0, _PROLOG)
    ):
        raise UnreadableError("the file is cut short; download it again")
    if opening := _OWN_ENTITIES.search(data, 0, _PROLOG):
        data = data[: opening.start()] + data[opening.end() :].partition(b"]>")[2]
    data = _UNWANTED.sub(b"", data)
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, collect_ids=False, huge_tree=True
    )
    root = etree.fromstring(data or b" ", parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        raise UnreadableError(
            "the file's tags are nested too deeply; open it in a browser and print it to PDF"
        )
    return root


def text_of(element: Element) -> str:
    """All the text inside an element, hidden or not."""
    if not len(element):
        return element.text or ""
    return etree.tostring(element, method="text", encoding=str, with_tail=False)


def check_markup_size(data: bytes) -> None:
    check_text_size(len(data))
    if len(data) > MAX_TAGS and data.count(b"<") > MAX_TAGS:
        raise UnreadableError(
            f"the file has more than {MAX_TAGS:,} tags, which is the limit; "
            "split it or save it as PDF"
        )
