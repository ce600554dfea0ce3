"""Counts a long text's tokens in half the time, by making strings only of the distinct ones."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

Indexes = NDArray[np.intp]
Hashes = NDArray[np.uint64]

# What `str.split` takes for white space, beyond the space and the codes from tab to return.
_RARE_SPACES = "\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
# In bytes. A token is hashed as two numbers of eight, and the few longer ones are counted plainly.
_HALF, _LONGEST_HASHED = 8, 16
_MASKS = np.array([256 ** min(size, _HALF) - 1 for size in range(_LONGEST_HASHED + 1)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def count_tokens(text: str) -> Counter[str]:
    """As `Counter(text.split())`, but in another order."""
    for space in [space for space in _RARE_SPACES if space in text]:
        text = text.replace(space, " ")
    data = b" %b%b" % (text.encode(errors="surrogatepass"), b" " * _LONGEST_HASHED)
    codes = np.frombuffer(data, np.uint8)
    is_space = (codes == ord(" ")) | (codes - np.uint8(ord("\t")) <= ord("\r") - ord("\t"))
    edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
    starts, sizes = edges[::2], edges[1::2] - edges[::2]
    is_long = sizes > _LONGEST_HASHED
    long_tokens = _tokens_at(codes, starts[is_long], sizes[is_long])
    starts, sizes = starts[~is_long], sizes[~is_long]
    firsts, counts = _distinct(_hashes(data, starts, sizes))
    tokens = _tokens_at(codes, starts[firsts], sizes[firsts])
    counted = Counter(dict(zip(tokens, counts.tolist(), strict=True)))
    counted.update(long_tokens)
    return counted


def _hashes(data: bytes, starts: Indexes, sizes: Indexes) -> Hashes:
    eights = np.ndarray(len(data) - _HALF + 1, "<u8", data, strides=(1,))
    hashes = _mixed(eights[starts] & _MASKS[sizes]) + sizes.astype(np.uint64)
    longer = np.flatnonzero(sizes > _HALF)
    tails = eights[starts[longer] + _HALF] & _MASKS[sizes[longer] - _HALF]
    hashes[longer] = _mixed(hashes[longer]) + tails
    return _mixed(hashes)


def _mixed(values: Hashes) -> Hashes:
    values = values * _MIXER
    return values ^ (values >> np.uint64(32))


def _distinct(hashes: Hashes) -> tuple[Indexes, Indexes]:
    """Each one's first place and its count. Low bits carry the places through a plain sort."""
    bits = len(hashes).bit_length()
    keys = np.sort(hashes.view(np.int64) >> bits << bits | np.arange(len(hashes)))
    firsts = np.flatnonzero(np.diff(keys >> bits, prepend=(keys[:1] >> bits) - 1))
    return keys[firsts] & (2**bits - 1), np.diff(firsts, append=len(keys))


def _tokens_at(codes: NDArray[np.uint8], starts: Indexes, sizes: Indexes) -> list[str]:
    """Each is taken with the space after it."""
    ends = np.cumsum(sizes + 1)
    places = np.arange((sizes + 1).sum()) + np.repeat(starts + sizes + 1 - ends, sizes + 1)
    return codes[places].tobytes().decode(errors="surrogatepass").split()
