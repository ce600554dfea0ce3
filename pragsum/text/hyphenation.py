"""Joining wrapped lines, and mending the words that were broken at their ends."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import islice, pairwise

from pragsum.text.folding import LETTERS
from pragsum.text.language_detection import detect_language
from pragsum.text.sentence_rules import SentenceRules, sentence_rules

_SOFT_HYPHEN = "\N{SOFT HYPHEN}"
# PDFium gives any hyphen at a line's end, a compound's too, as U+0002 or U+FFFE.
HYPHENS = f"-\u2010\u2011\x02\ufffe{_SOFT_HYPHEN}"
PUNCTUATION = ".,;:!?()[]\"'“”‘’«»„/*"
_BROKEN = re.compile(r"-(?<=[^\W\d_].)\s+(?=[^\W\d_])")
_LONGEST_WORD = 60
# A typesetter who hyphenates does so more often than this.
_CHARACTERS_A_BREAK = 1500


class Vocabulary:
    """The words of one document. Nothing is counted until it is needed."""

    def __init__(self, text: str, rules: SentenceRules | None = None) -> None:
        self.text, self._rules = text, rules

    @cached_property
    def tokens(self) -> Counter[str]:
        """Words as they are printed, with their capitals and punctuation."""
        return Counter(self.text.split())

    @cached_property
    def rules(self) -> SentenceRules:
        return self._rules or sentence_rules(detect_language(self.text))

    def count(self, word: str) -> int:
        """How often a word stands whole, capitalized or not, and before a comma or a stop."""
        get = self.tokens.get
        forms = {word, word.lower(), word.capitalize()}
        return sum([get(form, 0) + get(form + ",", 0) + get(form + ".", 0) for form in forms])

    @cached_property
    def hyphenates(self) -> bool | None:
        """Whether the typesetter broke words at line ends; None where too few lines tell."""
        text = self.text
        # A pattern that starts with one character is far quicker than one with a choice.
        for hyphen in HYPHENS[1:]:
            text = text.replace(hyphen, "-")
        breaks = [
            _last_letters(text[max(0, match.start() - _LONGEST_WORD) : match.start()])
            + _first_letters(text[match.end() : match.end() + _LONGEST_WORD])
            for match in islice(_BROKEN.finditer(text), 200)
        ]
        if sum(self.count(word) > 0 for word in breaks) > len(breaks) / 4:
            return True
        seldom = len(text) > _CHARACTERS_A_BREAK * max(2, len(breaks))
        return False if seldom or len(breaks) >= 10 else None


def join_two(left: str, right: str, vocabulary: Vocabulary) -> str:
    """`left` with the space or hyphen, if any, that belongs before the next line, `right`."""
    if len(left) < 2 or left[-1] not in HYPHENS or left[-2].isspace() or left[-2] in ":;":
        return left + " "
    stem = left[:-1]
    if left[-1] == _SOFT_HYPHEN:
        return stem
    head, tail = _last_letters(stem), _first_letters(right)
    if not head or not tail or (tail[0].isupper() and not (head.isupper() and tail.isupper())):
        return stem + "-"
    return stem + _joint(stem, right, head, tail, vocabulary)


def _joint(stem: str, right: str, head: str, tail: str, vocabulary: Vocabulary) -> str:
    """What stands between a word's two parts: nothing, a hyphen, or a hyphen and a space."""
    closed, hyphenated = vocabulary.count(head + tail), vocabulary.count(f"{head}-{tail}")
    if closed or hyphenated:
        return "" if closed >= hyphenated else "-"
    if right.startswith(tail + "-") and vocabulary.count(head):
        return "-"  # "day-" and "to-day"
    if tail in vocabulary.rules.conjunctions:
        return "-" if stem.endswith("-" + head) else "- "
    return "-" if _is_compound(head, tail, vocabulary) else ""


def join_lines(lines: Iterable[str], vocabulary: Vocabulary) -> str:
    """One paragraph from its lines. Clean it afterwards, as cleaning drops soft hyphens."""
    parts = [line for line in map(str.strip, lines) if line]
    ends = [join_two(left, right, vocabulary) for left, right in pairwise(parts)]
    return "".join(ends + parts[-1:])


def _is_compound(head: str, tail: str, vocabulary: Vocabulary) -> bool:
    """Whether the hyphen stays, for two parts that the document never has together."""
    if vocabulary.hyphenates is False or (head.isupper() and len(head) > 1 and tail.islower()):
        return True
    if head.lower() in vocabulary.rules.prefixes:
        return True
    if vocabulary.rules.closed_compounds:
        return False
    # The tail has been counted once, where it stands.
    whole = (len(head) > 2 and vocabulary.count(head) > 0, vocabulary.count(tail) > 1)
    return all(whole) if vocabulary.hyphenates else any(whole)


def _first_letters(text: str) -> str:
    match = LETTERS.match(text)
    return match[0] if match else ""


def _last_letters(text: str) -> str:
    return _first_letters(text[:-_LONGEST_WORD:-1])[::-1]
