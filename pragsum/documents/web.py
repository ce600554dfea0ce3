"""A web page's main text, without its menus, teasers and comments, as Trafilatura finds it."""

import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lxml import etree

from pragsum.documents import html
from pragsum.documents.cleaning import clean_text
from pragsum.documents.html.inline import apply_inline_styles
from pragsum.documents.html.parsing import Element, parse
from pragsum.documents.model import Block, BlockKind, Content
from pragsum.runtime.extras import import_extra

with warnings.catch_warnings():
    # Its downloader, which is never used here, misses a library for proxies.
    warnings.filterwarnings("ignore", "SOCKS support")
    _trafilatura = import_extra("trafilatura", "web")

_INLINE_XBRL = "://www.xbrl.org/2013/inlineXBRL"
_BLOCKS = {"head", "p", "list", "item", "quote", "table", "row", "div", "lb"}
_NOTICE = re.compile(
    r"(?<!\S)(?:cookies?|consent|gdpr)(?:[-_]?(?:banner|bar|consent|notice|popup))?(?!\S)", re.I
)
_MARKS = re.compile(r"^[\W\d]+(?=[^\W\d])|[\W_]+")
# In characters. With less main text than this, Trafilatura runs all of a page's text together.
_SHORTEST_MAIN_TEXT = 250
_LONGEST_NOTICE = 600


def read_text(source: str) -> Content:
    """A filing, and a page with no main text to speak of, is read whole."""
    root = None if _INLINE_XBRL in source else parse(source)
    if root is None:
        return html.read_text(source)
    apply_inline_styles(root)
    _prepare(root)
    source = etree.tostring(root, method="html", encoding=str)
    whole = html.read_text(source).blocks
    page = _trafilatura.bare_extraction(source, include_comments=False)
    main = [block for block in _blocks(page.body) if block.text.strip("• ")] if page else []
    text = " ".join(block.text for block in main)
    if len(text) < _SHORTEST_MAIN_TEXT:
        found = "".join(_key(block.text) for block in main) + _key(text)
        main = [block for block in whole if _key(block.text) in found]
    if any(block.kind != "heading" for block in main):
        return Content(tuple(_with_headings(main, whole, root)))
    return Content(whole or _description(root))


def _prepare(root: Element) -> None:
    """Trafilatura keeps notices on a short page, and drops a section for a word in its anchor."""
    for element in list(root.iter("nav", "noscript", "div", "section", "p")):
        marks = f"{element.get('class', '')} {element.get('id', '')}"
        if element.tag in ("nav", "noscript") or _NOTICE.search(marks):
            if len(_text(element)) <= _LONGEST_NOTICE and element.find(".//h1") is None:
                element.clear(keep_tail=True)
        elif _is_named_after_its_heading(element):
            del element.attrib["id"]


def _is_named_after_its_heading(element: Element) -> bool:
    """True of a manual's sections, but not of comments, which have forms, or of teasers."""
    if element.tag != "section" or not element.get("id") or len(element) < 2:
        return False
    heading, first = element[:2]
    is_prose = first.tag == "p" and bool((first.text or "").strip())
    return (
        is_prose
        and _key(element.get("id", "")) == _key(_text(heading))
        and element.find(".//form") is None
        and bool(element.xpath("../section[2]"))
    )


def _with_headings(main: Sequence[Block], whole: Sequence[Block], root: Element) -> Iterator[Block]:
    """Puts back the headings that Trafilatura drops, or doesn't see because they are only bold."""
    tagged = {_key(_text(tag)) for tag in root.iter("h1", "h2", "h3", "h4", "h5", "h6")}
    titles = {_key(b.text): a for a, b in pairwise(whole) if a.kind == "heading"}
    by_text = {title.text: title for title in titles.values()}
    is_titled = False
    for found in main:
        block = by_text.get(found.text, found) if found.kind == "paragraph" else found
        title = titles.pop(_key(block.text), None)
        if title and not is_titled and block.kind != "heading" and _key(title.text) in tagged:
            yield title
        yield block
        is_titled = block.kind == "heading"


def _description(root: Element) -> tuple[Block, ...]:
    """The meta description, which is the only text of a page that scripts fill in."""
    metas = (meta for meta in root.iter("meta") if meta.get("name", "").lower() == "description")
    texts = filter(None, (clean_text(meta.get("content", "")) for meta in metas))
    return tuple(Block("paragraph", text) for text in texts)[:1]


def _key(text: str) -> str:
    """A key to compare blocks by, without spaces, punctuation and list numbers."""
    return _MARKS.sub("", text.lower())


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
