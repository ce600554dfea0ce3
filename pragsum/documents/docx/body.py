"""The paragraphs and tables of a Word document, as pieces."""

import re
from collections.abc import Iterator

from pragsum.documents.cleaning import clean_text
from pragsum.documents.docx.styles import (
    Numbering,
    Properties,
    Styles,
    local_name,
    look_of,
    properties,
)
from pragsum.documents.flow.pieces import Look, Piece, shared_look, superscript
from pragsum.documents.flow.tables import read_table
from pragsum.documents.html.parsing import Element

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Statements and contents pages are often set with tab stops, not in a table.
_TABBED_ROW = re.compile(r"\t[^\w\t]{0,3}\d[^\t]{0,20}$")


def read_body(parent: Element, styles: Styles, numbering: Numbering) -> list[Piece]:
    pieces: list[Piece] = []
    for element in _outermost(parent, ("p", "tbl")):
        if local_name(element) == "p":
            pieces += _paragraph(element, styles, numbering)
            for box in _outermost(element, ("txbxContent",)):
                pieces += read_body(box, styles, numbering)
        else:
            rows = [
                [read_body(cell, styles, numbering) for cell in _outermost(row, ("tc",))]
                for row in _outermost(element, ("tr",))
            ]
            pieces += read_table([[cell for cell in row if cell] for row in rows])
    return pieces


def _outermost(parent: Element, names: tuple[str, ...]) -> Iterator[Element]:
    """Links, content controls and tracked insertions may wrap any element."""
    for child in parent:
        if local_name(child) in names:
            yield child
        elif len(child):
            yield from _outermost(child, names)


def _paragraph(paragraph: Element, styles: Styles, numbering: Numbering) -> list[Piece]:
    """A piece for each part that line breaks set apart."""
    own = properties(paragraph.find("{*}pPr"), groups=("numPr",))
    settings = styles.defaults | styles.of(own.get("pStyle", styles.usual)) | own
    lines: list[tuple[list[str], list[Look]]] = [([], [])]
    for text, look in _runs(paragraph, styles, settings):
        if text == "\n":
            lines.append(([], []))
        else:
            lines[-1][0].append(text)
            lines[-1][1].append(look)
    pieces: list[Piece] = []
    follows_text = False
    for texts, looks in lines:
        if has_text := bool((text := "".join(texts)).strip()):
            pieces.append(_piece(text, shared_look(texts, looks), follows_text))
        follows_text = has_text
    if pieces and (mark := numbering.next_mark(settings)):
        pieces[0].text = f"{mark} {pieces[0].text}".strip()
        pieces[0].kind = pieces[0].kind or "list_item"
    return pieces


def _runs(paragraph: Element, styles: Styles, settings: Properties) -> Iterator[tuple[str, Look]]:
    plain = look_of(settings)
    for run in _outermost(paragraph, ("r",)):
        own = properties(run.find("{*}rPr"))
        look = look_of(settings | styles.of(own.get("rStyle", "")) | own) if own else plain
        for child in run if look.visible else ():
            name = local_name(child)
            if text := child.text if name == "t" else _CHARACTERS.get(name):
                yield superscript(text) if look.raised else text, look


def _piece(text: str, look: Look, follows_break: bool) -> Piece:
    if not look.level and _TABBED_ROW.search(text.rstrip()[-30:]):
        cells = [cell for cell in map(clean_text, text.split("\t")) if cell]
        if len(cells) > 1:
            return Piece("\t".join(cells), look, "table_row")
    return Piece(text, look, follows_break=follows_break)
