"""The year in which the reported period ends."""

import re
from collections import Counter
from collections.abc import Iterator

from pragsum.documents.metadata.cues import YEAR, Cues
from pragsum.documents.metadata.excerpts import Excerpts

_YEAR = re.compile(YEAR)
# "31 December 2023", or the end of "1 July 2022 to 30 June 2023".
_DATE = re.compile(
    rf"[^\n(;]{{0,28}}?(?<!\d)({YEAR})(?: [^\d,(]{{1,14}}\d\d?\D[^\n(;]{{0,18}}?({YEAR}))?"
)
_SPAN = rf"({YEAR})(?: ?[/–-] ?(?:19|20)?(\d\d)(?![\d./-]))?"
_YEAR_AFTER = re.compile(rf"[^\d\n.,(]{{0,28}}(?:\d\d?\D[^\d\n]{{2,14}})?{_SPAN}")
_YEAR_BEFORE = re.compile(rf"{_SPAN}[ \n|]+$")
# How much a mention counts on the cover, in a running header, in a short line and in prose.
_WEIGHTS = (5, 5, 2, 1)
_ENOUGH_VOTES = 3
_ENOUGH_MENTIONS = 4
_FIRST_CHAPTER = 40_000


def find_year(excerpts: Excerpts, cues: Cues) -> int | None:
    texts = (excerpts.cover, excerpts.furniture, excerpts.lines, excerpts.prose)
    ended: Counter[int] = Counter()
    titled: Counter[int] = Counter()
    for text, weight in zip(map(str.lower, texts), _WEIGHTS, strict=True):
        for year in _period_ends(text, cues):
            ended[year] += weight
        for year in _title_years(text, cues) if weight > 1 else ():
            titled[year] += weight
    votes = ended + titled
    title = max(titled, key=titled.__getitem__, default=0)
    earliest = title if titled[title] > _WEIGHTS[0] else 0
    best = max(votes, key=lambda year: (year >= earliest, votes[year], year), default=0)
    if votes[best] < _ENOUGH_VOTES:
        return _most_mentioned(excerpts)
    # The year before is cited as often, for comparison, and a title may name the year's start.
    return best + 1 if ended[best + 1] >= max(_ENOUGH_VOTES, 0.5 * ended[best]) else best


def _period_ends(text: str, cues: Cues) -> Iterator[int]:
    for cue in cues.period_ended.finditer(text):
        if date := _DATE.match(text, cue.end()):
            yield max(int(date[1]), int(date[2] or 0))


def _title_years(text: str, cues: Cues) -> Iterator[int]:
    for title in cues.title.finditer(text):
        span = _YEAR_AFTER.match(text, title.end()) or _YEAR_BEFORE.search(
            text, max(0, title.start() - 14), title.start()
        )
        if span:
            year = int(span[1])
            yield year + (span[2] == f"{(year + 1) % 100:02}")


def _most_mentioned(excerpts: Excerpts) -> int | None:
    """For a chapter without a title page. The year must stand well clear of any later one."""
    text = f"{excerpts.furniture}\n{excerpts.whole[:_FIRST_CHAPTER]}"
    mentions = Counter(map(int, _YEAR.findall(text)))
    best = max(mentions, key=lambda year: (mentions[year], year), default=0)
    later = max((count for year, count in mentions.items() if year > best), default=0)
    return best if mentions[best] >= max(_ENOUGH_MENTIONS, 2 * later) else None
