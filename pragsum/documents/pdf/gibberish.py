"""Notices text layers that don't say what the page shows, as when a font has no character map."""

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.pdf.bindings import Indices
from pragsum.documents.pdf.characters import Characters

NEVER_PRINTED = np.zeros(0x10000, bool)
NEVER_PRINTED[[*range(1, 9), 11, 12, *range(14, 32), *range(0x7F, 0xA0), 0xFFFD]] = True
NEVER_PRINTED[0xE000:0xF900] = True
_LATIN = [*range(ord("A"), ord("Z") + 1), *range(ord("a"), ord("z") + 1)]
_COMMON = list(b"EAIONTRSeaiontrs")
# Those letters make about 60% of a text in Latin script, and 40% at most if its codes are shifted.
_FEWEST_COMMON = 0.44
_FEWEST_LETTERS = 200
# So many unknown characters in a run may be its bullet or a ligature.
_STRAY = 2


def find_gibberish(
    characters: Characters, first: Indices, last: Indices, heads: Indices
) -> tuple[list[bool], float]:
    """Which runs are gibberish, and their share of the text.

    Words span the characters from `first` to `last`, and `heads` are the words that start a run.
    """
    codes = characters.codes
    lengths = np.add.reduceat(last - first + 1, heads)
    unprintable = np.add.reduceat(NEVER_PRINTED.take(codes).astype(np.intp), first[heads])
    garbled = (unprintable > _STRAY) & (unprintable > 0.08 * lengths)
    if garbled.any() and not characters.is_deciphered:
        # The same font garbles short runs too, in which no odd character need turn up.
        garbled |= characters.unmapped(first[heads]) & characters.unmapped(
            last[np.append(heads[1:], len(last)) - 1]
        )
    if _is_scrambled(codes):
        garbled[:] = True
    return garbled.tolist(), float(lengths[garbled].sum() / lengths.sum())


def _is_scrambled(codes: NDArray[np.uint16]) -> bool:
    counts = np.bincount(np.minimum(codes, 128), minlength=129)
    letters = counts[_LATIN].sum()
    is_latin = letters > max(_FEWEST_LETTERS, counts[128], len(codes) / 2)
    return bool(is_latin and counts[_COMMON].sum() < _FEWEST_COMMON * letters)
