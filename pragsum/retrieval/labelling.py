"""How much of each chunk a reference summary repeats: equation 1 of the PRAGSum paper."""

from bisect import bisect_left
from collections.abc import Sequence


def overlap_ratios(chunks: Sequence[str], references: Sequence[str], floor: float) -> list[float]:
    """Each chunk's longest common substring with any reference, over the chunk's length.

    Exact from `floor` up, and 0.0 below it. Line breaks and tabs count as spaces.
    """
    # No flattened chunk holds a line break, so no match spans two references.
    haystack = "\n".join(map(_flatten, references))
    ratios = []
    for chunk in map(_flatten, chunks):
        length = _longest_match(chunk, haystack, longer_than=max(0, int(floor * len(chunk)) - 1))
        ratio = length / len(chunk) if length else 0.0
        ratios.append(ratio if ratio >= floor else 0.0)
    return ratios


def _flatten(text: str) -> str:
    return text.replace("\n", " ").replace("\t", " ")


def _longest_match(chunk: str, haystack: str, longer_than: int) -> int:
    """Slides along the chunk a window one character longer than the best match so far.

    Where a window's end is nowhere in the haystack, no window that holds that end can be, so most
    chunks are dismissed by two or three substring searches.
    """
    best, start = longer_than, 0
    while (end := start + best + 1) <= len(chunk):
        probe = end - (best // 4 + 1)
        if chunk[probe:end] not in haystack:
            start = probe + 1
        elif chunk[start:end] in haystack:
            best = _furthest_end(chunk, start, end, haystack) - start
            start += 1
        else:
            start = _earliest_start(chunk, range(start + 1, probe), end, haystack)
    return best if best > longer_than else 0


def _furthest_end(chunk: str, start: int, end: int, haystack: str) -> int:
    if chunk[start:] in haystack:
        return len(chunk)
    ends = range(end + 1, len(chunk))
    return end + bisect_left(ends, True, key=lambda last: chunk[start:last] not in haystack)


def _earliest_start(chunk: str, starts: range, end: int, haystack: str) -> int:
    return starts.start + bisect_left(starts, True, key=lambda first: chunk[first:end] in haystack)
