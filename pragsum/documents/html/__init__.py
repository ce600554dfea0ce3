"""HTML, XHTML and inline XBRL."""

from collections.abc import Iterable
from operator import itemgetter

from pragsum.documents.flow.blocks import build_blocks
from pragsum.documents.html.facts import read_facts
from pragsum.documents.html.furniture import remove_furniture
from pragsum.documents.html.parsing import parse
from pragsum.documents.html.walking import Walker
from pragsum.documents.model import Block, Content


def read_text(source: str) -> Content:
    return read_set([source])


def read_set(sources: Iterable[str]) -> Content:
    """One report in several files, which may share the contexts of their facts."""
    roots = [root for source in sources if (root := parse(source)) is not None]
    walker = Walker()
    for root in roots:
        walker.walk(root)
    pieces, furniture = walker.pieces, walker.furniture
    placed: list[tuple[int, Block]] = []
    if walker.lines:
        # Imported here, as it brings in the PDF reader's libraries.
        from pragsum.documents.html.positioned import lay_out

        pieces, placed, of_placed = lay_out(pieces, walker.lines)
        furniture += of_placed
    pieces, at_page_breaks = remove_furniture(pieces)
    paged = sorted([*placed, *build_blocks(pieces)], key=itemgetter(0))
    blocks = tuple([block for _, block in paged])
    return Content(blocks, read_facts(roots), tuple(dict.fromkeys([*at_page_breaks, *furniture])))
