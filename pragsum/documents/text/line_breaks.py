"""Telling a line that was wrapped from one that ends its block."""

import re
from itertools import pairwise

from pragsum.documents.text.line_groups import LineGroup, is_closed
from pragsum.documents.text.rows import has_words
from pragsum.text.hyphenation import HYPHENS, PUNCTUATION, Vocabulary
from pragsum.text.lists import is_bullet
from pragsum.text.sentences import CLOSERS, OPENERS, ends_sentence

# No text is wrapped wider than this: a longer line is a paragraph.
_WIDEST = 220
_NARROWEST = 14
_LOOK_AHEAD = 4
_AMOUNT_AT_END = re.compile(r"(?:[%*]|\d[a-z]{1,2}|\d[.,]\d+)\)?$")


def _ends_with_amount(line: str) -> bool:
    return line[-1].isdigit() and line[-5:-2] not in (" 19", " 20")


class LineBreaks:
    def __init__(self, lines: list[str], raws: list[str], vocabulary: Vocabulary) -> None:
        self.rules = vocabulary.rules
        self._lines, self._raws, self._tokens = lines, raws, vocabulary.tokens
        self._ends = self.rules.ends
        self._column = _wrap_column(lines)
        # "I", "A" and "Mr" have their capitals inside a sentence too.
        self._starters = {
            word
            for word in self.rules.starters
            if len(word) > 1 and word.lower() not in self.rules.abbreviations
        }

    def starts_item(self, mark: str, group: LineGroup) -> bool:
        """A dash or a number may also start a line because a sentence wrapped before it."""
        last = group.lines[-1]
        if group.mark[-1:] == mark[-1] or mark[0] in ">›*" or is_bullet(mark):
            return True
        if is_closed(last, self._ends + ":;"):
            return True
        if self._ends_mid_phrase(last):
            return last.rpartition(" ")[0].endswith((";", ","))  # as in "; and"
        if self._column:
            return not self._is_full(group, mark)
        return len(group.lines) == 1 or len(last) < 0.7 * group.width()

    def is_wrapped_label(self, group: LineGroup) -> bool:
        short = group.kind is None and len(group.lines) < 3 and len(group.lines[0]) < 80
        return short and not is_closed(group.lines[-1], self._ends + ":;")

    def continues(self, group: LineGroup, place: int, apart: bool, cells: list[str] | None) -> bool:
        last, line = group.lines[-1], self._lines[place]
        if last == group.mark:
            return True
        if cells:
            return len(cells) < 4 and (
                self._is_row_prose(group, line) or self._ends_mid_phrase(last)
            )
        if is_closed(last, self._ends):
            return not apart and self._continues_after_stop(group, place)
        if (line[0].islower() and not line[1:2].isupper()) or line[0] in ",.;)%&":
            is_below_title = line[0] not in ",.;)" and _is_title_above(group, line, apart)
            return not is_below_title or self._ends_mid_phrase(last)
        return self._continues_with_capital(group, place, apart)

    def _is_row_prose(self, group: LineGroup, line: str) -> bool:
        """Whether a line that ends with figures is a sentence's, and no table's row."""
        in_prose = line[0].islower() and len(group.lines) > 2 and group.lines[-1][-1].isalnum()
        if self._column and len(group.lines) > 1:
            in_prose |= self._is_full(group, line.partition(" ")[0])
        return in_prose and bool(has_words(line))

    def _continues_with_capital(self, group: LineGroup, place: int, apart: bool) -> bool:
        """For a line that starts with a capital or a figure, after one that ends no sentence."""
        last, line = group.lines[-1], self._lines[place]
        word = line.partition(" ")[0]
        if self._ends_mid_phrase(last):
            salutation = len(group.lines) == 1 and len(last) < 0.6 * len(line)
            return last[-1] != "," or not (apart or salutation)
        if ")" in line and last.count("(") > last.count(")"):
            return True
        if apart or len(last) + len(word) < _NARROWEST:
            return False
        if self._column and self._is_full(group, word):
            return True
        return self._wraps_before_capital(group, place, word)

    def _ends_mid_phrase(self, line: str) -> bool:
        end = line[-1]
        if end.islower():
            return line.rpartition(" ")[2] in self.rules.connectives
        if end.isupper():
            word = line.rpartition(" ")[2]
            return len(word) > 1 and word.lower() in self.rules.connectives and line.isupper()
        return end in ",&(" or (end in HYPHENS and line[-2:-1].isalnum())

    def _is_full(self, group: LineGroup, word: str) -> bool:
        """Whether the group's last line ended for want of room for the word."""
        length = len(group.lines[-1])
        if self._column:
            return length + len(word) >= self._column - 2 and length < 1.2 * self._column
        return (
            len(group.lines) > 1 and length + len(word) >= 0.96 * group.width() and length < _WIDEST
        )

    def _continues_after_stop(self, group: LineGroup, place: int) -> bool:
        line = self._lines[place]
        word = line.partition(" ")[0]
        stopped = group.lines[-1].rstrip(CLOSERS + " ")[-40:]
        if not stopped or not (word != line or is_closed(line, self._ends) or self._column):
            return False
        if not ends_sentence(stopped, word.strip(PUNCTUATION + OPENERS) or "?", self.rules):
            return True
        if not self._is_full(group, word):
            return False
        if self._column or is_closed(line, self._ends):
            return True
        # A title may stand after a paragraph whose last line happens to be full.
        return len(line) > 0.7 * group.width() and self._is_in_sentence(place, 1)

    def _is_in_sentence(self, place: int, reach: int = _LOOK_AHEAD) -> bool:
        """Whether a sentence plainly runs through this line, or through full lines after it."""
        lines = self._lines[place : place + reach + 1]
        for line, following in pairwise(lines if len(lines) > reach else [*lines, ""]):
            if not line:
                break
            if (
                following[:1].islower()
                or is_closed(line, self._ends)
                or self._ends_mid_phrase(line)
            ):
                return True
            if ". " in line[12:]:
                return True
            starts_anew = following.partition(" ")[0] in self._starters
            if len(line) < 0.75 * max(30, len(following)) or starts_anew or _ends_with_amount(line):
                break
        return False

    def _wraps_before_capital(self, group: LineGroup, place: int, word: str) -> bool:
        last, line = group.lines[-1], self._lines[place]
        if len(last) > _WIDEST:
            return word != line and (is_closed(line, self._ends) or len(line) > 60)
        is_amount_in_prose = word[0] in "£$€" and len(group.lines) > 1 and last[-1].islower()
        if is_amount_in_prose and self._is_in_sentence(place, 1):
            return True
        if self._stands_apart(group, place, word):
            return False
        if last.isupper():
            return line.isupper() and len(last) > 30 and not last[-1].isdigit()
        return self._wraps_in_mixed_case(group, place, word)

    def _wraps_in_mixed_case(self, group: LineGroup, place: int, word: str) -> bool:
        last, line = group.lines[-1], self._lines[place]
        several, small_words = len(group.lines) > 1, sum(map(str.islower, last.split(" ")))
        in_prose = several or small_words > 3
        # Where a PDF's wrapped lines end with a space, the last line of a block has none.
        spaced = self._raws[group.end][-1:].isspace()
        if not in_prose and not spaced and self._raws[place][-1:].isspace():
            return False
        in_name = in_prose and last.rpartition(" ")[2].istitle()
        if _starts_clause(line, word) and not in_name and self._is_common(word):
            return spaced and several and self._is_in_sentence(place, 1)
        if several and last[0].islower():
            return bool(has_words(line)) or spaced or self._is_in_sentence(place)
        return self._wraps_after_capital(group, place, small_words, spaced)

    def _wraps_after_capital(
        self, group: LineGroup, place: int, small_words: int, spaced: bool
    ) -> bool:
        """For a last line that starts a block or has a capital first, and so may be a title."""
        last, line = group.lines[-1], self._lines[place]
        if small_words < 2 and len(group.lines) < 3 and not group.kind:
            wide = len(last) > max(30, 0.85 * len(line))
            return wide and last[-1].isalpha() and self._is_in_sentence(place)
        surely_wrapped = spaced and len(last) > 30 and bool(group.kind or not last[-1].isdigit())
        return surely_wrapped or line[0] == "(" or self._is_in_sentence(place)

    def _stands_apart(self, group: LineGroup, place: int, word: str) -> bool:
        """Whether there was room for the line's first word, or something plainly starts with it."""
        last, raw_last = group.lines[-1], self._raws[group.end]
        line, raw = self._lines[place], self._raws[place]
        # Two spaces end a line that the typesetter broke early, to even out the margin.
        share = 0.55 if raw_last.endswith("  ") else 0.75
        if len(last) + len(word) < share * max(group.width(), min(len(line), _WIDEST), 18):
            return True
        indented = raw[:1] == " " and raw_last[:1] != " " and group.kind is None
        if indented or word in self._starters or (last[-1] in ":;" and word.istitle()):
            return True
        if last[-1].islower() and self._is_title(place) and last.rpartition(" ")[2].islower():
            return True
        # Highlights that have lost their bullets.
        return _starts_clause(line, word) and _AMOUNT_AT_END.search(last[-6:]) is not None

    def _is_title(self, place: int) -> bool:
        """Whether a line is a few words that stand before the start of a sentence."""
        line, following = self._lines[place], "".join(self._lines[place + 1 : place + 2])
        few_words = line.count(" ") < 4 and line[0].isalpha() and line[-1].isalpha()
        starts = following[:1].isupper() and len(following) > 1.5 * len(line)
        return few_words and starts and not self._ends_mid_phrase(line)

    def _is_common(self, word: str) -> bool:
        return self._tokens[word.lower()] > self._tokens[word]


def _is_title_above(group: LineGroup, line: str, apart: bool) -> bool:
    longest = min(60, min(len(line), 100) * (1 if apart else 0.5))
    return len(group.lines) == 1 and not group.kind and len(group.lines[-1]) < longest


def _starts_clause(line: str, word: str) -> bool:
    """Whether the first word alone has a capital. In a name, the next would too."""
    return word.istitle() and not line[len(word) + 1 : len(word) + 2].isupper()


def _wrap_column(lines: list[str]) -> int:
    """The width of a text that was wrapped by counting characters, or 0.

    In such a text the next word never fits on a wrapped line. In a PDF's, it often would.
    """
    middle = lines[max(0, len(lines) // 2 - 200) :][:400]
    wrapped = [
        (len(line), len(following.partition(" ")[0]))
        for line, following in pairwise(middle)
        if line and following[:1].islower() and following[:2].isalpha()
    ]
    column = max([length for length, _ in wrapped], default=0)
    early = sum(length + word < column - 2 for length, word in wrapped)
    return column if 30 < column < 140 and early < 0.08 * len(wrapped) - 0.1 else 0
