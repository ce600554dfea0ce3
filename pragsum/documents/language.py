"""Which language a text is in, by CLD2."""

import pycld2

from pragsum.documents.cleaning import clean_characters

_SAMPLES = 40
_SAMPLE_LENGTH = 300
# CLD2 still uses codes that ISO 639-1 has withdrawn.
_ISO_CODES = {"iw": "he", "jw": "jv"}


def detect_language(text: str) -> str | None:
    """The ISO 639-1 code of the language that most of the text is in, or None where unsure."""
    step = max(_SAMPLE_LENGTH, len(text) // _SAMPLES)
    sample = "".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step))
    printable = "".join(filter(str.isprintable, " ".join(clean_characters(sample).split())))
    reliable, _, found = pycld2.detect(printable, isPlainText=True)
    code: str = found[0][1].partition("-")[0]
    if not reliable or len(code) != 2 or code in ("un", "xx"):
        return None
    return _ISO_CODES.get(code, code)
