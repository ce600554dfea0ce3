"""Lines that a converter wrote twice: once as OCR saw them, then from the text layer."""

from difflib import SequenceMatcher
from itertools import compress, pairwise
from operator import eq

from pragsum.documents.text.rows import has_words


def doubled_lines(lines: list[str]) -> set[int]:
    """The earlier of each two lines that say the same, in a text where this is a habit."""
    exact = [line for line in compress(lines, map(eq, lines, lines[1:])) if len(line) > 15]
    if len(set(filter(has_words, exact))) < max(3, len(lines) / 100):
        return set()
    return {
        place
        for place, (line, following) in enumerate(pairwise(lines))
        if abs(len(line) - len(following)) < 4 and has_words(line) and _is_twin(line, following)
    }


def _is_twin(seen: str, given: str) -> bool:
    if seen.replace(" ", "") == given.replace(" ", ""):
        return True
    # OCR differs where the text has accents and signs. Lines that differ otherwise are two.
    if given.isascii() or len(given) > 300:
        return False
    matcher = SequenceMatcher(None, seen, given, autojunk=False)
    if matcher.quick_ratio() < 0.8:
        return False
    changes = [given[start:end] for tag, *_, start, end in matcher.get_opcodes() if tag != "equal"]
    return matcher.ratio() >= 0.8 and not any(map(str.isdigit, "".join(changes)))
