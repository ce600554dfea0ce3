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
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return text
    cleaned = clean_characters(text)
    return text if cleaned == text else " ".join(cleaned.split())
