"""A web page's main text, without its menus, teasers and comments, as Trafilatura finds it."""

import warnings
from collections.abc import Iterator

from lxml import etree

from pragsum.documents import html
from pragsum.documents.cleaning import clean_text
from pragsum.documents.html.parsing import Element, parse
from pragsum.documents.model import Block, BlockKind, Content

with warnings.catch_warnings():
    # Its downloader, which is never used here, misses a library for proxies.
    warnings.filterwarnings("ignore", "SOCKS support")
    from trafilatura import bare_extraction

_INLINE_XBRL = b"://www.xbrl.org/2013/inlineXBRL"
_BLOCKS = {"head", "p", "list", "item", "quote", "table", "row", "div", "lb"}


def read(data: bytes) -> Content:
    """A filing, and a page with no main text to speak of, is read whole."""
    root = None if _INLINE_XBRL in data else parse(data)
    if root is not None:
        page = bare_extraction(
            etree.tostring(root, method="html", encoding=str), include_comments=False
        )
        if page and not isinstance(page, dict):
            blocks = tuple(block for block in _blocks(page.body) if block.text.strip("• "))
            if any(block.kind != "heading" for block in blocks):
                return Content(blocks)
    return html.read(data)


def _blocks(element: Element, kind: BlockKind = "paragraph") -> Iterator[Block]:
    if element.tag == "head":
        level = element.get("rend", "")[1:]
        yield Block("heading", _text(element), level=int(level) if level.isdecimal() else 0)
        return
    if element.tag == "row" and element.find(".//p") is None:
        yield Block("table_row", "\t".join(filter(None, map(_text, element))))
        return
    kind = "list_item" if element.tag == "item" else kind
    mark = "• " if kind == "list_item" else ""
    loose = [element.text or ""]
    for child in element:
        if child.tag in _BLOCKS or child.tag == "cell":
            yield Block(kind, clean_text(mark + "".join(loose)))
            yield from _blocks(child, kind)
            loose = []
        else:
            loose += child.itertext()
        loose.append(child.tail or "")
    yield Block(kind, clean_text(mark + "".join(loose)))


def _text(element: Element) -> str:
    return clean_text(" ".join(element.itertext()))
