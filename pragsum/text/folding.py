"""Text without what doesn't tell words apart: case, accents and punctuation.

Stored word lists and trained models were made with these, so a change here outdates them.
"""

import re
from unicodedata import category, normalize

WORD = re.compile(r"[^\W_]+")
LETTERS = re.compile(r"[^\W\d_]+")
# For `bytes.translate` on UTF-8: ASCII letters go to lower case, and ASCII marks to spaces.
ASCII_FOLDING = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in bytes(range(256)).lower())
_ACCENTS = re.compile("[\u0300-\u036f]")
_GREEK_ACCENTS = re.compile("(?<=[\u0370-\u03ff\u1f00-\u1fff])[\u0300-\u036f]+")
# With the stray space in "chairman’ s", but not with the space in "directors’ report".
_APOSTROPHE = re.compile(r"['’‘`](?:(?<=\ws.)(?= (?!s\b))| ?)")
_LOOK_ALIKES = dict.fromkeys("‐‑‒−", "-") | dict.fromkeys("’‘ʼ´", "'") | {"ς": "σ", "％": "%"}


def without_accents(text: str) -> str:
    return _ACCENTS.sub("", normalize("NFD", text))


def without_greek_accents(text: str) -> str:
    """Decomposed, and with other scripts' accents kept. Only Greek drops them in capitals."""
    return _GREEK_ACCENTS.sub("", normalize("NFD", text))


def fold(text: str) -> str:
    """Without case or accents: "Größe" is "grosse"."""
    return text.lower() if text.isascii() else without_accents(text.casefold())


def fold_forms(text: str) -> str:
    """As `fold`, and with one form for a character: "m²" is "m2", and "Ａ" is "a"."""
    return fold(normalize("NFKD", text))


def fold_apostrophes(text: str) -> str:
    """As `fold`, and without apostrophes: "Chair’s" is "chairs"."""
    return _APOSTROPHE.sub("", fold(text))


def fold_words(text: str) -> str:
    """As `fold_apostrophes`, and only the words, with one space between them."""
    folded = fold_apostrophes(text)
    if folded.isascii():  # This is faster than the pattern, and finds the same words.
        return " ".join(folded.encode().translate(ASCII_FOLDING).decode().split())
    return " ".join(WORD.findall(folded))


def fold_letters(text: str) -> str:
    """Only the letters, without case or accents: "L’été 2024" is "lete"."""
    return "".join(filter(str.isalpha, normalize("NFKD", text.casefold())))


def fold_keeping_latin_accents(text: str) -> str:
    """Unicode's compatibility caseless match, and without Greek accents."""
    return without_greek_accents(normalize("NFKD", normalize("NFKD", text).casefold()).casefold())


def fold_keeping_offsets(text: str) -> str:
    """One character for each, so "ß" stays. Spaces, digits, hyphens and apostrophes are ASCII."""
    return text.translate(_CHARACTER_FOLDING)


def snake_case(name: str) -> str:
    return "_".join(WORD.findall(name.lower()))


class _CharacterFolding(dict[int, str]):
    """A table for `str.translate` that is filled as characters are met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = normalize("NFD", character.lower())[0]
        if category(character) == "Zs":
            folded = " "
        elif character.isdecimal():
            folded = str(int(character))
        self[code] = _LOOK_ALIKES.get(folded, folded)
        return self[code]


_CHARACTER_FOLDING = _CharacterFolding()
