"""Text with its look, before it is known to be a heading or a paragraph."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from pragsum.documents.model import BlockKind

LONGEST_HEADING = 150
_RAISED_FORMS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁽⁾"
_SUPERSCRIPTS = str.maketrans("0123456789()[]", _RAISED_FORMS)
_DIGITS_ALONE = re.compile(r"[\d,\s]+")
# "1", "(2)", "3)", "1, 2" or "4a".
_FOOTNOTE_MARK = re.compile(r"(?:\d{1,2}(?!\d)[a-z]?|[\s,;()\[\]*–-]){1,12}")
# How many runs back the text that a mark belongs to may be.
_MARK_REACH = 6


class Look(NamedTuple):
    # In points.
    size: float = 12.0
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    raised: bool = False
    visible: bool = True
    family: str = ""
    # The depth of the heading that the markup declares; 0 outside one.
    level: int = 0
    # Set above the baseline, or at the top of its line, without being called a superscript.
    lifted: bool = False
    struck: bool = False


@dataclass(slots=True)
class Piece:
    """A paragraph or a table row. Its text is not cleaned yet, unless it is a row's."""

    text: str
    look: Look
    # None where the text and the look must tell.
    kind: BlockKind | None = None
    # Only a line break parts it from the piece before.
    follows_break: bool = False
    # How many page breaks came before it.
    page: int = 0


def shared_look(texts: list[str], looks: list[Look]) -> Look:
    """The emphasis that all of a paragraph's words have, so that a bold lead-in is no heading."""
    if looks.count(looks[0]) == len(looks):
        return looks[0]
    runs = [(text, look) for text, look in zip(texts, looks, strict=True) if not text.isspace()]
    main = max(runs, key=lambda run: len(run[0]))[1]
    if not (main.bold or main.italic or main.underlined):
        return main
    worded = [look for text, look in runs if not look.raised and any(map(str.isalpha, text))]
    emphases = [(look.bold, look.italic, look.underlined) for look in worded or [main]]
    bold, italic, underlined = map(all, zip(*emphases, strict=True))
    return main._replace(bold=bold, italic=italic, underlined=underlined)


def superscript(text: str) -> str:
    return text.translate(_SUPERSCRIPTS)


def with_marks_raised(text: str, look: Look, texts: list[str], looks: list[Look]) -> str:
    """A run's text, with a footnote's digits as superscripts, so that 12.5¹ doesn't become 12.51.

    `texts` and `looks` are those of the paragraph's earlier runs.
    """
    follows_digit = "".join(texts[-_MARK_REACH:]).rstrip(_RAISED_FORMS + ",")[-1:].isdecimal()
    if look.raised:
        is_mark = follows_digit or bool(_DIGITS_ALONE.fullmatch(text))
    elif look.lifted and _FOOTNOTE_MARK.fullmatch(text):
        # Layouts lift ordinary text too, but a mark stands out from the text before it.
        earlier = zip(texts[-_MARK_REACH:], looks[-_MARK_REACH:], strict=True)
        base = [other for run, other in earlier if run.strip() and other != look][-1:]
        is_mark = any(look.size < each.size or (follows_digit and not each.lifted) for each in base)
    else:
        is_mark = False
    return superscript(text) if is_mark else text
