"""Hard-wrapped text: telling whether it is, and joining its lines again.

Text out of a PDF needs more than this, and goes through `pragsum.documents.text`.
"""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise, starmap

from pragsum.languages import word_list
from pragsum.text.lists import ANY_LIST_MARK, split_list_mark
from pragsum.text.sentences import CLOSERS, is_finished, sentences_of

# Mail programs wrap lines at 72 to 80 characters.
MAIL_WIDTHS = range(55, 83)
NARROWEST_WRAP = 35
_WIDEST_WRAP = 132
_CLAUSE_ENDS = tuple(".!?:;" + CLOSERS)
_LINK_OR_SMILEY = re.compile(r"(?:://\S+|[:;] ?-? ?[()D])$")

# Given a paragraph's lines so far, a line, and the line below it: whether the line is part of it.
Continues = Callable[[list[str], str, str], bool]


def join_wrapped_lines(lines: Sequence[str], continues: Continues) -> list[str]:
    """The paragraphs. A blank line ends one, and stays as an empty string."""
    paragraphs: list[list[str]] = []
    for line, below in pairwise([*lines, ""]):
        if line and paragraphs and paragraphs[-1][-1] and continues(paragraphs[-1], line, below):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(paragraph) for paragraph in paragraphs]


def is_hard_wrapped(lines: Sequence[str], *, long_lines_only: bool = False) -> bool:
    """Whether many of the stripped lines break off inside a sentence, as a list's don't.

    An article is judged by its long lines only, since it may hold verse or a menu.
    """
    if long_lines_only:
        long = [pair for pair in pairwise(lines) if len(pair[0]) > NARROWEST_WRAP]
        return sum(starmap(_breaks_at_margin, long)) > len(long) / 6
    return sum(starmap(_breaks_off, pairwise(lines))) > sum(map(bool, lines)) / 8


def unwrap_mail(lines: Sequence[str]) -> list[str]:
    """Joins lines by the usual widths of mail programs, as one message can't show its own."""
    return join_wrapped_lines(lines, _continues_in_mail)


def split_unwrapped(text: str, language: str | None) -> list[str]:
    """The sentences that have a word. A line break ends one, unless the text was wrapped there."""
    lines = [line.strip() for line in text.splitlines()]
    width = max(map(len, lines), default=0)
    has_margin = width <= _WIDEST_WRAP and any(
        above and line[:1].islower() and not ANY_LIST_MARK.match(line)
        for above, line in pairwise(lines)
    )

    def continues(paragraph: list[str], line: str, _: str) -> bool:
        above = paragraph[-1]
        is_full = has_margin and len(above) + len(line.partition(" ")[0]) >= width
        # Some systems write a sentence a line, all in lower case.
        goes_on = is_full or (line[0].islower() and above[-1] not in ".!?")
        return goes_on and not ANY_LIST_MARK.match(line)

    sentences = sentences_of("\n".join(join_wrapped_lines(lines, continues)), language)
    return [sentence for sentence in sentences if any(map(str.isalnum, sentence))]


def _breaks_at_margin(line: str, below: str) -> bool:
    return len(line) <= _WIDEST_WRAP and below[:1].islower() and not is_finished(line)


def _breaks_off(line: str, below: str) -> bool:
    if not below or line.endswith(_CLAUSE_ENDS) or line == line.lower():
        return False
    word = below.split(maxsplit=1)[0]
    is_open = line.endswith(",") or line.rpartition(" ")[2] in word_list(
        "en", "wrapping", "open_ends"
    )
    return is_open or (word[0].islower() and word.islower())


def _continues_in_mail(paragraph: list[str], line: str, below: str) -> bool:
    above = paragraph[-1]
    if is_finished(above):
        return False
    if split_list_mark(line):
        # A dash that the wrapping put first is no list.
        is_alone = not split_list_mark(above) and not split_list_mark(below)
        return line[0] == "-" and is_alone and len(above) > 30 and above[-1] != ":"
    if line[0].islower():
        return len(above) > 30
    return len(above) in MAIL_WIDTHS and not _LINK_OR_SMILEY.search(above)
