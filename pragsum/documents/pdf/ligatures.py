"""Restores ligatures that a font doesn't map to their letters."""

import re
from collections import Counter, defaultdict

from pragsum.documents.pdf.geometry import Run
from pragsum.text.hyphenation import Vocabulary

# The most frequent comes first, and is taken where the document's words don't tell.
_LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "ft")
_GLYPH = re.compile("[\x01\x03-\x08\x0e-\x1b\ue000-\uf8ff\ufffd]")
_NOT_A_LETTER = re.compile(r"[\W\d_]")
_HALVED_FF = re.compile(r"f (?=[a-z]{2})")
# "of ice" and "if it" are words as they stand, so they prove nothing.
_SURELY_HALVED = re.compile(r"f (?<!\b[oOiI]f )(?=[a-z]{2})")
_FEWEST_PROOFS = 3
_LONGEST_ENDING = 5


def restore_ligatures(runs: list[Run], vocabulary: Vocabulary) -> None:
    """An unknown glyph inside words is the ligature that makes them words found elsewhere."""
    runs = [run for run in runs if not run.text.isprintable()]
    ligatures = _choose_ligatures(runs, vocabulary)

    def restore(glyph: re.Match[str]) -> str:
        head, tail = _letters_around(glyph)
        return ligatures.get(glyph[0], glyph[0]) if head or tail.islower() else glyph[0]

    for run in runs if ligatures else ():
        run.text = _GLYPH.sub(restore, run.text)


def restore_double_f(runs: list[Run], vocabulary: Vocabulary) -> None:
    """PDFium drops the second letter of some fonts' ff as a repeat, which leaves "af ect"."""
    found = _SURELY_HALVED.finditer(vocabulary.text)
    if sum(_is_halved(match, vocabulary) for match in found) < _FEWEST_PROOFS:
        return
    for run in runs:
        run.text = _HALVED_FF.sub(lambda f: "ff" if _is_halved(f, vocabulary) else f[0], run.text)


def _is_halved(match: re.Match[str], vocabulary: Vocabulary) -> bool:
    """Whether the document has the word whole, or another of its forms."""
    head, tail = _letters_around(match)
    if vocabulary.count(f"{head}ff{tail}"):
        return True
    stems = (tail[:-cut] for cut in range(1, min(_LONGEST_ENDING, len(tail) - 2) + 1))
    is_word = head.lower() in ("o", "i")
    return not is_word and any(vocabulary.count(f"{head}ff{stem}") for stem in stems)


def _choose_ligatures(runs: list[Run], vocabulary: Vocabulary) -> dict[str, str]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for glyph in (glyph for run in runs for glyph in _GLYPH.finditer(run.text)):
        head, tail = _letters_around(glyph)
        if tail.islower():
            known = [each for each in _LIGATURES if vocabulary.count(head.lower() + each + tail)]
            votes[glyph[0]].update(known)
            if head and len(tail) > 1 and not vocabulary.count(tail):
                votes[glyph[0]].setdefault(_LIGATURES[0], 0)
    return {glyph: each.most_common(1)[0][0] for glyph, each in votes.items() if each}


def _letters_around(glyph: re.Match[str]) -> tuple[str, str]:
    before = glyph.string[max(0, glyph.start() - 30) : glyph.start()]
    after = glyph.string[glyph.end() : glyph.end() + 30]
    return _NOT_A_LETTER.split(before)[-1], _NOT_A_LETTER.split(after)[0]
