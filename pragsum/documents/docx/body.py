"""The paragraphs and tables of a Word document, as pieces."""

import re
from collections.abc import Iterator

from pragsum.documents.cleaning import SOFT_HYPHEN, clean_text, restore_minus_signs
from pragsum.documents.docx.styles import (
    Numbering,
    Properties,
    Styles,
    attribute,
    local_name,
    look_of,
    properties,
)
from pragsum.documents.docx.symbols import from_symbol_font, symbol_text
from pragsum.documents.flow.pieces import Look, Piece, shared_look, with_marks_raised
from pragsum.documents.flow.tables import read_table
from pragsum.documents.html.parsing import Element

_CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
    "softHyphen": SOFT_HYPHEN,
}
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
            texts, looks = lines[-1]
            is_plain = not (look.raised or look.lifted)
            texts.append(text if is_plain else with_marks_raised(text, look, texts, looks))
            looks.append(look)
    pieces: list[Piece] = []
    follows_text = False
    for texts, looks in lines:
        text = restore_minus_signs("".join(texts)).replace(SOFT_HYPHEN, "")
        if has_text := bool(text.strip()):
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
            if text := _text(child, run):
                yield text, look


def _text(child: Element, run: Element) -> str:
    name = local_name(child)
    if name == "sym":
        return symbol_text(attribute(child, "char"), attribute(child, "font"))
    if name != "t":
        return _CHARACTERS.get(name, "")
    text = child.text or ""
    fonts = None if text.isprintable() else run.find("{*}rPr/{*}rFonts")
    return text if fonts is None else from_symbol_font(text, attribute(fonts, "ascii"))


def _piece(text: str, look: Look, follows_break: bool) -> Piece:
    if not look.level and _TABBED_ROW.search(text.rstrip()[-30:]):
        cells = [cell for cell in map(clean_text, text.split("\t")) if cell]
        if len(cells) > 1:
            return Piece("\t".join(cells), look, "table_row")
    return Piece(text, look, follows_break=follows_break)
