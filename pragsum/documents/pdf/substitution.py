"""Learns which character each glyph of a garbled font is, from OCR of a few phrases."""

from collections import Counter, defaultdict
from functools import partial
from unicodedata import normalize

import pypdfium2 as pdfium

from pragsum.documents.pdf.glyphs import Glyph, Phrase
from pragsum.documents.pdf.sample_sheets import ReadSheets, read_phrases

# How many phrases are read for a glyph, at first and again where the readings disagree.
_SAMPLES = (2, 10)
_LEAST_AGREEMENT = 0.75
_IN_NUMBERS = frozenset("0123456789.,(-—")
# With the letters that OCR takes digits for.
_LIKE_DIGITS = frozenset("0123456789.,lIOSB")
_LIGATURES = {normalize("NFKC", chr(code)): chr(code) for code in range(0xFB00, 0xFB05)}


def learn_key(
    pdf: pdfium.PdfDocument, phrases: list[Phrase], read_sheets: ReadSheets, most_phrases: int
) -> dict[Glyph, str]:
    holders: dict[Glyph, list[int]] = defaultdict(list)
    for index, phrase in enumerate(phrases):
        for glyph in dict.fromkeys(phrase.glyphs):
            holders[glyph].append(index)
    readings: list[tuple[list[Glyph], str]] = []
    key: dict[Glyph, str] = {}
    taken: set[int] = set()
    for samples in _SAMPLES:
        unknown = {glyph: held for glyph, held in holders.items() if glyph not in key}
        chosen = _choose(phrases, unknown, taken, samples)
        if len(taken := taken | chosen) > most_phrases:
            break
        readings += read_phrases(pdf, [phrases[index] for index in sorted(chosen)], read_sheets)
        key = _agree(readings, holders, is_final=samples == _SAMPLES[-1])
    return key


def _choose(
    phrases: list[Phrase], holders: dict[Glyph, list[int]], taken: set[int], samples: int
) -> set[int]:
    """New phrases that hold each glyph so many times. Those of rare glyphs serve the others too."""
    chosen: set[int] = set()
    counts: Counter[Glyph] = Counter()
    for glyph in sorted(holders, key=lambda glyph: len(holders[glyph])):
        if (wanted := samples - counts[glyph]) <= 0:
            continue
        free = [index for index in holders[glyph] if index not in taken and index not in chosen]
        # OCR reads a glyph best among others.
        free.sort(key=lambda index: -min(len(phrases[index].glyphs), 8))
        for index in free[:wanted]:
            chosen.add(index)
            counts.update(set(phrases[index].glyphs))
    return chosen


def _agree(
    readings: list[tuple[list[Glyph], str]], holders: dict[Glyph, list[int]], *, is_final: bool
) -> dict[Glyph, str]:
    """The character of each glyph on which the readings agree."""
    votes: dict[Glyph, Counter[str]] = defaultdict(Counter)
    spelled = [(glyphs, _spellings(glyphs, text)) for glyphs, text in readings]
    # The "ffi" of a word may hold either of two ligatures, and the other words tell which.
    for glyphs, forms in sorted(spelled, key=lambda reading: len(reading[1])):
        pairings = [list(zip(glyphs, form, strict=True)) for form in forms]
        for glyph, character in max(pairings, key=partial(_support, votes), default=()):
            votes[glyph][character] += 1
    key = {}
    for glyph, counts in votes.items():
        # Fonts of drawn glyphs have neither a name nor a program, and can't be told apart.
        if not any(glyph[0]) or not counts:
            continue
        [(character, count)] = counts.most_common(1)
        may_stand_alone = is_final and character not in _LIKE_DIGITS
        is_confirmed = may_stand_alone or count >= min(2, len(holders[glyph]))
        if is_confirmed and count >= _LEAST_AGREEMENT * counts.total():
            key[glyph] = character
    return _without_unsafe(key)


def _without_unsafe(key: dict[Glyph, str]) -> dict[Glyph, str]:
    """Leaves out what could give a wrong number, so that its pages are read by OCR."""
    coded = {(font, code, text) for (font, code, _), text in key.items()}
    codes_of_text = Counter((font, text) for font, _, text in coded if text in _LIKE_DIGITS)
    texts_of_code = Counter((font, code) for font, code, _ in coded)
    # Digits that share a code may be of one size too. And PDFium merges the code of a space with
    # a space beside it, which could take a digit out of a number.
    unsafe_fonts = {
        font
        for font, code, text in coded
        if text in _IN_NUMBERS and (code == ord(" ") or texts_of_code[font, code] > 1)
    }
    # Where two glyphs of a font are read alike, one of them may be misread.
    return {
        glyph: text
        for glyph, text in key.items()
        if glyph[0] not in unsafe_fonts and codes_of_text[glyph[0], text] < 2
    }


def _spellings(glyphs: list[Glyph], text: str) -> list[str]:
    """The ways to give each glyph one character. A word with fewer glyphs may have a ligature."""
    forms = [text, *(text.replace(letters, glyph) for letters, glyph in _LIGATURES.items())]
    return [form for form in dict.fromkeys(forms) if len(form) == len(glyphs)]


def _support(votes: dict[Glyph, Counter[str]], pairs: list[tuple[Glyph, str]]) -> int:
    return sum([votes[glyph][character] for glyph, character in pairs])
