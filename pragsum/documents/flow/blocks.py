"""From pieces to blocks: joins what breaks have cut, and finds list items and headings."""

import re
from collections import Counter
from collections.abc import Iterator

from pragsum.documents.cleaning import clean_text
from pragsum.documents.flow.pieces import LONGEST_HEADING, Piece
from pragsum.documents.model import Block
from pragsum.text.folding import WORD
from pragsum.text.hyphenation import Vocabulary, join_lines
from pragsum.text.lists import split_list_mark

# The least size of each level, against the body text's.
_LEVEL_SIZES = (1.8, 1.35, 1.12)
_NUMBERED, _BOLD, _SLIGHT = 3, 4, 5
# "Item 7. Management's Discussion", "Note 3 – Revenue".
_NUMBERED_TITLE = re.compile(r"[^\W\d]{4,9} \d{1,2}[A-Z]?(?:[.:]| ?[-–—]) ?[\[“\"]?[^\W\da-z]")
_SENTENCE_ENDS = ".!?:;…"
_SHORTEST_WRAPPED_LINE = 45
_THREE_LETTERS = re.compile(r"[^\W\d_]{3}")


def build_blocks(pieces: list[Piece]) -> Iterator[tuple[int, Block]]:
    """Each block, with the number of page breaks before it."""
    vocabulary = Vocabulary(" ".join([piece.text for piece in pieces]))
    sizes: Counter[float] = Counter()
    for piece in pieces:
        if piece.kind is None:
            sizes[piece.look.size] += len(piece.text)
    body_size = max(sizes, key=sizes.__getitem__, default=0) or 12.0
    for group in _group(pieces):
        first = group[0]
        if first.kind == "table_row":
            if WORD.search(first.text):
                yield first.page, Block("table_row", first.text)
            continue
        text = first.text
        if len(group) > 1 or "-\n" in text or "\u00ad\n" in text:
            text = join_lines("\n".join([piece.text for piece in group]).split("\n"), vocabulary)
        if block := _block(text, first, body_size):
            yield first.page, block


def _group(pieces: list[Piece]) -> list[list[Piece]]:
    groups: list[list[Piece]] = []
    for piece in pieces:
        if groups and piece.kind is None and _continues(groups[-1][-1], piece):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return groups


def _continues(before: Piece, piece: Piece) -> bool:
    if before.kind not in (None, "list_item") or before.look.level != piece.look.level:
        return False
    start, end = piece.text.lstrip()[:12], before.text.rstrip()
    if not end or end.rstrip("\"'”’»)")[-1:] in _SENTENCE_ENDS or split_list_mark(start):
        return False
    if piece.follows_break and piece.look.level:
        return True
    return _continues_sentence(before, piece, end, start)


def _continues_sentence(before: Piece, piece: Piece, end: str, start: str) -> bool:
    is_full = len(end) >= _SHORTEST_WRAPPED_LINE
    if start[:1].islower() and not start[1:2].isupper():
        return piece.follows_break or (is_full and before.look.bold == piece.look.bold)
    if before.look != piece.look or piece.look.level:
        return False
    is_cut_by_page = piece.page != before.page and len(end) > LONGEST_HEADING
    return is_cut_by_page or (piece.follows_break and is_full)


def _block(raw: str, piece: Piece, body_size: float) -> Block | None:
    marked = split_list_mark(raw)
    text = clean_text(" ".join(marked) if marked else raw)
    if not WORD.search(text):
        return None
    if piece.kind is not None and piece.kind != "list_item":
        return Block(piece.kind, text, level=piece.look.level)
    if piece.look.level and len(text) <= 2 * LONGEST_HEADING:
        return Block("heading", text, level=piece.look.level)
    is_bullet = marked is not None and not marked[0].strip("()")[:1].isalnum()
    if not is_bullet and (level := _level(text, piece, body_size)):
        return Block("heading", text, level=level)
    return Block(
        "list_item" if marked or piece.kind else "paragraph", text, is_bold=piece.look.bold
    )


def _level(text: str, piece: Piece, body_size: float) -> int:
    """The depth of the heading that this looks like; 0 where it looks like none."""
    if not _may_be_heading(text):
        return 0
    look = piece.look
    is_sentence = text[-1] == "." and not text.isupper()
    is_numbered = _NUMBERED_TITLE.match(text) is not None and (look.bold or not is_sentence)
    if is_sentence and len(text) > 50 and not is_numbered:
        return 0
    size = look.size / body_size
    for level, least in enumerate(_LEVEL_SIZES, 1):
        if size >= least:
            return level
    if is_numbered:
        return _NUMBERED
    return 0 if size < 0.85 else _level_by_emphasis(text, piece, is_sentence)


def _may_be_heading(text: str) -> bool:
    if len(text) > LONGEST_HEADING or text[-1] in ",;" or text[0] in '"“„«‘' or text[0].islower():
        return False
    return bool(_THREE_LETTERS.search(text)) and not (text[0] == "(" and text[-1] == ")")


def _level_by_emphasis(text: str, piece: Piece, is_sentence: bool) -> int:
    look = piece.look
    if look.bold or (text.isupper() and piece.kind is None):
        return _BOLD
    return _SLIGHT if (look.italic or look.underlined) and not is_sentence else 0
