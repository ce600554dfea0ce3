"""Ends a sentence early: on a clause, or on a word with an ellipsis."""

import re
from collections.abc import Iterator

from pragsum.languages import prose_words
from pragsum.presets.length import Length
from pragsum.text.words import count_words, counted_word

ELLIPSIS = "…"
_PAUSE = re.compile(r"(?<=\S)(?:\s?[,;:·](?=\s)|\s[–—-]{1,2}(?=\s)|—)(?=\s*(\w*))")
_LOOSE_END = " ,;:·–—-([“„«/"
_PAIRS = (("(", ")"), ("[", "]"), ("«", "»"))
# A shorter start of a sentence is seldom a statement: it is a dateline, or a subject alone.
_FEWEST_CLAUSE_WORDS = 8
_LEAST_FULLNESS = 0.55
# An earlier comma is likely to stand inside the subject, before any verb.
_LEAST_FULLNESS_WITH_ELLIPSIS = 0.8


def shorten(sentence: str, before: str, length: Length, language: str | None) -> str:
    """The start of the sentence that fits after `before`; empty where none does."""
    clause = cut_at_clause(sentence, before, length, language) if length.end_on_clause else ""
    if clause:
        return clause
    words, characters = _room(before, length)
    start = sentence[: max(0, characters)]
    ends = [word.end() for word in counted_word().finditer(sentence, 0, len(start) + 1)]
    whole = [end for end in ends if end <= len(start)][: max(0, words)]
    if not whole:
        # The first word is longer than the limit in characters.
        return start + ELLIPSIS if start and words > 0 else ""
    needed = length.min_words - count_words(before)
    stop_words = prose_words(language, "stop_words")
    kept = sentence[: whole[-1]]
    # Don't end on stop words, as in "of the…".
    for end in reversed(whole[max(needed - 1, len(whole) - 4, 0) :]):
        last = sentence[:end].split()[-1].strip(_LOOSE_END)
        if last and last.lower() not in stop_words:
            kept = sentence[:end].rstrip(_LOOSE_END)
            break
    return kept.removesuffix(ELLIPSIS) + ELLIPSIS


def cut_at_clause(sentence: str, before: str, length: Length, language: str | None) -> str:
    """A clause that stands alone gets a full stop. Any other gets an ellipsis, as what is cut off
    may qualify it: "…, the suit claims"."""
    words, characters = _room(before, length)
    used = count_words(before)
    choices = []
    for clause, stands_alone in _clauses(sentence, characters, language):
        size = count_words(clause)
        fullness = length.fullness(used + size, len(before) + len(clause) + 1)
        is_enough = size >= max(_FEWEST_CLAUSE_WORDS, length.min_words - used)
        least = _LEAST_FULLNESS if stands_alone else _LEAST_FULLNESS_WITH_ELLIPSIS
        if is_enough and size <= words and fullness >= least:
            miss = abs(fullness - 1) + (0 if stands_alone else 0.25)
            choices.append((miss, clause.rstrip(".") + ("." if stands_alone else ELLIPSIS)))
    return min(choices, default=(0, ""))[1]


def _room(before: str, length: Length) -> tuple[int, int]:
    """The words and characters that are left, beside a closing mark."""
    return length.max_words - count_words(before), length.max_characters - len(before) - 1


def _clauses(sentence: str, characters: int, language: str | None) -> Iterator[tuple[str, bool]]:
    openers = prose_words(language, "clause_openers")
    is_introduced = sentence.split()[0].lower() in prose_words(language, "introducers")
    previous = 0
    for number, pause in enumerate(_PAUSE.finditer(sentence)):
        if pause.start() > characters:
            return
        clause = sentence[: pause.start()]
        # "red, green, and blue" is a list, and "Ann, the chair, and" an aside.
        is_in_list = number > 0 and len(clause[previous:].split()) <= 5
        previous = pause.end()
        if any(clause.count(left) != clause.count(right) for left, right in _PAIRS):
            continue
        is_in_quote = sum(map(clause.count, '"“”„')) % 2 == 1
        is_whole = pause[0].strip() in ";·" or (pause[1] in openers and not is_in_list)
        yield clause, is_whole and not is_in_quote and not (is_introduced and number == 0)
