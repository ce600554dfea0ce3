"""A company's name where the report gives it no legal form."""

from collections.abc import Iterator
from itertools import islice

from pragsum.documents.metadata.cues import Cues
from pragsum.documents.metadata.excerpts import Excerpts, ends_of
from pragsum.documents.metadata.names import Name, capitalized_names

_MOST_CANDIDATES = 8
_ENOUGH_MENTIONS = 3
# A short name needs one more mention for each so many characters; a long one tells more.
_SPARSEST_WORD = 4000
_LONG_NAME = 3
_WINDOW = 80


def find_brand(excerpts: Excerpts, cues: Cues) -> Name | None:
    """A name from the title page, a header or "Acme Group", if the text keeps using it."""
    prose, lower = excerpts.prose, excerpts.prose.lower()
    prominent = [
        *islice(_at_line_ends(excerpts.title_page, cues), _MOST_CANDIDATES),
        *islice(_at_line_ends(excerpts.furniture, cues), _MOST_CANDIDATES),
    ]
    ranks = {}
    for name in dict.fromkeys([*prominent, *_groups(prose, cues)]):
        spellings = {name.stem, name.stem.title()}
        # A common word has its capital only in headings and at the start of a sentence.
        in_sentences = sum(prose.count(f" {each}") - prose.count(f". {each}") for each in spellings)
        if len(name.stem) < 3 or in_sentences < 0.6 * lower.count(name.stem.lower()):
            continue
        if name in prominent and len(name.stem.split()) >= _LONG_NAME:
            mentions = excerpts.whole.count(name.stem) + excerpts.furniture.count(name.stem)
            if in_sentences and mentions >= _ENOUGH_MENTIONS:
                ranks[name] = (True, mentions)
        elif in_sentences >= _ENOUGH_MENTIONS + len(prose) // _SPARSEST_WORD:
            ranks[name] = (False, in_sentences)
    return max(ranks, key=ranks.__getitem__, default=None)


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
