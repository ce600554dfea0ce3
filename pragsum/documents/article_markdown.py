"""Markdown that is no annual report. Its markup is trusted: "Week 2" is no page's header."""

import re

from pragsum.documents import article
from pragsum.documents.cleaning import clean_text
from pragsum.documents.markdown import FRONT_MATTER, pieces_of
from pragsum.documents.model import Block, Content
from pragsum.documents.parts import read_in_parts
from pragsum.documents.text.plain import prepare_text

_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
# CommonMark reads this one as a list and a rule.
_NUMBERED_AND_UNDERLINED = re.compile(r"^(\d+[.)] .{1,100})\n(?:-{4,}|={3,})$", re.MULTILINE)
_FENCED_CODE = re.compile(r"^```[^`\n]*\n(?:(?!```).*\n)*+```", re.MULTILINE)


def read_text(text: str) -> Content:
    return read_in_parts(text, _read_part)


def _read_part(text: str) -> Content:
    """Code is left out. Without `#` headings, a line may be a paragraph, as in plain text."""
    text = FRONT_MATTER.sub("", "\n".join([*prepare_text(text).splitlines(), ""]))
    text = _FENCED_CODE.sub("", text)
    pieces = pieces_of(_NUMBERED_AND_UNDERLINED.sub(r"## \1", text))
    if not _HEADING.search(text):
        return article.read_text("\n\n".join(map(_as_plain_text, pieces)))
    blocks: list[Block] = []
    for piece in pieces:
        if isinstance(piece, str):
            blocks += [Block("paragraph", clean_text(line)) for line in piece.splitlines()]
        else:
            blocks.append(piece)
    return Content(tuple(block for block in blocks if block.text))


def _as_plain_text(piece: Block | str) -> str:
    if isinstance(piece, str):
        return piece
    return f"{'#' * (piece.level or 1)} {piece.text}" if piece.kind == "heading" else piece.text
