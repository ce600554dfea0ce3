"""Words that extraction from a PDF has cut in two, as in "turno ver"."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pragsum.text.hyphenation import PUNCTUATION, Vocabulary

_MANY_SPLITS = 40
_LONGEST_PIECE = 5
_BUCKETS = 2**20
_MIXER = np.uint32(0x9E3779B1)

# By the two parts, where each such pair stands.
_Pairs = dict[tuple[str, str], list["_Place"]]


class _Place(NamedTuple):
    # Among the text's tokens, that of the left part.
    number: int
    # The offset of the space between the parts.
    gap: int


def _letter_values() -> NDArray[np.uint32]:
    """A scrambled value for each letter, the same in either case, and 0 for other characters."""
    codes = np.arange(2**16, dtype=np.uint32)
    characters = codes.view("U1")
    is_letter = np.strings.isalpha(characters)
    is_cased = np.strings.islower(characters) | np.strings.istitle(characters)
    codes[is_cased] = [ord(each.casefold()[0]) for each in characters[is_cased].tolist()]
    scrambled = (codes * _MIXER >> 12) ** 2 * _MIXER >> 12
    return np.where(is_letter, scrambled + 1, 0).astype(np.uint32)


# Made on import, so that forked readers inherit it.
_LETTER_VALUES = _letter_values()


def count_split_words(text: str, vocabulary: Vocabulary) -> int:
    """How many different words are split, by the strictest test."""
    pairs = _known_pairs(text.replace("\n", " "), vocabulary, vocabulary.tokens.__contains__)
    return len({left for left, _ in _splits(pairs, vocabulary)})


def join_split_words(text: str, vocabulary: Vocabulary) -> str:
    """Joins neighbors that make a known word, where one of them is no word of its own."""
    pairs = _known_pairs(text, vocabulary, lambda word: vocabulary.count(word.rstrip(",.")) > 0)
    gaps: dict[int, int] = {}
    for pair in _splits(pairs, vocabulary):
        for place in pairs[pair]:
            if place.number - 1 not in gaps:
                gaps[place.number] = place.gap
    cuts = pairwise([-1, *sorted(gaps.values()), len(text)])
    return "".join([text[before + 1 : after] for before, after in cuts])


def _known_pairs(text: str, vocabulary: Vocabulary, is_known: Callable[[str], bool]) -> _Pairs:
    """The neighboring tokens that make a known word when they are joined.

    A token's hash is the sum of its letters' values, so a pair's hash is the sum of its two. That
    rules out nearly all pairs at once, with no strings built.
    """
    is_word = np.zeros(_BUCKETS, bool)
    is_word[_tokens(" ".join(vocabulary.tokens))[2] % _BUCKETS] = True
    starts, ends, sums = _tokens(text)
    likely = is_word[(sums[:-1] + sums[1:]) % _BUCKETS] & (sums[:-1] > 0) & (sums[1:] > 0)
    numbers = np.flatnonzero(likely)
    spans = np.stack([numbers, starts[numbers], ends[numbers], ends[numbers + 1]], axis=1)
    pairs = defaultdict(list)
    for number, start, gap, end in spans.tolist():
        left, rest = text[start:gap], text[gap:end].lstrip(" ")
        right = rest.rstrip(PUNCTUATION)
        word = left + right
        is_cased = right.islower() or (len(word) > 4 and word.isupper())
        is_short = min(len(left), len(right)) <= _LONGEST_PIECE
        if is_short and is_cased and word.isalpha() and is_known(left + rest):
            pairs[left, right].append(_Place(number, gap))
    return pairs


def _tokens(text: str) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.uint32]]:
    """Each one's start, end, and sum of its letters' values."""
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), "<u4")
    is_ink = codes > ord(" ")
    edges = np.flatnonzero(is_ink[1:] != is_ink[:-1])
    totals = _LETTER_VALUES.take(codes, mode="wrap").cumsum(dtype=np.uint32)
    return edges[::2], edges[1::2], totals[edges[1::2]] - totals[edges[::2]]


def _splits(pairs: _Pairs, vocabulary: Vocabulary) -> list[tuple[str, str]]:
    """Those pairs that are one word, the longest first."""
    in_pairs: Counter[str] = Counter()
    for (left, right), found in pairs.items():
        in_pairs[left.lower()] += len(found)
        in_pairs[right.lower()] += len(found)

    def is_piece(part: str) -> bool:
        if part.lower() in vocabulary.rules.connectives:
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
            splits.append(pair)
    return splits
