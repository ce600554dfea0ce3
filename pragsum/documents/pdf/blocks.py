"""From pages of runs to the document's blocks."""

from collections import defaultdict
from itertools import pairwise

from pragsum.documents.cleaning import clean_text
from pragsum.documents.model import Block
from pragsum.documents.pdf.charts import mark_chart_labels
from pragsum.documents.pdf.columns import find_regions
from pragsum.documents.pdf.geometry import REGULAR, Page, ends_sentence, same_size, usual_size
from pragsum.documents.pdf.headings import body_style, mark_headings, mark_title
from pragsum.documents.pdf.ligatures import restore_ligatures
from pragsum.documents.pdf.lines import build_lines
from pragsum.documents.pdf.opening import Bookmark
from pragsum.documents.pdf.paragraphs import Draft, group_paragraphs
from pragsum.documents.pdf.tables import mend_tables
from pragsum.documents.pdf.tiles import join_tiles
from pragsum.runtime.workers import heartbeat
from pragsum.text.hyphenation import HYPHENS, Vocabulary, join_two

_RUNNING_HEADER_LEVEL = 2
# How many blocks, such as tiles, footnotes and rows, may stand between the parts of a paragraph.
_LONGEST_INTERRUPTION = 40
_SHORTEST_PROSE = 150
_SHORTEST_WRAPPED_LINE = 20


def build_blocks(pages: list[Page], bookmarks: list[Bookmark]) -> tuple[Block, ...]:
    runs = [run for page in pages for run in page.runs]
    vocabulary = Vocabulary(" ".join([run.text for run in runs]))
    restore_ligatures(runs, vocabulary)
    body_size = usual_size(runs)
    drafted = [_draft_page(page, body_size) for page in pages]
    style = body_style([draft for drafts in drafted for draft in drafts]) or (body_size, REGULAR)
    titles = defaultdict(list)
    for bookmark in bookmarks:
        titles[bookmark.page].append(bookmark)
    for page, drafts in zip(pages, drafted, strict=True):
        # A letter may be set larger than the accounts; small print doesn't make the rest large.
        mark_headings(drafts, max(style, body_style(drafts) or style))
        for bookmark in reversed(titles[page.number]):
            mark_title(drafts, bookmark.title, bookmark.level, page.number)
        if page.section:
            mark_title(drafts, page.section, _RUNNING_HEADER_LEVEL, page.number)
    joined = _join_broken([draft for drafts in drafted for draft in drafts])
    blocks: list[Block] = []
    for draft in joined:
        if block := _finish(draft, vocabulary):
            # A running header, and the title below it.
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


def _join_broken(drafts: list[Draft]) -> list[Draft]:
    """Joins paragraphs across columns and pages. What stood between the parts follows them."""
    joined: list[Draft] = []
    # Paragraphs that stop in mid-sentence, each with how many drafts there were up to it.
    unfinished: list[tuple[Draft, int]] = []
    for draft in drafts:
        if draft.kind == "paragraph" and not draft.is_tile:
            for index in reversed(range(len(unfinished))):
                start, count = unfinished[index]
                if _continues(start, joined[count:], draft):
                    if draft.page != _last_page(start):
                        start.turns += ((len(start.lines), draft.page),)
                    start.lines += draft.lines
                    start.is_full = draft.is_full
                    del unfinished[index:]
                    draft = start
                    break
            else:
                joined.append(draft)
        else:
            joined.append(draft)
        unfinished = [each for each in unfinished if len(joined) - each[1] < _LONGEST_INTERRUPTION]
        if _is_unfinished(draft):
            unfinished.append((draft, len(joined)))
    return joined


def _last_page(draft: Draft) -> int:
    return draft.turns[-1][1] if draft.turns else draft.page


def _is_unfinished(draft: Draft) -> bool:
    text = draft.lines[-1].cells[0]
    is_wrapped = (len(draft.lines) > 2 and not draft.is_tile) or (
        draft.is_full and len(text) >= _SHORTEST_WRAPPED_LINE
    )
    return is_wrapped and draft.kind in ("paragraph", "list_item") and not ends_sentence(text)


def _continues(start: Draft, between: list[Draft], draft: Draft) -> bool:
    last, first = start.lines[-1], draft.lines[0]
    if not same_size(last.size, first.size) or draft.page - _last_page(start) > 2:
        return False
    if not start.is_full:
        return not between and first.cells[0][0].islower()
    prose = [
        each
        for each in between
        if each.kind in ("paragraph", "list_item") and same_size(each.lines[0].size, last.size)
    ]
    if first.cells[0][0].islower():
        # After a salutation, a letter may start in lower case.
        if between and between[-1].lines[-1].cells[0][-1] == ",":
            return False
        return sum([each.length > _SHORTEST_PROSE for each in prose]) <= 1
    is_elsewhere = draft.page > _last_page(start) or first.baseline < last.baseline or bool(between)
    if prose or not is_elsewhere or any(each.kind in ("heading", "table_row") for each in between):
        return False
    if sum([each.length > _SHORTEST_PROSE for each in between]) > 1:
        return False
    # A capital says nothing, so the first part must be running text that is surely cut short.
    text = last.cells[0]
    is_cut = text[-1] in HYPHENS + "," or (start.kind == "paragraph" and len(start.lines) > 1)
    return last.weight == first.weight and (
        is_cut or (start.kind == "paragraph" and len(text) > 60)
    )


def _finish(draft: Draft, vocabulary: Vocabulary) -> Block | None:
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
    return Block(draft.kind, text, draft.page, tuple(turns), draft.level)


def _with_printed_hyphen(text: str) -> str:
    return text.replace("\ufffe", "-")
