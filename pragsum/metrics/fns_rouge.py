"""ROUGE by the rules of the FNS shared task's scorer, ROUGE 2.0."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from statistics import fmean

from rapidfuzz.distance import LCSseq

from pragsum.metrics.model import Context, Measure, Text
from pragsum.metrics.overlap import BIGRAMS, UNIGRAMS, Gaps, NumberedReferences, Overlap
from pragsum.metrics.words import stop_words
from pragsum.text.folding import without_greek_accents

Lines = list[list[str]]

_SKIP_GRAMS: Gaps = (0, 1, 2, 3, 4)
_KINDS = UNIGRAMS, BIGRAMS, _SKIP_GRAMS
_DIGITS = re.compile(r"[0-9]+")
_PUNCTUATION = re.compile(r"""[!."';:,]""")
_GREEK = re.compile("[α-ω]")
# Java knows fewer line ends and spaces than Python does.
_LINE_END = re.compile(r"[\r\n]+")
_UP_TO_ASCII_SPACE = re.compile(r"\S+", re.ASCII)


def prepare(context: Context) -> Measure:
    """ROUGE-1, -2, -L and -SU4. Precision and recall are averaged over the references before F1."""
    return (_by_line if context.by_line else _ignoring_lines)(context.references)


def tokenize(text: str) -> list[str]:
    dropped = stop_words()
    return [word for word in _as_the_scorer_sees(text).split() if word not in dropped]


def _as_the_scorer_sees(text: str) -> str:
    # `casefold` would also split ligatures, which that scorer leaves whole.
    text = unicodedata.normalize("NFC", text).lower().replace("ß", "ss")
    if _GREEK.search(text):
        text = unicodedata.normalize("NFC", without_greek_accents(text)).replace("ς", "σ")
    return _PUNCTUATION.sub(" ", _DIGITS.sub(" @ ", text))


def _ignoring_lines(texts: Sequence[str]) -> Measure:
    references = NumberedReferences(list(map(tokenize, texts)), _KINDS)
    sizes = [len(set(theirs)) for theirs in references.sequences]

    def measure(summary: Text) -> list[float]:
        words = tokenize(summary.text)
        ours, distinct = references.number(words), len(set(words))
        subsequences = [
            Overlap.from_counts(len(_in_subsequence(ours, theirs)), distinct, size)
            for theirs, size in zip(references.sequences, sizes, strict=True)
        ]
        one, two, skips = (references.gram_overlaps(ours, gaps) for gaps in _KINDS)
        return list(map(_f1_of_means, (one, two, subsequences, skips)))

    return measure


def _by_line(texts: Sequence[str]) -> Measure:
    references = list(map(_lines, texts))
    grams = {gaps: [_grams(lines, gaps) for lines in references] for gaps in _KINDS}

    def overlaps(lines: Lines, gaps: Gaps) -> list[Overlap]:
        ours = _grams(lines, gaps)
        return [
            Overlap.from_counts((ours & theirs).total(), ours.total(), theirs.total())
            for theirs in grams[gaps]
        ]

    def measure(summary: Text) -> list[float]:
        ours = _lines(summary.text)
        one, two, skips = (overlaps(ours, gaps) for gaps in _KINDS)
        subsequences = [_pooled_subsequences(ours, theirs) for theirs in references]
        return list(map(_f1_of_means, (one, two, subsequences, skips)))

    return measure


def _lines(text: str) -> Lines:
    dropped = stop_words()
    return [
        [word for word in _UP_TO_ASCII_SPACE.findall(line) if word not in dropped]
        for line in _LINE_END.split(_as_the_scorer_sees(text))
    ]


def _grams(lines: Lines, gaps: Gaps) -> Counter[object]:
    return Counter(
        gram
        for line in lines
        for gap in gaps
        for gram in (zip(line, line[gap:], strict=False) if gap else line)
    )


def _pooled_subsequences(ours: Lines, theirs: Lines) -> Overlap:
    """The union of the LCS of all pairs of lines. Pairs with no new word are skipped."""
    holding = defaultdict(list)
    for line in theirs:
        for word in set(line):
            holding[word].append(line)
    pooled: set[object] = set()
    for line in ours:
        for word in line:
            for other in holding.get(word, ()):
                if word in pooled:
                    break
                pooled |= _in_subsequence(line, other)
    return Overlap.from_counts(len(pooled), len(set(chain(*ours))), len(holding))


def _in_subsequence(ours: list[int] | list[str], theirs: list[int] | list[str]) -> set[object]:
    blocks = LCSseq.editops(ours, theirs).as_matching_blocks()
    return {word for block in blocks for word in ours[block.a : block.a + block.size]}


def _f1_of_means(overlaps: list[Overlap]) -> float:
    return Overlap(fmean(o.precision for o in overlaps), fmean(o.recall for o in overlaps)).f1
