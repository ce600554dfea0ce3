"""Which language a text is in, by CLD2."""

from unicodedata import normalize

import pycld2

_PIECES = 30
_SAMPLE_LENGTH = 6_000
# CLD2 still uses codes that ISO 639-1 has withdrawn.
_ISO_CODES = {"iw": "he", "jw": "jv"}


def detect_language(text: str) -> str | None:
    """The ISO 639-1 code of the language that most of the text is in, or None where unsure."""
    sample = normalize("NFKC", " ".join(spread_sample(text, _SAMPLE_LENGTH).split()))
    if not sample.isprintable():  # CLD2 refuses control codes and noncharacters
        sample = "".join(filter(str.isprintable, sample))
    reliable, _, found = pycld2.detect(sample, isPlainText=True)
    code: str = found[0][1].partition("-")[0]
    if not reliable or len(code) != 2 or code in ("un", "xx"):
        return None
    return _ISO_CODES.get(code, code)


def spread_sample(text: str, length: int) -> str:
    """About `length` characters, in pieces from all through the text."""
    if len(text) <= length:
        return text
    starts = range(0, len(text), len(text) // _PIECES)
    return " ".join([text[start : start + length // _PIECES] for start in starts])
