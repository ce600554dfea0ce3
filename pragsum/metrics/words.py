"""A text's words, as the metrics count them."""

from functools import lru_cache

import regex

from pragsum.languages import word_list
from pragsum.text.folding import ASCII_FOLDING, fold_keeping_latin_accents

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
    return _WORD.findall(fold_keeping_latin_accents(run))


def stop_words() -> frozenset[str]:
    return word_list("en", "fns_stop_words")


def looks_english(words: list[str]) -> bool:
    """A guess by stop words, for a text that is too short for the language detector."""
    common = sum(len(word) > 2 and word in stop_words() for word in words)
    return all(map(str.isascii, words)) and 6 * common >= len(words) > 0
