"""The body of a message that has no plain text."""

import re

from pragsum.documents.html.inline import apply_inline_styles
from pragsum.documents.html.parsing import parse, text_of
from pragsum.errors import UnreadableError

_LINE_TAGS = re.compile(r"br|p|div|li|tr|hr|h[1-6]|d[td]|blockquote|pre")
_SIGNATURE = re.compile("signature", re.IGNORECASE)


def as_plain_mail(source: str) -> str:
    """The text, with a quotation's lines marked as they are in plain mail."""
    try:
        # Mail often lacks its closing tags, for which a report would be refused as cut short.
        root = parse(f"{source}</html>")
    except UnreadableError:
        return ""
    if root is None:
        return ""
    apply_inline_styles(root)
    for element in list(root.iter()):
        tag = str(element.tag)
        marks = f"{element.get('class', '')} {element.get('id', '')}"
        if tag in ("head", "style", "script") or _SIGNATURE.search(marks):
            element.clear(keep_tail=True)
        end = "\n" if _LINE_TAGS.fullmatch(tag) else " " if tag in ("td", "th") else ""
        start = {"li": "\n• ", "br": ""}.get(tag, end)
        text = element.text or ""
        element.text = start + (text if tag == "pre" else re.sub(r"\s+", " ", text))
        element.tail = end + re.sub(r"\s+", " ", element.tail or "")
    for quotation in root.xpath("//blockquote[not(ancestor::blockquote)]"):
        lines = text_of(quotation).split("\n")
        quotation.clear(keep_tail=True)
        quotation.text = "".join(f"\n> {line}" for line in lines)
    return text_of(root)
