"""Five formulas for the years of schooling that an English text asks of its reader."""

import re
import unicodedata
from functools import lru_cache
from math import sqrt

from pragsum.metrics.model import Context, Measure, Score, Text, why_not_english

_VOWELS = re.compile("[aeiouy]+")
# An e that is not heard: "rate", "rates", "earned", "statement"; not "table", "prices", "rated".
_SILENT = re.compile(
    r"(?:[^aeiouyl]|[aeiouylrw]l|[gq]u)e$"
    r"|(?:[^aeiouylcgsxzh]|[aeiouylrw]l|th|[gq]u)es$"
    r"|(?:[^aeiouyltd]|[aeiouylrw]l)ed$"
    r"|[aeiouy][^aeiouy]{1,2}(?<![bp]l)e(?=(?:ly|ments?|ful|fully|less|ness|hold\w*|fore)$)"
)
# Two vowels that are heard apart, as in "period", "annual" and "being"; and "tourism".
_APART = re.compile(
    r"[^cgst]i[ao](?!n(?:s|ed)?$)|[cst]iat|[^gq]u[ao]|[aeiouy]ing|[^aeiou]ie(?:t|nce|nt)(?<![ct]ient)"
    r"|[^aeiou]ie(?:r|st)$|[aeiou]y[aeo][^sd]|[aeiou].*[^aeiou]eas?$|creat[ei]|sms?$|[^aeiou]ian"
)
_INFLECTION = re.compile("(?:es|ed|ing)$")


def prepare(context: Context) -> Measure:
    return _measure


def _measure(summary: Text) -> list[float] | list[Score]:
    if not (summary.words and summary.sentences):
        return 5 * [Score(None, "the summary has no words")]
    if reason := why_not_english(summary, "the formula"):
        return 5 * [Score(None, reason)]
    words = letters = syllables = long = hard = 0
    for sentence in summary.sentences:
        for place, run in enumerate(sentence.split()):
            size, count, is_hard = _describe(run)
            words += bool(size)
            letters += size
            syllables += count
            long += count >= 3
            # Gunning leaves out names.
            hard += is_hard and not (place and run[0].isupper())
    sentences = len(summary.sentences)
    length = words / sentences
    return [
        0.39 * length + 11.8 * syllables / words - 15.59,
        0.4 * (length + 100 * hard / words),
        4.71 * letters / words + 0.5 * length - 21.43,
        5.88 * letters / words - 29.6 / length - 15.8,
        1.043 * sqrt(30 * long / sentences) + 3.1291,
    ]


@lru_cache(maxsize=2**16)
def _describe(run: str) -> tuple[int, int, bool]:
    """Its letters and digits, its syllables, and whether it is long without hyphens or endings."""
    run = unicodedata.normalize("NFKD", run).lower()
    if not (size := sum(map(str.isalnum, run))):
        return 0, 0, False
    parts = re.findall("[a-z]+", re.sub("['’\u0300-\u036f]", "", run))
    counts = [count_syllables(part) for part in parts]
    is_hard = any(
        count > 3 or (count == 3 and len(_VOWELS.findall(_INFLECTION.sub("", part))) >= 3)
        for part, count in zip(parts, counts, strict=True)
    )
    return size, max(1, sum(counts)), is_hard


def count_syllables(word: str) -> int:
    """By spelling alone, for a word in lower case."""
    heard = len(_VOWELS.findall(word)) - len(_SILENT.findall(word)) + len(_APART.findall(word))
    return max(1, heard)
