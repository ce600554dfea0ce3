"""Joining wrapped lines, and mending the words that were broken at their ends."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from pragsum.documents.cleaning import SOFT_HYPHEN

# PDFium gives any hyphen at a line's end, a compound's too, as U+0002 or U+FFFE.
HYPHENS = f"-\u2010\u2011\x02\ufffe{SOFT_HYPHEN}"
_PUNCTUATION = ".,;:!?()[]\"'“”‘’«»„/*"
_LETTERS = re.compile(r"[^\W\d_]*")


class Vocabulary:
    """The words of one document. They are counted when they are first needed."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for token, count in Counter(self._text.split()).items():
            counts[token.strip(_PUNCTUATION).lower()] += count
        return counts


def join_two(left: str, right: str, vocabulary: Vocabulary) -> str:
    """`left` as it must end for the next line, `right`, to be added straight to it."""
    if len(left) < 2 or left[-1] not in HYPHENS or left[-2].isspace():
        return left + " "
    stem = left[:-1]
    if left[-1] == SOFT_HYPHEN:
        return stem
    head = _leading_letters(stem[:-60:-1])[::-1]
    tail = _leading_letters(right)
    if not head or not tail or (tail[0].isupper() and not head.isupper()):
        return stem + "-"
    counts = vocabulary.counts
    head, tail = head.lower(), tail.lower()
    closed, hyphenated = counts[head + tail], counts[f"{head}-{tail}"]
    if closed or hyphenated:
        return stem if closed >= hyphenated else stem + "-"
    return stem + "-" if counts[head] and counts[tail] > 1 else stem


def join_lines(lines: Iterable[str], vocabulary: Vocabulary) -> str:
    """One paragraph from its lines. Clean it afterwards, as cleaning drops soft hyphens."""
    parts = [line for line in map(str.strip, lines) if line]
    ends = [join_two(left, right, vocabulary) for left, right in pairwise(parts)]
    return "".join(ends + parts[-1:])


def _leading_letters(text: str) -> str:
    match = _LETTERS.match(text)
    return match[0] if match else ""
