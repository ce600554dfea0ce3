"""Text that is no annual report: an article, a paper, a lesson or a pasted thread of email.

Its words stay as they are. Only hard-wrapped text, which may come from a PDF, is mended.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from pragsum.documents.cleaning import clean_text
from pragsum.documents.mail import pasted
from pragsum.documents.model import Block, BlockKind, Content
from pragsum.documents.parts import read_in_parts
from pragsum.documents.text.lines import split_lines
from pragsum.documents.text.plain import prepare_text, read_lines
from pragsum.text.folding import WORD
from pragsum.text.language_detection import detect_language
from pragsum.text.line_wrapping import NARROWEST_WRAP, is_hard_wrapped
from pragsum.text.lists import split_list_mark
from pragsum.text.sentence_rules import sentence_rules
from pragsum.text.sentences import is_finished

# As in Markdown and in a wiki.
_MARKED_HEADING = re.compile(r"(#{1,6}(?= )|={2,6})(.{1,200})")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_TITLE = re.compile(r"(?:\d+(?:\.\d+)*\.? )?¿?[^\W\d_].*")
_PAGE_NUMBER = re.compile(r"^\W*\d{1,4}\W*$|^(?:\w+ )?\d+ (?:/|\w{2,3}) \d+$")
_LONGEST_HEADING = 12


def read_text(text: str) -> Content:
    text = prepare_text(text)
    if pasted.is_thread(text):
        return pasted.read_text(text)
    return read_in_parts(text, _read_part)


def _read_part(text: str) -> Content:
    raws = text.splitlines()
    lines = list(map(clean_text, raws))
    marked = dict(_marked_headings(lines))
    if is_hard_wrapped(lines, long_lines_only=True):
        has_pages = "\f" in text or sum(map(bool, map(_PAGE_NUMBER.search, lines))) > 1
        titles = marked or ({} if has_pages else dict(_typed_titles(lines)))
        return _read_wrapped(raws, titles, has_pages=has_pages)
    kinds = [_kind(line, raw) for line, raw in zip(lines, raws, strict=True)]
    blocks = []
    for place, (line, kind) in enumerate(zip(lines, kinds, strict=True)):
        if place in marked:
            blocks.append(marked[place])
        elif kind == "table_row":
            cells = filter(None, map(clean_text, raws[place].split("\t")))
            blocks.append(Block(kind, "\t".join(cells)))
        elif kind and not marked and _is_heading(lines, kinds, place):
            blocks.append(Block("heading", line))
        elif kind:
            blocks.append(Block(kind, line))
    return Content(tuple(blocks))


def _marked_headings(lines: list[str]) -> Iterator[tuple[int, Block]]:
    for place, (line, below) in enumerate(pairwise([*lines, ""])):
        if (match := _MARKED_HEADING.fullmatch(line)) and WORD.search(line):
            yield place, Block("heading", match[2].strip("= "), level=len(match[1]))
        elif _UNDERLINE.fullmatch(below) and _looks_like_title(line):
            yield place, Block("heading", line, level=1 if below[0] == "=" else 2)


def _typed_titles(lines: list[str]) -> Iterator[tuple[int, Block]]:
    """Titles that the reader of reports would miss, such as a question or "Week 2"."""
    filled = [place for place, line in enumerate(lines) if line]
    titles = {-2}
    for above, place, below in zip([-2, *filled], filled, filled[1:], strict=False):
        line = lines[place]
        is_set_off = above + 1 < place and (above in titles or is_finished(lines[above]))
        ends_early = place + 1 < below or len(line) <= NARROWEST_WRAP
        is_whole = ends_early and not lines[below][0].islower()
        if is_set_off and is_whole and _looks_like_title(line) and _TITLE.fullmatch(line):
            titles.add(place)
            yield place, Block("heading", line)


def _read_wrapped(raws: list[str], marked: dict[int, Block], *, has_pages: bool) -> Content:
    """Sections of a text without pages are read apart, so no repeat is taken for a footer."""
    rules = sentence_rules(detect_language("\n".join(raws)))
    blocks: list[Block] = []
    lines: list[str] = []
    marked_up: dict[int, tuple[BlockKind, int]] = {}
    for above, place in pairwise([-1, *marked, len(raws)]):
        lines += split_lines("\n".join(raws[above + 1 : place]), rules)
        if not has_pages or place not in marked:
            blocks += read_lines(lines, marked_up, rules).blocks if any(lines) else ()
            blocks += [marked[place]] if place in marked else []
            lines = []
        else:
            marked_up[len(lines)] = "heading", marked[place].level
            lines.append(marked[place].text)
    return Content(tuple(blocks))


def _kind(line: str, raw: str) -> BlockKind | None:
    if not WORD.search(line):
        return None
    if split_list_mark(line):
        return "list_item"
    return "table_row" if "\t" in raw.strip() and not is_finished(line) else "paragraph"


def _is_heading(lines: list[str], kinds: list[BlockKind | None], place: int) -> bool:
    """A short line that ends no sentence, above some text, and not one of a list of such lines."""
    line = lines[place]
    below = [other for other in lines[place + 1 : place + 6] if other]
    if not below or not _looks_like_title(line):
        return False
    if kinds[place] == "list_item":
        return line[0].isalnum() and kinds[max(0, place - 1) : place + 2].count("list_item") == 1
    above = lines[place - 1] if place else ""
    if line[-1] in "?:":
        return not above and not _looks_like_title(below[0])
    run = [above, *lines[place + 1 : place + 3]]
    before = lines[place - 2] if place > 1 else ""
    neighbors = [(before, above), run[:2], run[1:]]
    return not any(len(pair) == 2 and all(map(_looks_like_title, pair)) for pair in neighbors)


def _looks_like_title(line: str) -> bool:
    return (
        bool(WORD.search(line))
        and len(line) <= 100
        and len(line.split()) <= _LONGEST_HEADING
        and not line[0].islower()
        and line[-1] not in ",;"
        and (line[-1] == "?" or not is_finished(line))
    )
