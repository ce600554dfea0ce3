"""A name as the company writes it, and not in a cover's capitals or spaced letters."""

import re
from collections import Counter

from pragsum.documents.metadata.excerpts import Excerpts
from pragsum.documents.metadata.names import Name

# Small capitals are read as "R ESORTS".
_AFTER_LONE_CAPITAL = re.compile(r"(?<=\b[A-Z]) (?=[A-Z]{2})")
_STRAY_CAPITAL = re.compile(r"[a-z]{3}[A-Z]\b")
_MOST_SPELLINGS = 4


def as_written(votes: Counter[Name], excerpts: Excerpts) -> str:
    """The commonest spelling of one name, counting the votes that its spellings already have."""
    without_form = {name.stem.lower() for name in votes if name.stem != name.printed}
    counts = Counter(
        {name.printed: n for name, n in votes.items() if name.printed.lower() not in without_form}
    )
    variants = dict.fromkeys(
        each.lower() for name in counts for each in (name, _AFTER_LONE_CAPITAL.sub("", name))
    )
    for variant in list(variants)[:_MOST_SPELLINGS]:
        for start in excerpts.search.find([variant]):
            end = start + len(variant)
            if not excerpts.whole[end : end + 1].isalnum():
                counts[" ".join(excerpts.whole[start:end].split())] += 1

    return max(counts, key=lambda spelling: (_score(spelling, counts), spelling))


def _score(spelling: str, counts: Counter[str]) -> float:
    is_display_type = spelling.isupper() or _STRAY_CAPITAL.search(spelling)
    weight = 0.01 if is_display_type else 0.4 if spelling[0].islower() else 1
    # "Acme Co." stands wherever "Acme Co., Inc." does, and is only its start.
    longer = (n for other, n in counts.items() if other != spelling and other.startswith(spelling))
    return weight * max(counts[spelling] - max(longer, default=0), 0.1)
