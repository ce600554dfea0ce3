"""Words without what doesn't tell them apart: case, accents and punctuation.

Stored word lists and trained models were made with these, so a change here outdates them.
"""

import re
from unicodedata import normalize

WORD = re.compile(r"[^\W_]+")
LETTERS = re.compile(r"[^\W\d_]+")
# For `bytes.translate` on UTF-8: ASCII letters go to lower case, and ASCII marks to spaces.
ASCII_FOLDING = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in bytes(range(256)).lower())
_ACCENTS = re.compile("[\u0300-\u036f]")


def without_accents(text: str) -> str:
    return _ACCENTS.sub("", normalize("NFD", text))


def fold(text: str) -> str:
    """Without case or accents: "Größe" is "grosse"."""
    return text.lower() if text.isascii() else without_accents(text.casefold())


def fold_forms(text: str) -> str:
    """As `fold`, and with one form for a character: "m²" is "m2", and "Ａ" is "a"."""
    return fold(normalize("NFKD", text))


def snake_case(name: str) -> str:
    return "_".join(WORD.findall(name.lower()))
