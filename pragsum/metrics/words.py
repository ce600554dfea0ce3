"""A text's words, as the metrics count them."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import regex

from pragsum.text.folding import ASCII_FOLDING, without_greek_accents

# Scripts without spaces between words are compared character by character.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = r"[\p{L}\p{N}]"
_SPACED = rf"[{_LETTER}--[{_UNSPACED}]]"
_WORD = regex.compile(rf"(?V1){_SPACED}[{_SPACED}\p{{M}}]*|{_LETTER}\p{{M}}*")


def tokenize(text: str) -> list[str]:
    """Runs of letters and digits, whatever their case, normal form and Greek accents."""
    runs = text.encode(errors="replace").translate(ASCII_FOLDING).decode().split()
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


@cache
def stop_words() -> frozenset[str]:
    lines = Path(__file__).with_name("fns_stop_words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def looks_english(words: list[str]) -> bool:
    """For a text too short for the language detector."""
    common = sum(len(word) > 2 and word in stop_words() for word in words)
    return all(map(str.isascii, words)) and 6 * common >= len(words) > 0
