"""A company's name where the report gives it no legal form."""

from collections.abc import Iterator
from itertools import islice

from pragsum.documents.metadata.cues import Cues
from pragsum.documents.metadata.excerpts import Excerpts, ends_of
from pragsum.documents.metadata.names import Name, capitalized_names

_MOST_CANDIDATES = 20
_ENOUGH_MENTIONS = 3
# One word must come at least once in so many characters; a long name tells more.
_SPARSEST_WORD = 4000
_LONG_NAME = 3
_WINDOW = 80


def find_brand(excerpts: Excerpts, cues: Cues) -> Name | None:
    """A name from the title page, a header or "Acme Group", if the text keeps using it."""
    text = f"{excerpts.lines}\n{excerpts.prose}"
    lower = excerpts.prose.lower()
    candidates = [
        *_at_line_ends(excerpts.title_page, cues),
        *islice(_at_line_ends(excerpts.furniture, cues), _MOST_CANDIDATES // 2),
        *_groups(excerpts.prose, cues),
    ]
    counts = {}
    for name in islice(dict.fromkeys(candidates), _MOST_CANDIDATES):
        words = len(name.stem.split())
        if words >= _LONG_NAME:
            mentions, least = excerpts.whole.count(name.stem), _ENOUGH_MENTIONS
        else:
            mentions, least = text.count(name.stem), _ENOUGH_MENTIONS + len(text) // _SPARSEST_WORD
        mentions += excerpts.furniture.count(name.stem)
        if len(name.stem) < 3 or mentions < least:
            continue
        # A common word has its capital in headings only.
        as_name = max(excerpts.prose.count(each) for each in (name.stem, name.stem.title()))
        if as_name > 0.8 * lower.count(name.stem.lower()):
            counts[name] = mentions * min(words, _LONG_NAME)
    return max(counts, key=counts.__getitem__, default=None)


def _at_line_ends(text: str, cues: Cues) -> Iterator[Name]:
    """Capitalized words in the middle of a title are part of the title."""
    for line in text.split("\n"):
        bare = line.strip(' "“”«»„')
        for name in capitalized_names(line, cues):
            if bare.startswith(name.stem) or bare.endswith(name.stem):
                yield name


def _groups(text: str, cues: Cues) -> Iterator[Name]:
    for word in cues.group_before:
        for end in ends_of(f"{word} ", text):
            following = text[end : end + _WINDOW].split()[:1]
            yield from capitalized_names(" ".join([word.title(), *following]), cues)
    for word in cues.group_after:
        for end in ends_of(word, text):
            line = text[max(0, end - _WINDOW) : end].rpartition("\n")[2]
            last = islice(capitalized_names(line, cues), 1)
            yield from (name for name in last if name.stem.endswith(word))
