"""Markdown, written by hand or converted from a PDF."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape, unescape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from pragsum.documents.cleaning import clean_text, restore_minus_signs
from pragsum.documents.flow.pieces import superscript
from pragsum.documents.model import Block, BlockKind, Content
from pragsum.documents.parts import read_in_parts
from pragsum.documents.text.lines import split_lines
from pragsum.documents.text.plain import prepare_text, read_lines
from pragsum.text.language_detection import detect_language
from pragsum.text.sentence_rules import sentence_rules

FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n)(?:.*\n){0,200}?(?:---|\.\.\.)\n")
_INLINE_MARKUP = re.compile(r"[*_`\[<&\\~^]|  \n")
_STRUCK = re.compile(r"(?<![\\~])~~(?=[^\s~]).{1,2000}?(?<=\S)~~", re.DOTALL)
# A footnote's mark as GitHub, Pandoc and converters from PDF write it: [^1], ^1^ and $^{1}$.
_FOOTNOTE_MARK = re.compile(
    r"(?<=\S)\[\^([\w-]{1,30})\]|\^([\d,()]{1,8})\^|\$(?:\{ ?\})?\^\{?([\d,()]{1,8})\}?\$"
)
# Browsers read "&#150;" as the dash of Windows-1252, and CommonMark as an invalid character.
_WINDOWS_ENTITY = re.compile(r"&#(?:128|1[3-5]\d|x[89][\da-f]);", re.IGNORECASE)
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_\n]{1,100}(?<![.,:;!?])\1")
# Rarer than this, a "#" at the start of a line is OCR's noise.
_MOST_LINES_A_HEADING = 500
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)


def read_text(text: str) -> Content:
    return read_in_parts(text, _read_part)


def _read_part(text: str) -> Content:
    lines = prepare_text(text).replace("\0", "").replace("\u00a0", " ").splitlines()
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
    return MarkdownIt("commonmark").enable("table").disable("inline")


def pieces_of(text: str) -> Iterator[Block | str]:
    """Blocks where the markup settles what they are; elsewhere lines, to be read as plain text."""
    references: dict[str, object] = {}
    tokens = _parser().parse(text, references)
    # A converter that marks no headings doesn't mark paragraphs either: a line may be one.
    headings = sum(token.type == "heading_open" and token.markup[0] == "#" for token in tokens)
    structured = headings * _MOST_LINES_A_HEADING > text.count("\n")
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
        elif token.type == "inline" and opening.type in ("th_open", "td_open"):
            cells.append(clean_text(_inline_text(token.content, references, " ")))
        elif token.type == "inline":
            words = _inline_text(token.content, references, " " if structured else "\n")
            yield _text_piece(opening, token.content, mark, words, structured)
            mark = ""


def _text_piece(
    opening: Token, source: str, mark: str, words: str, structured: bool
) -> Block | str:
    if opening.type == "heading_open" and "\n" not in source:
        return Block("heading", clean_text(words), level=int(opening.tag[1]))
    if mark and structured:
        return Block("list_item", clean_text(mark + words))
    if not mark and _BOLD_LINE.fullmatch(source):
        return Block("heading", clean_text(words))
    return mark + words


def _inline_text(source: str, references: dict[str, object], soft_break: str) -> str:
    """The words without emphasis, link targets, images, tags and what is struck out."""
    if not _INLINE_MARKUP.search(source):
        return source.replace("\n", soft_break)
    source = _FOOTNOTE_MARK.sub(_raised_mark, _STRUCK.sub("", source))
    source = _WINDOWS_ENTITY.sub(lambda entity: unescape(entity[0]), source)
    parser = _parser()
    texts, markup = [], []
    has_tags = False
    for token in parser.inline.parse(source, parser, references, []):
        if token.type == "html_inline" and not _LINE_BREAK.fullmatch(token.content):
            markup.append(token.content)
            has_tags = True
        else:
            texts.append(text := _token_text(token, soft_break))
            markup.append(escape(text))
    return _styled_text("".join(markup)) if has_tags else restore_minus_signs("".join(texts))


def _token_text(token: Token, soft_break: str) -> str:
    if token.type in ("text", "text_special", "code_inline"):
        return token.content
    return {"softbreak": soft_break, "hardbreak": "\n", "html_inline": "\n"}.get(token.type, "")


def _raised_mark(mark: re.Match[str]) -> str:
    label = mark[1] or mark[2] or mark[3]
    return "" if any(map(str.isalpha, label)) else superscript(label)


def _styled_text(markup: str) -> str:
    from pragsum.documents.html.inline import apply_inline_styles
    from pragsum.documents.html.parsing import parse, text_of

    if (root := parse(f"<p>{markup}</p>")) is None:
        return ""
    apply_inline_styles(root)
    return text_of(root)


def _html_blocks(source: str) -> tuple[Block, ...]:
    """Converters write tables as HTML."""
    from pragsum.documents import html

    return html.read_text(f"<body>{source}").blocks
