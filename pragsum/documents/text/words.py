"""Mending words that extraction from a PDF has split, by the document's own vocabulary."""

import re
from collections import Counter, defaultdict
from itertools import compress, count, pairwise
from operator import add

from pragsum.documents.language import spread_sample
from pragsum.documents.wording import Wording
from pragsum.documents.wrapping import PUNCTUATION, Vocabulary, join_two

_LINE_END = "\0"
_SAMPLE_LENGTH = 50_000
# With fewer split words than this in a sample, they are the author's spelling and not damage.
_FEWEST_SPLITS = 4
_LONE_LETTER = re.compile(r"[^\W\d_] [b-z](?!\S)|(?<!\S)[b-zB-HJ-Z] [a-z]")
_LOOSE_STOP = re.compile(r" \.(?<=\w \.)(?:(?=[ \n])|(?<=\d \.)(?=\d))")
_INNER_HYPHEN = re.compile(r"- (?<=[^\W\d_]- )(?=[^\W\d_])")


def mend_lines(raws: list[str], wording: Wording) -> tuple[list[str], Vocabulary]:
    """The same lines with single spaces between whole words, and the words that they have."""
    text = "\n".join(
        [
            line.strip() if line.isprintable() and "  " not in line else _space_singly(line)
            for line in raws
        ]
    )
    text = text.replace("’ s ", "’s ").replace("\n“ ", "\n“")
    text = _LOOSE_STOP.sub(".", text.replace(" ”\n", "”\n").replace(" , ", ", "))
    # Counting every word costs as much as the rest of the reading, and few texts need it.
    sample = spread_sample(text, _SAMPLE_LENGTH)
    vocabulary = Vocabulary(sample, wording)
    if _is_damaged(sample.split(), vocabulary):
        vocabulary = Vocabulary(text, wording)
        text = _join_pieces(text, vocabulary)
    elif vocabulary.hyphenates:
        vocabulary = Vocabulary(text, wording)
    if vocabulary.hyphenates:
        text = _mend_inner_hyphens(text, vocabulary)
    return text.split("\n"), vocabulary


def _space_singly(line: str) -> str:
    if " \t " not in line or not _LONE_LETTER.search(line):
        return " ".join(line.split())
    # Where tabs part the words, as in "t h e \t y ear", the spaces are inside them.
    words = filter(None, map(str.split, line.split("\t")))
    return " ".join(("" if _is_one_word(pieces) else " ").join(pieces) for pieces in words)


def _is_one_word(pieces: list[str]) -> bool:
    return sum(len(piece) > 3 for piece in pieces) < 2 and pieces[0] != "•"


def _is_damaged(tokens: list[str], vocabulary: Vocabulary) -> bool:
    places = _known_pairs(tokens, set(vocabulary.tokens))
    splits = _splits(tokens, places, vocabulary)
    return len({tokens[place] for place in splits}) >= 2 and len(splits) >= _FEWEST_SPLITS


def _join_pieces(text: str, vocabulary: Vocabulary) -> str:
    """Join neighbors that make a known word, where one of them is no word of its own."""
    tokens = text.replace("\n", f" {_LINE_END} ").split()
    words = {token.strip(PUNCTUATION) for token in vocabulary.tokens}
    words |= {word.lower() for word in words} | {word.capitalize() for word in words}
    known = {word + ending for word in words for ending in ("", ",", ".")}
    for place in _splits(tokens, _known_pairs(tokens, known), vocabulary):
        if tokens[place] and tokens[place + 1]:
            tokens[place : place + 2] = tokens[place] + tokens[place + 1], ""
    lines = " ".join(filter(None, tokens)).split(_LINE_END)
    return "\n".join(map(str.strip, lines))


def _known_pairs(tokens: list[str], known: set[str]) -> list[int]:
    return list(compress(count(), map(known.__contains__, map(add, tokens, tokens[1:]))))


def _splits(tokens: list[str], places: list[int], vocabulary: Vocabulary) -> list[int]:
    """Those places where a token and the next are one word, the longest words first."""
    pairs = defaultdict(list)
    for place in places:
        left, right = tokens[place], tokens[place + 1].rstrip(PUNCTUATION)
        if (
            left.isalpha()
            and right.isalpha()
            and (right.islower() or (len(left + right) > 4 and (left + right).isupper()))
        ):
            pairs[left, right].append(place)
    in_pairs: Counter[str] = Counter()
    for (left, right), found in pairs.items():
        in_pairs[left.lower()] += len(found)
        in_pairs[right.lower()] += len(found)

    def is_piece(part: str, word: str) -> bool:
        if part.lower() in vocabulary.wording.connectives:
            return False
        if len(part) == 1 and part.islower():
            return True
        # "Health care" beside "healthcare" is a spelling; "fr om" has a part that is no word.
        rare = in_pairs[part.lower()] >= 0.7 * vocabulary.count(part)
        return rare and (len(part) < 4 or vocabulary.count(word) > 2 * in_pairs[part.lower()])

    return [
        place
        for left, right in sorted(pairs, key=lambda pair: -len(pair[0] + pair[1]))
        if is_piece(left, left + right) or is_piece(right, left + right)
        for place in pairs[left, right]
    ]


def _mend_inner_hyphens(text: str, vocabulary: Vocabulary) -> str:
    """A converter that joins lines itself leaves their hyphens behind, as in "Ergeb- nis"."""
    parts = _INNER_HYPHEN.split(text)
    mended = [join_two(left + "-", right, vocabulary) for left, right in pairwise(parts)]
    closed = sum(not part.endswith(("-", " ")) for part in mended)
    return "".join([*mended, parts[-1]]) if closed > max(3, len(mended) / 2) else text
