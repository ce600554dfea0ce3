"""A text's words and sentences, as the metrics count them."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import regex

from pragsum.documents.sentences import sentences_of

# Scripts without spaces between words are compared character by character.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = r"[\p{L}\p{N}]"
_SPACED = rf"[{_LETTER}--[{_UNSPACED}]]"
_WORD = regex.compile(rf"(?V1){_SPACED}[{_SPACED}\p{{M}}]*|{_LETTER}\p{{M}}*")
# Greek drops its accents in capitals.
_GREEK_ACCENTS = regex.compile(r"(?<=\p{Greek})\p{M}+")
# For UTF-8: ASCII letters go to lower case, and ASCII marks to spaces.
_ASCII_FOLDED = bytes(
    code if code > 127 else ord(chr(code).lower() if chr(code).isalnum() else " ")
    for code in range(256)
)
LIST_MARK = re.compile(r"\s*(?:[-–—*•·▪■◦●]|\(?\w{1,2}[.)])\s")
_WIDEST_WRAP = 132


def tokenize(text: str) -> list[str]:
    """Runs of letters and digits, whatever their case, normal form and Greek accents."""
    runs = text.encode(errors="replace").translate(_ASCII_FOLDED).decode().split()
    words: list[str] = []
    for run in runs:
        if run.isascii():
            words.append(run)
        else:
            words += _words_in(run)
    return words


@lru_cache(maxsize=2**16)
def _words_in(run: str) -> list[str]:
    # Twice, as either step can undo the other: Unicode's compatibility caseless match.
    for _ in range(2):
        run = unicodedata.normalize("NFKD", run).casefold()
    return _WORD.findall(without_greek_accents(run))


def without_greek_accents(decomposed: str) -> str:
    return _GREEK_ACCENTS.sub("", decomposed)


@cache
def stop_words() -> frozenset[str]:
    lines = Path(__file__).with_name("fns_stop_words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def looks_english(words: list[str]) -> bool:
    """For a text too short for the language detector."""
    common = sum(len(word) > 2 and word in stop_words() for word in words)
    return all(map(str.isascii, words)) and 6 * common >= len(words) > 0


def split_unwrapped(text: str, language: str | None) -> list[str]:
    """The sentences that have a word. A line break ends one, unless the text was wrapped there."""
    sentences = sentences_of(_unwrap(text.splitlines()), language)
    return [sentence for sentence in sentences if any(map(str.isalnum, sentence))]


def _unwrap(given: list[str]) -> str:
    lines = [line.strip() for line in given]
    breaks = list(pairwise(lines))
    may_run_on = [bool(line and after) and not LIST_MARK.match(after) for line, after in breaks]
    width = max(map(len, lines), default=0)
    is_wrapped = width <= _WIDEST_WRAP and any(
        may and after[0].islower() for may, (_, after) in zip(may_run_on, breaks, strict=True)
    )
    pieces = lines[:1]
    for may, (line, after) in zip(may_run_on, breaks, strict=True):
        is_full = is_wrapped and len(line) + len(after.partition(" ")[0]) >= width
        # Some systems write a sentence a line, all in lower case.
        runs_on = may and (is_full or (after[0].islower() and line[-1] not in ".!?"))
        pieces += (" " if runs_on else "\n", after)
    return "".join(pieces)
