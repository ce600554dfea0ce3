"""From pages of runs to the document's blocks."""

from collections import defaultdict
from itertools import chain, pairwise

from pragsum.documents.cleaning import clean_text
from pragsum.documents.model import Block
from pragsum.documents.pdf.charts import mark_chart_labels
from pragsum.documents.pdf.columns import find_regions
from pragsum.documents.pdf.continuations import join_across_breaks
from pragsum.documents.pdf.geometry import REGULAR, Page, usual_size
from pragsum.documents.pdf.headings import body_style, mark_headings, mark_title
from pragsum.documents.pdf.ligatures import restore_double_f, restore_ligatures
from pragsum.documents.pdf.lines import build_lines
from pragsum.documents.pdf.opening import Bookmark
from pragsum.documents.pdf.paragraphs import Draft, group_paragraphs
from pragsum.documents.pdf.tables import mend_tables
from pragsum.documents.pdf.tiles import join_tiles
from pragsum.runtime.workers import heartbeat
from pragsum.text.hyphenation import Vocabulary, join_two

_RUNNING_HEADER_LEVEL = 2


def build_blocks(pages: list[Page], bookmarks: list[Bookmark]) -> tuple[Block, ...]:
    runs = [run for page in pages for run in page.runs]
    vocabulary = Vocabulary(" ".join([run.text for run in runs]))
    restore_ligatures(runs, vocabulary)
    restore_double_f(runs, vocabulary)
    body_size = usual_size(runs)
    drafted = [_draft_page(page, body_size) for page in pages]
    _mark_all_headings(pages, drafted, bookmarks, body_size)
    return _to_blocks(join_across_breaks(list(chain.from_iterable(drafted))), vocabulary)


def _mark_all_headings(
    pages: list[Page], drafted: list[list[Draft]], bookmarks: list[Bookmark], body_size: float
) -> None:
    style = body_style(list(chain.from_iterable(drafted))) or (body_size, REGULAR)
    titles = defaultdict(list)
    for bookmark in bookmarks:
        titles[bookmark.page].append(bookmark)
    for page, drafts in zip(pages, drafted, strict=True):
        # A page's own body size counts where it is larger, as in a letter, but not small print's.
        mark_headings(drafts, max(style, body_style(drafts) or style))
        for bookmark in reversed(titles[page.number]):
            mark_title(drafts, bookmark.title, bookmark.level, page.number)
        if page.section:
            mark_title(drafts, page.section, _RUNNING_HEADER_LEVEL, page.number)


def _to_blocks(drafts: list[Draft], vocabulary: Vocabulary) -> tuple[Block, ...]:
    blocks: list[Block] = []
    for block in filter(None, [_to_block(draft, vocabulary) for draft in drafts]):
        # A title that repeats the running header above it is kept once.
        if (
            block.level
            and blocks
            and (blocks[-1].text, blocks[-1].page) == (block.text, block.page)
        ):
            blocks.pop()
        blocks.append(block)
    return tuple(blocks)


def _draft_page(page: Page, body_size: float) -> list[Draft]:
    heartbeat()
    if sum([len(run.text) for run in page.runs]) > 1000:
        body_size = max(body_size, usual_size(page.runs))
    drafts = []
    for runs in find_regions(page, body_size):
        grouped = group_paragraphs(build_lines(runs, body_size), page.number, body_size)
        drafts += join_tiles(mend_tables(grouped), body_size)
    mark_chart_labels(drafts)
    return drafts


def _to_block(draft: Draft, vocabulary: Vocabulary) -> Block | None:
    texts = [line.cells[0] for line in draft.lines]
    parts = [join_two(text, following, vocabulary) for text, following in pairwise(texts)]
    parts.append(_with_printed_hyphen(texts[-1]))
    text = clean_text("".join(parts))
    if draft.kind == "table_row":
        others = (clean_text(_with_printed_hyphen(cell)) for cell in draft.lines[-1].cells[1:])
        text = "\t".join(filter(None, (text, *others))).replace(" )", ")")
    if not any(map(str.isalnum, text)):
        return None
    turns = []
    for index, page in draft.turns:
        before = "".join(parts[:index])
        turns.append((len(clean_text(before)) + before.endswith(" "), page))
    is_prose = draft.kind in ("paragraph", "list_item")
    is_bold = is_prose and all(line.weight > REGULAR for line in draft.lines)
    return Block(draft.kind, text, draft.page, tuple(turns), draft.level, is_bold)


def _with_printed_hyphen(text: str) -> str:
    return text.replace("\ufffe", "-")
