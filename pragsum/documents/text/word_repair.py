"""Mending words that extraction from a PDF has split, by the document's own vocabulary."""

import re
from functools import partial
from itertools import pairwise

from pragsum.documents.text.line_search import LineSearch, edit_lines
from pragsum.documents.text.spaced_letters import join_spaced_letters
from pragsum.documents.text.split_words import count_split_words, join_split_words
from pragsum.text.hyphenation import Vocabulary, join_two
from pragsum.text.language_detection import spread_sample
from pragsum.text.sentence_rules import SentenceRules

_SAMPLE_LENGTH = 40_000
# Fewer different split words than this in a sample are the author's spelling, not damage.
_FEWEST_SPLITS = 4
_LONE_LETTER = re.compile(r"[^\W\d_] [b-z](?!\S)|(?<!\S)[b-zB-HJ-Z] [a-z]")
_EXTRA_SPACE = re.compile(r"  +")
_LOOSE_MARKS = (" , ", " ,\n", " . ", " .\n", "’ s ", "’ s\n", " ”\n", "\n“ ")
_LOOSE_POINT = re.compile(r" \.(?<=\d \.)(?=\d)")
# Lines without one of these have no extra space to take out.
_SIGNS_OF_LOOSENESS = {"  ", " .", *(mark.strip("\n")[:2] for mark in _LOOSE_MARKS)}
# These capitals overhang the next letter, and extraction takes the kerning for a space.
_OVERHANGING = "TVWYPF"
_KERNED = re.compile(rf"([{_OVERHANGING}]) (?<=\s. )(?=([a-z]+))")
_INNER_HYPHEN = re.compile(r"- (?<=[^\W\d_]- )(?=[^\W\d_])")


def repair_words(raws: list[str], rules: SentenceRules) -> tuple[list[str], Vocabulary]:
    """The same lines with single spaces between whole words, and the words that they have."""
    lines = list(map(str.strip, raws))
    search = LineSearch("\n".join(lines))
    spaced = 0
    for place in (irregular := search.unprintable_lines()):
        spaced += " \t " in lines[place] and bool(_LONE_LETTER.search(lines[place]))
        lines[place] = _space_singly(lines[place])
    loose = search.lines_with(*_SIGNS_OF_LOOSENESS)
    edit_lines(lines, sorted({*irregular, *loose}), _tighten)
    text = "\n".join([*lines, ""])
    # Counting every word costs much, and few texts need it.
    vocabulary = Vocabulary(sample := _sample(text), rules)
    if spaced >= _FEWEST_SPLITS or count_split_words(sample, vocabulary) >= _FEWEST_SPLITS:
        vocabulary = Vocabulary(text, rules)
        text = "\n".join([*join_spaced_letters(lines, vocabulary), ""])
        lines = join_split_words(text, vocabulary).split("\n")[:-1]
    elif vocabulary.hyphenates:
        vocabulary = Vocabulary(text, rules)
    kerned = search.lines_with(*[f"{capital} " for capital in _OVERHANGING])
    edit_lines(lines, sorted({*irregular, *kerned}), partial(_mend_kerning, vocabulary))
    if vocabulary.hyphenates:
        lines = _mend_inner_hyphens("\n".join([*lines, ""]), vocabulary).split("\n")[:-1]
    return lines, vocabulary


def _tighten(text: str) -> str:
    text = _LOOSE_POINT.sub(".", _EXTRA_SPACE.sub(" ", text))
    for loose in _LOOSE_MARKS:
        text = text.replace(loose, loose.replace(" ", "", 1))
    return text


def _sample(text: str) -> str:
    """Half of it comes from the start, where a report has its narrative."""
    if len(text) <= _SAMPLE_LENGTH:
        return text
    parts = text[: len(text) // 5], text[len(text) // 5 :]
    return " ".join(spread_sample(part, _SAMPLE_LENGTH // 2) for part in parts)


def _space_singly(line: str) -> str:
    if " \t " not in line or not _LONE_LETTER.search(line):
        return " ".join(line.split())
    # Where tabs part the words, as in "t h e \t y ear", the spaces are inside them.
    words = filter(None, map(str.split, line.split("\t")))
    return " ".join(("" if _is_one_word(pieces) else " ").join(pieces) for pieces in words)


def _is_one_word(pieces: list[str]) -> bool:
    return sum(len(piece) > 3 for piece in pieces) < 2 and pieces[0] != "•"


def _mend_kerning(vocabulary: Vocabulary, text: str) -> str:
    found = {
        (capital, rest): vocabulary.count(capital + rest)
        for capital, rest in set(_KERNED.findall(text))
    }
    habit = sum(map(bool, found.values())) >= _FEWEST_SPLITS
    broken = {
        (capital, rest)
        for (capital, rest), whole in found.items()
        if rest not in vocabulary.rules.connectives
        and (whole or (habit and len(rest) > 3))
        and (len(rest) == 1 or vocabulary.count(rest) <= 3 * whole + 1)
    }
    if not broken:
        return text
    return _KERNED.sub(lambda match: match[1] if match.groups() in broken else match[0], text)


def _mend_inner_hyphens(text: str, vocabulary: Vocabulary) -> str:
    """A converter that joins lines itself leaves their hyphens behind, as in "Ergeb- nis"."""
    parts = _INNER_HYPHEN.split(text)
    mended = [join_two(left + "-", right, vocabulary) for left, right in pairwise(parts)]
    closed = sum(not part.endswith(("-", " ")) for part in mended)
    return "".join([*mended, parts[-1]]) if closed > max(3, len(mended) / 2) else text
