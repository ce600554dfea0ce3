"""Markdown, written by hand or converted from a PDF."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pragsum.documents.cleaning import clean_text
from pragsum.documents.model import Block, BlockKind, Content
from pragsum.documents.text.lines import split_lines
from pragsum.documents.text.plain import read_lines, text_of
from pragsum.text.language_detection import detect_language
from pragsum.text.sentence_rules import sentence_rules

FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n)(?:.*\n){0,200}?(?:---|\.\.\.)\n")
_INLINE_MARKUP = re.compile(r"[*_`\[<&\\~]|  \n")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_\n]{1,100}(?<![.,:;!?])\1")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)


def read(data: bytes) -> Content:
    lines = text_of(data).replace("\0", "").replace("\u00a0", " ").splitlines()
    text = FRONT_MATTER.sub("", "\n".join([*lines, ""]))
    rules = sentence_rules(detect_language(text))
    raws: list[str] = []
    marked_up: dict[int, tuple[BlockKind, int]] = {}
    for piece in pieces_of(text):
        if isinstance(piece, str):
            raws += [*split_lines(piece, rules), ""]
        else:
            marked_up[len(raws)] = piece.kind, piece.level
            raws.append(piece.text)
    return read_lines(raws, marked_up, rules)


@cache
def _parser() -> MarkdownIt:
    # Inline markup is parsed on demand: most of a report has none, and parsing it is slow.
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("inline")


def pieces_of(text: str) -> Iterator[Block | str]:
    """Blocks where the markup settles what they are; elsewhere lines, to be read as plain text."""
    references: dict[str, object] = {}
    tokens = _parser().parse(text, references)
    # A converter that marks no headings doesn't mark paragraphs either: a line may be one.
    structured = any(token.markup.startswith("#") for token in tokens)
    mark = ""
    cells: list[str] = []
    for opening, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        if token.type == "list_item_open":
            mark = f"{token.info}{token.markup} " if token.info else "• "
        elif token.type == "tr_close":
            yield Block("table_row", "\t".join(filter(None, cells)))
            cells = []
        elif token.type in ("code_block", "fence"):
            yield token.content
        elif token.type == "html_block":
            yield from _html_blocks(token.content)
        elif token.type == "inline":
            words = _plain(token.content, references, "\n" if not structured else " ")
            if opening.type in ("th_open", "td_open"):
                cells.append(clean_text(words))
            elif opening.type == "heading_open" and "\n" not in token.content:
                yield Block("heading", clean_text(words), level=int(opening.tag[1]))
            elif mark and structured:
                yield Block("list_item", clean_text(mark + words))
            elif not mark and _BOLD_LINE.fullmatch(token.content):
                yield Block("heading", clean_text(words))
            else:
                yield mark + words
            mark = ""


def _plain(source: str, references: dict[str, object], soft_break: str) -> str:
    """The words without emphasis, link targets, images and tags."""
    if not _INLINE_MARKUP.search(source):
        return source.replace("\n", soft_break)
    parser = _parser()
    parts = []
    for token in parser.inline.parse(source, parser, references, []):
        if token.type in ("text", "text_special", "code_inline"):
            parts.append(token.content)
        elif token.type == "softbreak":
            parts.append(soft_break)
        elif token.type == "hardbreak" or _LINE_BREAK.fullmatch(token.content):
            parts.append("\n")
    return "".join(parts)


def _html_blocks(source: str) -> tuple[Block, ...]:
    """Converters write tables as HTML."""
    from pragsum.documents import html

    return html.read(f'<meta charset="utf-8"><body>{source}'.encode()).blocks
