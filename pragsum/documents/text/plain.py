"""Plain text: blocks from hard-wrapped lines."""

from pragsum.documents.cleaning import clean_text
from pragsum.documents.decoding import decode_text
from pragsum.documents.lists import split_list_mark
from pragsum.documents.model import Block, BlockKind, Content
from pragsum.documents.wrapping import Vocabulary, join_lines


def read(data: bytes) -> Content:
    text = decode_text(data)
    vocabulary = Vocabulary(text)
    groups: list[list[str]] = []
    previous = ""
    for line in map(str.strip, text.splitlines()):
        wrapped = previous and (
            line[:1].islower() or (len(previous) > 40 and previous[-1] not in ".:0123456789")
        )
        if wrapped and not split_list_mark(line):
            groups[-1].append(line)
        else:
            groups.append([line])
        previous = line
    blocks = []
    for group in groups:
        joined = join_lines(group, vocabulary)
        marked = split_list_mark(joined)
        joined = clean_text(" ".join(marked) if marked else joined)
        kind: BlockKind = "paragraph"
        if marked:
            kind = "list_item"
        elif joined[-1:].isdigit():
            kind = "table_row"
        elif len(joined) < 60 and joined[-1:].isalpha():
            kind = "heading"
        if joined:
            blocks.append(Block(kind, joined))
    return Content(tuple(blocks))
