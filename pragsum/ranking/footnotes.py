"""Tells footnotes from the text around them."""

import re
from collections.abc import Sequence

from pragsum.ranking.sections import LETTERS
from pragsum.ranking.units import Unit

_NUMBERED_NOTE = re.compile(r"\(?[¹²³⁴-⁹†‡]|\(?[1-9]\)? [A-ZΑ-Ω]\w+:? [^\W\d]")
_STARRED_WORD = re.compile(r"[\w)] ?\*")
_NOTE_NUMBERS = frozenset("123456")
_SHORT_NOTE_CHARACTERS = 100
# In units.
_STAR_REACH = 30
_LONGEST_FOOTNOTE = 4


def is_footnote(units: Sequence[Unit], index: int, is_highlight: bool) -> bool:
    first = _first_of_block(units, index)
    unit = units[first]
    if unit.text.startswith("*"):
        earlier = units[max(0, first - _STAR_REACH) : first]
        return any(_STARRED_WORD.search(each.text) for each in earlier)
    # In plain text, a note's raised number is a line of its own.
    is_numbered = first > 0 and units[first - 1].text in _NOTE_NUMBERS
    # In a letter, that is more likely a page number, unless the note is very short.
    may_be_note = unit.section.role not in LETTERS or len(unit.text) < _SHORT_NOTE_CHARACTERS
    if is_highlight and is_numbered and may_be_note and unit.text.endswith("."):
        return True
    return unit.start == 0 and _NUMBERED_NOTE.match(unit.text) is not None


def _first_of_block(units: Sequence[Unit], index: int) -> int:
    earliest = max(0, index - _LONGEST_FOOTNOTE)
    while index > earliest and units[index].start > 0:
        index -= 1
    return index
