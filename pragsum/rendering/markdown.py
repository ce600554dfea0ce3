"""A summary as Markdown, in which a report's text can only ever be text."""

import re
from collections.abc import Iterable, Sequence

from pragsum.rendering.outline import Part, outline
from pragsum.rendering.printable import printable
from pragsum.summary import Summary

# "$" starts a formula in many viewers, and "&" only matters before an entity's name.
_MARKUP = re.compile(
    r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)|(?<=\w):(?=//)|(?<=www)\."
    # A sign before an amount starts no list.
    r"|^[-+=](?![£€₹\d]|[A-Z]{0,2}\$|[A-Z]{3} \d)"
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_PATTERNS = {
    "title": "# {}",
    "section": "## {}",
    "heading": "### {}",
    "note": "*{}*",
    "paragraph": "{}",
    "item": "- {}",
}


def escape(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))


def table(rows: Iterable[Sequence[object]]) -> str:
    """The first row is the header."""
    header, *body = ([escape("" if cell is None else str(cell)) for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body))


def to_markdown(summary: Summary, name: str) -> str:
    return parts_to_markdown(outline(summary, name))


def parts_to_markdown(parts: Iterable[Part]) -> str:
    pieces, previous = [], None
    for part in parts:
        pieces += ["\n" if part.kind == previous == "item" else "\n\n", _render(part)]
        previous = part.kind
    return "".join(pieces[1:]) + "\n"


def _render(part: Part) -> str:
    if part.kind == "figures":
        return table(part.rows)
    if part.kind == "warning":
        quotation = f" “{escape(part.detail)}”" if part.detail else ""
        return f"> **{part.text}.**{quotation}"
    return _PATTERNS[part.kind].format(escape(part.text))
