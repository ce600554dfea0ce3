"""A report's year, apart from the day on which its period ends."""

import re
from collections import Counter
from collections.abc import Iterator

from pragsum.documents.metadata.cues import Cues
from pragsum.documents.metadata.dates import YEAR
from pragsum.documents.metadata.excerpts import Excerpts
from pragsum.text.folding import fold

_YEAR = re.compile(YEAR)
_SPAN = rf"({YEAR})(?: ?[/–-] ?(?:19|20)?(\d\d)(?![\d./-]))?"
_YEAR_AFTER = re.compile(rf"[^\d\n.,(]{{0,28}}(?:\d\d?\D[^\d\n]{{2,14}})?{_SPAN}")
_YEAR_BEFORE = re.compile(rf"{_SPAN}[ \n|]+$")
_ENOUGH_MENTIONS = 4
_FIRST_CHAPTER = 40_000


def title_year(excerpts: Excerpts, cues: Cues) -> int | None:
    """The year beside the report's title, on the cover or in the running headers."""
    return _commonest(f"{excerpts.cover}\n{excerpts.furniture}", cues, enough=1)


def find_year(excerpts: Excerpts, cues: Cues) -> int | None:
    return (
        title_year(excerpts, cues)
        or _commonest(excerpts.lines, cues, enough=2)
        or _most_mentioned(excerpts)
    )


def _commonest(text: str, cues: Cues, enough: int) -> int | None:
    votes = Counter(_title_years(fold(text), cues))
    best = max(votes, key=lambda year: (votes[year], year), default=0)
    return best if votes[best] >= enough else None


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
