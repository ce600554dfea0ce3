"""Mending words that extraction from a PDF has split, by the document's own vocabulary."""

import re
from collections import Counter, defaultdict
from collections.abc import Container
from itertools import compress, count, pairwise, repeat
from operator import add

from pragsum.documents.language import spread_sample
from pragsum.documents.text.lines import unprintable
from pragsum.documents.text.shards import mend_shattered
from pragsum.documents.wording import Wording
from pragsum.documents.wrapping import PUNCTUATION, Vocabulary, join_two

_LINE_END = "\0"
_SAMPLE_LENGTH = 40_000
# Fewer different split words than this in a sample are the author's spelling, not damage.
_FEWEST_SPLITS = 4
_MANY_SPLITS = 40
_LONGEST_PIECE = 5
_LONE_LETTER = re.compile(r"[^\W\d_] [b-z](?!\S)|(?<!\S)[b-zB-HJ-Z] [a-z]")
_EXTRA_SPACE = re.compile(r"  +")
_LOOSE_MARKS = (" , ", " ,\n", " . ", " .\n", "’ s ", "’ s\n", " ”\n", "\n“ ")
_LOOSE_POINT = re.compile(r" \.(?<=\d \.)(?=\d)")
# These capitals overhang the next letter, and extraction takes the kerning for a space.
_KERNED = re.compile(r"([TVWYPF]) (?<=\s. )(?=([a-z]+))")
_INNER_HYPHEN = re.compile(r"- (?<=[^\W\d_]- )(?=[^\W\d_])")


def mend_lines(raws: list[str], wording: Wording) -> tuple[list[str], Vocabulary]:
    """The same lines with single spaces between whole words, and the words that they have."""
    lines = list(map(str.strip, raws))
    spaced = 0
    for place in unprintable(lines):
        spaced += " \t " in lines[place] and bool(_LONE_LETTER.search(lines[place]))
        lines[place] = _space_singly(lines[place])
    text = _LOOSE_POINT.sub(".", _EXTRA_SPACE.sub(" ", "\n".join([*lines, ""])))
    for loose in _LOOSE_MARKS:
        text = text.replace(loose, loose.replace(" ", "", 1))
    # Counting every word costs much, and few texts need it.
    vocabulary = Vocabulary(_sample(text), wording)
    if spaced >= _FEWEST_SPLITS or _is_damaged(vocabulary):
        vocabulary = Vocabulary(text, wording)
        text = _join_pieces(mend_shattered(text, vocabulary), vocabulary)
    elif vocabulary.hyphenates:
        vocabulary = Vocabulary(text, wording)
    text = _mend_kerning(text, vocabulary)
    if vocabulary.hyphenates:
        text = _mend_inner_hyphens(text, vocabulary)
    return text.split("\n")[:-1], vocabulary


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


def _is_damaged(vocabulary: Vocabulary) -> bool:
    tokens = vocabulary.running
    splits = _splits(tokens, _known_pairs(tokens, vocabulary.tokens), vocabulary)
    return len({tokens[place] for place in splits}) >= _FEWEST_SPLITS


def _join_pieces(text: str, vocabulary: Vocabulary) -> str:
    """Join neighbors that make a known word, where one of them is no word of its own."""
    tokens = text.replace("\n", f" {_LINE_END} ").split()
    words = set(filter(str.isalpha, map(str.rstrip, vocabulary.tokens, repeat(",."))))
    known = words.union(map(str.lower, words), map(str.capitalize, words))
    known.update(*[map(add, words, repeat(mark)) for mark in ",."])
    for place in _splits(tokens, _known_pairs(tokens, known), vocabulary):
        if tokens[place] and tokens[place + 1]:
            tokens[place : place + 2] = tokens[place] + tokens[place + 1], ""
    lines = " ".join(filter(None, tokens)).split(_LINE_END)
    return "\n".join(map(str.strip, lines))


def _known_pairs(tokens: list[str], known: Container[str]) -> list[int]:
    return list(compress(count(), map(known.__contains__, map(add, tokens, tokens[1:]))))


def _splits(tokens: list[str], places: list[int], vocabulary: Vocabulary) -> list[int]:
    """Those places where a token and the next are one word, the longest words first."""
    pairs = defaultdict(list)
    for place in places:
        left, right = tokens[place], tokens[place + 1].rstrip(PUNCTUATION)
        shouted = len(left + right) > 4 and (left + right).isupper()
        short = min(len(left), len(right)) <= _LONGEST_PIECE
        if short and (left + right).isalpha() and (right.islower() or shouted):
            pairs[left, right].append(place)
    in_pairs: Counter[str] = Counter()
    for (left, right), found in pairs.items():
        in_pairs[left.lower()] += len(found)
        in_pairs[right.lower()] += len(found)

    def is_piece(part: str) -> bool:
        if part.lower() in vocabulary.wording.connectives:
            return False
        lone_letter = len(part) == 1 and part.islower()
        return lone_letter or in_pairs[part.lower()] >= 0.7 * vocabulary.count(part)

    pieces = {pair: min(filter(is_piece, pair), key=len, default="") for pair in pairs}
    # A longer piece may be a word, and "fairvalue" the fault, unless the damage is everywhere.
    everywhere = sum(0 < len(piece) < 3 for piece in pieces.values()) > _MANY_SPLITS
    splits = []
    for pair in sorted(pairs, key=lambda pair: -len("".join(pair))):
        piece, found = pieces[pair], pairs[pair]
        outnumbered = vocabulary.count("".join(pair)) >= (2 if len(piece) > 3 else 1) * len(found)
        if piece and (everywhere or len(piece) < 3 or outnumbered):
            splits += found
    return splits


def _mend_kerning(text: str, vocabulary: Vocabulary) -> str:
    found = {
        (capital, rest): vocabulary.count(capital + rest)
        for capital, rest in set(_KERNED.findall(text))
    }
    habit = sum(map(bool, found.values())) >= _FEWEST_SPLITS
    broken = {
        (capital, rest)
        for (capital, rest), whole in found.items()
        if rest not in vocabulary.wording.connectives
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
