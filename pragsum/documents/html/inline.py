"""Writes into a tree's text what its styles do to it, for readers that look at no styles."""

import re
from collections.abc import Iterator

from lxml import etree

from pragsum.documents.cleaning import restore_minus_signs
from pragsum.documents.flow.pieces import Look, with_marks_raised
from pragsum.documents.html.parsing import Element
from pragsum.documents.html.styles import Style, Styles

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def apply_inline_styles(root: Element) -> None:
    """Drops struck-out text, raises footnote marks, and makes minus signs visible."""
    places = list(_text_places(root))
    texts: list[str] = []
    looks: list[Look] = []
    for element, attribute, look, gap in places:
        text = "" if look.struck else getattr(element, attribute) or ""
        if text and (look.raised or look.lifted):
            text = with_marks_raised(text, look, [*texts[-12:], gap], [*looks[-12:], look])
        texts.append(gap + text)
        looks.append(look)
    whole, end = restore_minus_signs("".join(texts)), 0
    for (element, attribute, _, gap), text in zip(places, texts, strict=True):
        start, end = end + len(gap), end + len(text)
        if whole[start:end] != (getattr(element, attribute) or ""):
            setattr(element, attribute, _NOT_XML.sub(" ", whole[start:end]))


def _text_places(root: Element) -> Iterator[tuple[Element, str, Look, str]]:
    """Each element's `text` and `tail` in order, with its look, and a space at a block's edge."""
    styles, open_styles = Styles(root), [Style("block", Look())]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if event == "start":
            open_styles.append(style := styles.of(element, open_styles[-1]))
        else:
            style = open_styles.pop()
        gap = "" if style.role == "inline" else " "
        yield element, "text" if event == "start" else "tail", open_styles[-1].look, gap
