"""Text of unknown layout: an item a line, or paragraphs that are wrapped."""

import re
from itertools import pairwise, starmap

from pragsum.text.sentences import CLOSERS

_ENDS = tuple(".!?:;" + CLOSERS)
# A text is wrapped where more than one line in this many runs on into the next.
_WRAPPED_ONE_IN = 8
_OPEN_END = re.compile(r"(?:,| (?:the|an?|of|to|and|than|by|from|with|at|for))$")


def unwrapped(text: str) -> str:
    """Only a wrapped text is read as a report, as that joins a list's lines and drops repeats."""
    lines = [line.strip() for line in text.splitlines()]
    if sum(starmap(_runs_on, pairwise(lines))) * _WRAPPED_ONE_IN <= sum(map(bool, lines)):
        return "\n".join(lines)
    from pragsum.documents.text.plain import read_text

    return "\n".join(block.text for block in read_text(text).blocks)


def _runs_on(line: str, following: str) -> bool:
    if not following or line.endswith(_ENDS) or line == line.lower():
        return False
    word = following.split()[0]
    return bool(word[0].islower() and word.islower()) or bool(_OPEN_END.search(line))
