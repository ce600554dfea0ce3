"""A text's sentences, as the metrics count them."""

import re
from itertools import pairwise

from pragsum.text.sentences import sentences_of

LIST_MARK = re.compile(r"\s*(?:[-–—*•·▪■◦●]|\(?\w{1,2}[.)])\s")
_WIDEST_WRAP = 132


def split_unwrapped(text: str, language: str | None) -> list[str]:
    """The sentences that have a word. A line break ends one, unless the text was wrapped there."""
    sentences = sentences_of(_unwrap(text.splitlines()), language)
    return [sentence for sentence in sentences if any(map(str.isalnum, sentence))]


def _unwrap(given: list[str]) -> str:
    lines = [line.strip() for line in given]
    breaks = list(pairwise(lines))
    may_run_on = [bool(line and after) and not LIST_MARK.match(after) for line, after in breaks]
    width = max(map(len, lines), default=0)
    is_wrapped = width <= _WIDEST_WRAP and any(
        may and after[0].islower() for may, (_, after) in zip(may_run_on, breaks, strict=True)
    )
    pieces = lines[:1]
    for may, (line, after) in zip(may_run_on, breaks, strict=True):
        is_full = is_wrapped and len(line) + len(after.partition(" ")[0]) >= width
        # Some systems write a sentence a line, all in lower case.
        runs_on = may and (is_full or (after[0].islower() and line[-1] not in ".!?"))
        pieces += (" " if runs_on else "\n", after)
    return "".join(pieces)
