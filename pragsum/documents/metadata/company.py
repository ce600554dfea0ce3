"""Which of the companies that a report names is its own."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from math import log2

from pragsum.documents.metadata.brands import find_brand
from pragsum.documents.metadata.cues import Cues, fold
from pragsum.documents.metadata.excerpts import Excerpts, ends_of
from pragsum.documents.metadata.names import Name, capitalized_names, legal_names, name_at_start

# What one mention counts, by where it stands.
_DECLARED, _FURNITURE, _TITLE_PAGE, _ADDRESSED, _COVER, _ELSEWHERE = 40, 12, 10, 6, 2, 1
_FIRST_PAGES = 60_000
_MOST_NAMES_READ = 40
_FINALISTS = 5
_ENOUGH_SCORE = 6
_WINDOW = 120


def find_company(excerpts: Excerpts, cues: Cues) -> str | None:
    spellings: dict[str, Counter[Name]] = defaultdict(Counter)
    prominent = set()
    for name, weight in _mentions(excerpts, cues):
        spellings[name.key][name] += weight
        if weight > _ELSEWHERE:
            prominent.add(name.key)
    scores = {}
    for votes in sorted(spellings.values(), key=Counter.total, reverse=True)[:_FINALISTS]:
        name = _best_spelling(votes)
        # Advisers and subsidiaries have legal forms too, but the text doesn't keep naming them.
        familiarity = 0.5 + log2(1 + _short_mentions(name, excerpts, cues)) / 4
        unsampled = sum(1 for _ in ends_of(name.printed, excerpts.whole)) / 2
        scores[name] = (votes.total() + unsampled) * familiarity
    best = max(scores, key=scores.__getitem__, default=None)
    if best is not None and scores[best] < _ENOUGH_SCORE:
        best = None
    if best is None or best.key not in prominent:
        brand = find_brand(excerpts, cues)
        if brand is not None and not (best and brand.key in best.key):
            best = next((name for name in scores if name.key == brand.key), brand)
    return None if best is None else as_written(best.printed, excerpts.whole)


def _mentions(excerpts: Excerpts, cues: Cues) -> Iterator[tuple[Name, int]]:
    for text, weight in (
        (excerpts.furniture, _FURNITURE),
        (excerpts.title_page, _TITLE_PAGE),
        (excerpts.cover, _COVER),
        (excerpts.lines, _ELSEWHERE),
        (excerpts.prose, _ELSEWHERE),
    ):
        for name in islice(legal_names(text, cues), _MOST_NAMES_READ):
            yield name, weight
    whole = excerpts.whole
    for cue in cues.name_follows:
        for spelling in (cue, fold(cue).upper()):
            for end in ends_of(spelling, whole):
                if addressed := name_at_start(whole[end : end + _WINDOW], cues):
                    yield addressed, _ADDRESSED
    for cue in (*cues.name_precedes, *map(str.upper, cues.name_precedes)):
        if (start := whole.find(cue, 0, _FIRST_PAGES)) > 0:
            before = whole[max(0, start - 2 * _WINDOW) : start].rpartition("(")[0]
            line = before.rstrip(" \n\t_").rpartition("\n")[2]
            declared = [*legal_names(line, cues)] or [*capitalized_names(line, cues)]
            yield from ((name, _DECLARED) for name in declared[:1])


def _best_spelling(votes: Counter[Name]) -> Name:
    """Headers shout; the text has the name as the company writes it."""
    return max(votes, key=lambda name: votes[name] * (0.01 if name.stem.isupper() else 1))


def _short_mentions(name: Name, excerpts: Excerpts, cues: Cues) -> int:
    """How often the running text uses the name's first telling word."""
    words = [word for word in name.stem.split() if fold(word) not in cues.generic]
    word = next((word for word in words if len(word) > 2), name.stem).rstrip(",")
    return sum(excerpts.prose.count(each) for each in {word, word.title()})


def as_written(name: str, text: str) -> str:
    """A name in capitals as the text has it elsewhere, if it does."""
    return name.title() if name.isupper() and name.title() in text else name
