"""Which drafts are headings, by their type and by the PDF's bookmarks."""

import re
from collections import Counter
from itertools import compress, groupby
from operator import attrgetter

from pragsum.documents.pdf.geometry import REGULAR, Line, is_figure
from pragsum.documents.pdf.paragraphs import Draft
from pragsum.documents.pdf.repeats import letters
from pragsum.text.lists import is_bullet

_LONGEST_HEADING = 130
_LONGEST_PLAIN_HEADING = 50
_MOST_IN_A_ROW = 4
_ENOUGH_PROSE = 400
# The least size of levels 1 to 3, against the body text's. Bold type or capitals give level 4.
_LEVEL_SIZES = (1.8, 1.35, 1.1)
_QUOTES = '"“„«‘'
_FILE_NAME = re.compile(r"_|\.[a-z]{3,4}$")


def body_style(drafts: list[Draft]) -> tuple[float, int] | None:
    """The size and weight of the running text, where there is enough of it to tell."""
    lengths: Counter[tuple[float, int]] = Counter()
    for draft in drafts:
        if len(draft.lines) > 1 and draft.kind != "table_row":
            lengths[draft.lines[1].size, draft.lines[1].weight] += draft.length
    return next((style for style, n in lengths.most_common(1) if n > _ENOUGH_PROSE), None)


def mark_headings(drafts: list[Draft], style: tuple[float, int]) -> None:
    for draft, following in zip(drafts, [*drafts[1:], None], strict=False):
        level = _level(draft, *style) if len(draft.lines) <= 4 else 0
        if not level and following is not None and _heads_prose(draft, following):
            level = len(_LEVEL_SIZES) + 1
        if level and (level <= len(_LEVEL_SIZES) or not _is_caption(draft, following, style[0])):
            draft.level = level
    for level, group in groupby(drafts, attrgetter("level")):
        members = list(group)
        for draft in members if level else ():
            # So many in a row, with no text between them, are a list of contents or names.
            if len(members) > _MOST_IN_A_ROW:
                draft.level = 0
            else:
                draft.kind = "heading"


def _heads_prose(draft: Draft, following: Draft) -> bool:
    """Whether a few words right above running text head it, though only color sets them off."""
    line, below = draft.lines[0], following.lines[0]
    text = line.cells[0]
    return (
        len(draft.lines) == 1
        and len(text) < _LONGEST_PLAIN_HEADING
        and draft.kind == following.kind == "paragraph"
        and text[0].isupper()
        and text[-1].isalpha()
        and len(following.lines) > 1
        and below.cells[0][0].isupper()
        and line.size > 0.95 * below.size
        and below.baseline - line.baseline < 2.7 * line.size
        and following.length > 3 * _LONGEST_PLAIN_HEADING
    )


def _is_caption(draft: Draft, following: Draft | None, body_size: float) -> bool:
    """Bold type of the text's size is a caption, and no heading, unless text follows closely."""
    if following is None:
        return True
    step = following.lines[0].baseline - draft.lines[-1].baseline
    return not 0 < step < 7 * body_size and following.kind != "table_row"


def _level(draft: Draft, body_size: float, body_weight: int) -> int:
    """The level of heading that a draft's type gives it, or 0."""
    if draft.kind == "table_row" or draft.is_tile or draft.length > _LONGEST_HEADING:
        return 0
    text = " ".join([line.cells[0] for line in draft.lines])
    if not _is_worded_as_heading(text):
        return 0
    size = draft.lines[0].size / body_size
    if level := _level_by_size(text, size):
        return level
    is_bold = min(line.weight for line in draft.lines) > max(body_weight, REGULAR - 1)
    stands_out = (is_bold or text.isupper()) and size > 0.85 and not text[0].islower()
    return len(_LEVEL_SIZES) + 1 if stands_out else 0


def _is_worded_as_heading(text: str) -> bool:
    is_quote_or_item = text[0] in _QUOTES or is_bullet(text[0]) or text[0] in "-–—"
    is_sentence = text[-1] in ",;" or (text[-1] == "." and len(text) > 50)
    return not (is_quote_or_item or is_sentence or is_figure(text)) and len(letters(text)) >= 3


def _level_by_size(text: str, relative_size: float) -> int:
    is_fragment = text[0].islower() and not text.partition(" ")[2][:1].isupper()
    for level, least in enumerate(_LEVEL_SIZES, 1):
        if relative_size >= least and (level == 1 or not is_fragment):
            return level
    return 0


def mark_title(drafts: list[Draft], title: str, level: int, page: int) -> None:
    """Makes a heading of a section's title, and adds it where the page doesn't print it."""
    wanted = letters(title)
    if len(wanted) < 4 or len(title) > _LONGEST_HEADING or _FILE_NAME.search(title):
        return
    printed = []
    for draft in drafts:
        printed.append(_opening_letters(draft))
        if printed[-1] == wanted and draft.kind != "table_row":
            draft.kind, draft.level = "heading", min(level, draft.level or level)
            return
    headings = "".join(compress(printed, map(attrgetter("level"), drafts)))
    if wanted not in headings and not any(text.startswith(wanted) for text in printed):
        drafts.insert(0, Draft("heading", [Line([title], 0, 0, 0, 0, REGULAR)], page, level=level))


def _opening_letters(draft: Draft) -> str:
    text = "".join([cell for line in draft.lines[:4] for cell in line.cells])
    return letters(text[: 2 * _LONGEST_HEADING])
