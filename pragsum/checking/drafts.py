"""The sentences of a draft, without its markup, its citation marks and a chatbot's courtesies."""

import re
from collections.abc import Iterable, Iterator

from pragsum.checking.numerals import has_figure
from pragsum.checking.rows import is_header, row_in_words
from pragsum.checking.word_lists import WordLists
from pragsum.documents.cleaning import clean_text
from pragsum.documents.markdown import FRONT_MATTER, pieces_of
from pragsum.documents.model import Block
from pragsum.text.folding import fold_keeping_offsets
from pragsum.text.line_wrapping import join_wrapped_lines
from pragsum.text.lists import split_list_mark
from pragsum.text.sentences import sentences_of

_PAGES = r"(?:pp?\.|pages?\b|S\.|Seite|p[aá]g(?:ina|\.)|σελ\.) ?\d[\d ,–-]*"
_CITATION = re.compile(
    r" ?(?:"
    r"\ue200[^\ue201\n]{0,200}\ue201|(?:file)?cite(?:turn\d+[a-z]+\d+)+|【[^】\n]{0,200}】"
    r"|:contentReference\[[^\]\n]*\](?:\{index=\d+\})?|\[cite_start\]"
    r"|\[(?:\^|cite: ?|source: ?|doc ?|web:)?\d{1,3}(?:[,–-] ?\d{1,3})*\](?:\([^)\s]*\))?"
    r"|\(\[[^\]\n]{0,200}\](?:\([^)\s]*\)|\[\d+\])\)"
    rf"|[(\[](?:[^()\[\]\d\n]{{0,40}}(?:\d{{4}}[^()\[\]\d\n]{{1,25}})?\b)?{_PAGES}[)\]]"
    r"|(?<=[^\W\d]{3}|..[.,%])[⁰¹²³⁴⁵⁶⁷⁸⁹]+"
    r")",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(r"^ {0,3}\[\^?\w{1,20}\]:? .*$", re.MULTILINE)
_CLOSED = re.compile(r"[.!?:;…][\W_]*$")
# A line this long that ends in mid-sentence was wrapped there.
_WRAPPED_LENGTH = 60
_LONGEST_LABEL = 4
_LONGEST_TITLE = 10
_SYMBOLS = re.compile(r"^[^\w\"'“‘(\[£$€¥+−-]+")


def blocks_of_text(text: str) -> list[Block]:
    """Plain text is read as Markdown, which leaves it as it is."""
    text = FRONT_MATTER.sub("", "\n".join(text.lstrip("\ufeff").splitlines()))
    blocks = []
    for piece in pieces_of(_CITATION.sub("", _FOOTNOTE.sub("", text))):
        if isinstance(piece, Block):
            blocks.append(piece)
            continue
        for line in join_wrapped_lines([each.strip() for each in piece.splitlines()], _continues):
            cells = "\t".join(filter(None, map(clean_text, line.split("\t"))))
            is_row = "\t" in cells and not split_list_mark(line)
            blocks.append(
                Block("table_row", cells) if is_row else Block("paragraph", clean_text(line))
            )
    return [block for block in blocks if block.text]


def draft_sentences(blocks: Iterable[Block], words: WordLists) -> Iterator[str]:
    """A table's row is one sentence, with its columns' names. A title claims nothing."""
    header, listed = "", list(blocks)
    for place, block in enumerate(listed):
        text = _CITATION.sub("", block.text).strip()
        if block.kind != "table_row":
            header = ""
        elif not header and is_header(text):
            header = text
            continue
        else:
            yield row_in_words(text, header)
            continue
        marked = split_list_mark(text)
        text = _SYMBOLS.sub("", marked[1] if marked else text)
        if place and words.sources.fullmatch(fold_keeping_offsets(text)):
            return
        if has_figure(text) or not _is_title(block, text, bool(marked), place + 1 < len(listed)):
            sentences = sentences_of(text, words.language)
            yield from (each for each in sentences if _is_claim(each, words))


def _is_title(block: Block, text: str, is_listed: bool, has_more: bool) -> bool:
    length = len(text.split())
    if text.endswith(":"):
        return length <= _LONGEST_LABEL
    if _CLOSED.search(text) or is_listed or not has_more:
        return block.kind == "heading" and not text.endswith(".")
    capitals = sum(word[0].isupper() or word[0].isdigit() for word in text.split())
    is_title_case = length <= _LONGEST_TITLE and capitals > 0.6 * length
    return block.kind == "heading" or length <= _LONGEST_LABEL or is_title_case


def _is_claim(sentence: str, words: WordLists) -> bool:
    folded = fold_keeping_offsets(sentence)
    is_courtesy = words.preamble.match(folded) or words.closing.match(folded)
    is_idle = is_courtesy or sentence.endswith("?") or not any(map(str.isalpha, sentence))
    return has_figure(sentence) or not is_idle


def _continues(paragraph: list[str], line: str, _: str) -> bool:
    above = paragraph[-1]
    goes_on = line[0].islower() or (len(above) >= _WRAPPED_LENGTH and not split_list_mark(line))
    return goes_on and "\t" not in above + line and not _CLOSED.search(above)
