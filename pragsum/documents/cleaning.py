"""Characters as a reader sees them: no controls, ligatures, invisible marks or font glyphs."""

import re
import unicodedata

SOFT_HYPHEN = "\u00ad"
COLOR_CODE = re.compile(r"\x1b\[[\d;]*m")

_LIGATURES = {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_REPLACEMENTS = _LIGATURES | {"\u2010": "-", "\u2011": "-"}
_UNWANTED = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"  # controls that are not white space
    "\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff"  # invisible; direction
    "\u2010\u2011\ufb00-\ufb06"
    "\ud800-\uf8ff\ufff9-\uffff\U000e0000-\U0010ffff]"  # surrogates, private use, tags
)

# Cleaning would drop these: a soft hyphen, the Symbol font's minus, Word's no-break hyphen in saved
# text, and the dashes of Windows-1252 read as Latin-1.
_MINUS_CODES = f"{SOFT_HYPHEN}\uf02d\x1e\x96\x97"
# Such a code is a minus before an amount, but not inside a word or after a number's separator.
_AS_MINUS = (
    r"(?<![^\W\d].)(?<!\d[.,].)(?=[\xa0\u2009\u202f]?(?:[A-Z]{0,2}[$£€¥₹] ?|[A-Z]{3} ?)?\.?\d)"
)
_SOFT_HYPHEN_AS_SPACE = re.compile(rf"{SOFT_HYPHEN}(?<= .)[^\W\d_]{{4}}")


def restore_minus_signs(text: str) -> str:
    """Writes "-" for each invisible code that stands for a number's minus, or for a range's dash.

    Call it before cleaning. The text keeps its length.
    """
    if text.isascii() and "\x1e" not in text:
        return text
    for code in _MINUS_CODES:
        # Some fonts' spaces come out of a PDF as soft hyphens, and then words start with them too.
        if code in text and not (code == SOFT_HYPHEN and _SOFT_HYPHEN_AS_SPACE.search(text)):
            text = re.sub(code + _AS_MINUS, "-", text)
    return text


def clean_characters(text: str) -> str:
    """NFC text with only visible characters and white space, which is left as it is."""
    text = _UNWANTED.sub(lambda match: _REPLACEMENTS.get(match[0], ""), COLOR_CODE.sub("", text))
    return unicodedata.normalize("NFC", text)


def expand_ligatures(text: str) -> str:
    """Faster than `clean_characters` on a long text with many of them."""
    for ligature, letters in _REPLACEMENTS.items():
        if ligature in text:
            text = text.replace(ligature, letters)
    return text


def clean_text(text: str) -> str:
    """The text of a block or of a table cell: clean characters on one line, with single spaces."""
    # Most text is spaced singly already, and testing that is quicker than splitting it.
    is_plain = text.isprintable() and "  " not in text
    text = text.strip() if is_plain else " ".join(text.split())
    if text.isascii() and (is_plain or text.isprintable()):
        return text
    cleaned = clean_characters(text)
    return text if cleaned == text else " ".join(cleaned.split())
