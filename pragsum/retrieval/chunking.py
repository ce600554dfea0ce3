"""Recursive splitting: at the coarsest kind of break that gives a chunk of the right size."""

import re

Span = tuple[int, int]

# In characters.
CHUNK_SIZE = 1024
CHUNK_MINIMUM = 100

# Each matches up to the last break of its kind.
_PARAGRAPH = re.compile(r"""(?s).*[.!?;]["'”’»)]?(?=\n)""")
_SENTENCE = re.compile(r"""(?s).*\w\w[.!?]["'”’»)]?(?=\s[^a-zß-ÿά-ώ0-9])""")
_LINE = re.compile(r"(?s).*\S(?=\n)")
_WORD = re.compile(r"(?s).*\S(?=\s)")
# The breaks in order of preference, each with the least share of the size that it must fill. A bare
# line comes late because it may be a heading, which belongs with what it heads.
_BREAKS = (
    (_PARAGRAPH, 0.85),
    (_SENTENCE, 0.7),
    (_PARAGRAPH, 0.7),
    (_LINE, 0.7),
    (_SENTENCE, 0.4),
    (_LINE, 0.0),
    (_WORD, 0.0),
)
# How far past a break the patterns look.
_LOOKAHEAD = 2
_VISIBLE = re.compile(r"\S")


def split_text(text: str, size: int = CHUNK_SIZE, minimum: int = CHUNK_MINIMUM) -> list[Span]:
    """Chunks of at most `size` characters that hold all of the text but the space between them.

    A chunk is shorter than `minimum` only where the text leaves no choice.
    """
    if size < 1:
        raise ValueError(f"A chunk's size must be at least 1, not {size}.")
    spans: list[Span] = []
    position, stop = 0, len(text.rstrip())
    while visible := _VISIBLE.search(text, position):
        start = visible.start()
        position = stop if stop - start <= size else _find_end(text, start, stop, size, minimum)
        spans.append((start, position))
    return spans


def _find_end(text: str, start: int, stop: int, size: int, minimum: int) -> int:
    shortest = start + max(1, min(minimum, size))
    # Leave enough for a last chunk.
    longest = min(start + size, max(shortest, stop - minimum - 1))
    for pattern, fill in _BREAKS:
        reach = longest + _LOOKAHEAD
        while (found := pattern.match(text, start, reach)) and found.end() > longest:
            reach -= 1
        if found and found.end() >= max(shortest, start + fill * size):
            return found.end()
    return start + len(text[start:longest].rstrip())
