"""Which of the companies that a report names is its own."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from math import log2

from pragsum.documents.metadata.brands import find_brand
from pragsum.documents.metadata.cues import Cues
from pragsum.documents.metadata.excerpts import Excerpts, ends_of, evenly
from pragsum.documents.metadata.names import Name, capitalized_names, legal_names, name_at_start
from pragsum.documents.metadata.spelling import as_written
from pragsum.text.folding import fold

# What one mention counts, by where it stands.
_DECLARED, _FURNITURE, _TITLE_PAGE, _ADDRESSED, _COVER, _ELSEWHERE = 60, 12, 10, 12, 2, 1
_FIRST_PAGES = 60_000
_MOST_NAMES_READ = 40
_FINALISTS = 5
_ENOUGH_SCORE = 6
_WINDOW = 120
# The SEC's number for a registrant. Of joint registrants, the parent comes first.
_FILE_NUMBER = re.compile(r"(?<![\d-])(?:0{0,2}[01]|333)-\d{3,6}\s")


def find_company(excerpts: Excerpts, cues: Cues, tagged: str | None) -> str | None:
    """A tagged name is the company's, but the text often spells it better."""
    mentions = list(_prominent_mentions(excerpts, cues))
    if tagged:
        best: Name | None = Name(re.split(cues.legal_form, tagged)[0], tagged)
    else:
        best = _most_likely(mentions, excerpts, cues)
    if best is None:
        return None
    votes = Counter([best])
    for name, weight in mentions:
        if name.key == best.key:
            votes[name] += min(weight, _FURNITURE) // 4
    return as_written(votes, excerpts)


def _most_likely(prominent: list[tuple[Name, int]], excerpts: Excerpts, cues: Cues) -> Name | None:
    spellings: dict[str, Counter[Name]] = defaultdict(Counter)
    for name, weight in prominent:
        spellings[name.key][name] += weight
    for name, weight in prominent:
        if weight == _DECLARED and spellings[name.key].total() > _DECLARED + _COVER:
            return name
    prominent_keys = set(spellings)
    for text in (excerpts.lines, excerpts.prose):
        for name in islice(legal_names(text, cues), _MOST_NAMES_READ):
            spellings[name.key][name] += _ELSEWHERE
    others = (votes for votes in spellings.values() if not _is_exchange(next(iter(votes)), cues))
    finalists = sorted(others, key=Counter.total, reverse=True)[:_FINALISTS]
    scores = _scores({_best_spelling(votes): votes.total() for votes in finalists}, excerpts, cues)
    likely = (name for name in scores if scores[name] >= _ENOUGH_SCORE)
    best = max(likely, key=scores.__getitem__, default=None)
    return best if best and best.key in prominent_keys else _prefer_brand(best, excerpts, cues)


def _is_exchange(name: Name, cues: Cues) -> bool:
    return name.printed.lower().removeprefix("the ").startswith(cues.exchanges)


def _prefer_brand(name: Name | None, excerpts: Excerpts, cues: Cues) -> Name | None:
    """The brand that the text keeps naming, unless it is a part of this name."""
    brand = find_brand(excerpts, cues)
    if brand is None or (name and brand.key in name.key):
        return name
    return _with_legal_form(brand, excerpts, cues)


def _scores(votes: dict[Name, int], excerpts: Excerpts, cues: Cues) -> dict[Name, float]:
    counts = {name: sum(1 for _ in ends_of(name.printed, excerpts.whole)) for name in votes}
    scores = {}
    for name, count in counts.items():
        longer = (counts[other] for other in votes if other.printed.endswith(f" {name.printed}"))
        # "IP plc" is only the end of "Fusion IP plc".
        if max(longer, default=0) <= 0.6 * count:
            # Advisers and subsidiaries have legal forms too, but the text doesn't keep naming them.
            familiarity = 0.5 + log2(1 + _short_mentions(name, excerpts, cues)) / 4
            scores[name] = (votes[name] + count / 2) * familiarity
    return scores


def _prominent_mentions(excerpts: Excerpts, cues: Cues) -> Iterator[tuple[Name, int]]:
    for text, weight in (
        (excerpts.furniture, _FURNITURE),
        (excerpts.title_page, _TITLE_PAGE),
        (excerpts.cover, _COVER),
    ):
        names = Counter(islice(legal_names(text, cues), _MOST_NAMES_READ))
        # A form's cover names the stock exchange once for each security.
        yield from ((name, weight * min(count, 3)) for name, count in names.items())
    yield from _addressed(excerpts, cues)
    yield from ((name, _DECLARED) for name in islice(_declared(excerpts, cues), 1))


def _addressed(excerpts: Excerpts, cues: Cues) -> Iterator[tuple[Name, int]]:
    """Those whose members an auditor addresses, or whose statements these are said to be."""
    for cue in cues.name_follows:
        ends = (start + len(cue) for start in excerpts.search.find([cue]))
        # Most are like "members of the Board".
        ends_before_names = [end for end in ends if not excerpts.whole.startswith(" the ", end)]
        for end in evenly(ends_before_names, _MOST_NAMES_READ):
            following = excerpts.whole[end : end + _WINDOW]
            if name := name_at_start(following, cues):
                rest = fold(following.partition(name.printed)[2])
                # In other sentences it may be a subsidiary that was bought from its shareholders.
                is_formal = rest[:1] in "\n:" or cues.after_name.match(rest)
                yield name, _ADDRESSED if is_formal else _ADDRESSED // 3


def _declared(excerpts: Excerpts, cues: Cues) -> Iterator[Name]:
    """The registrant on the cover of a form of the SEC."""
    opening = excerpts.whole[:_FIRST_PAGES]
    cue_starts = (opening.find(each) for cue in cues.name_precedes for each in (cue, cue.upper()))
    if (start := min((start for start in cue_starts if start > 0), default=0)) > 0:
        before = opening[max(0, start - 2 * _WINDOW) : start].rpartition("(")[0]
        line = _last_line(before.rstrip(" \n\t_-"), cues).replace(" .", ".")
        yield from legal_names(line, cues)
        yield from capitalized_names(line, cues)
    cover = opening[max(0, start - len(excerpts.cover)) : start + len(excerpts.cover)]
    for number in _FILE_NUMBER.finditer(cover):
        if name := name_at_start(cover[number.end() :].partition("\t")[0], cues):
            yield name


def _last_line(text: str, cues: Cues) -> str:
    """With the line before, where a long name is broken before "Holdings, Inc."."""
    earlier, _, line = text.rpartition("\n")
    words = fold(cues.legal_form.sub("", f" {line}")).replace(",", " ").split()
    previous = earlier.rpartition("\n")[2]
    return f"{previous} {line}" if cues.generic.issuperset(words) else line


def _with_legal_form(brand: Name, excerpts: Excerpts, cues: Cues) -> Name:
    ends = (start + len(brand.stem) for start in excerpts.search.find([brand.stem]))
    forms = Counter(form[0] for end in ends if (form := cues.legal_form.match(excerpts.whole, end)))
    return Name(brand.stem, brand.stem + max(forms, key=forms.__getitem__, default=""))


def _best_spelling(votes: Counter[Name]) -> Name:
    """The commonest spelling, preferring the text's to a header's capitals."""
    return max(votes, key=lambda name: votes[name] * (0.01 if name.stem.isupper() else 1))


def _short_mentions(name: Name, excerpts: Excerpts, cues: Cues) -> int:
    """How often the running text uses the name's first telling word."""
    words = [word for word in name.stem.split() if fold(word) not in cues.generic]
    word = next((word for word in words if len(word) > 2), words[0] if words else name.stem)
    return sum(excerpts.prose.count(each.rstrip(",")) for each in {word, word.title()})
