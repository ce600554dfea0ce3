"""Which rows of an income statement are amounts a share or counts of shares, and not money."""

import re
from collections.abc import Iterator, Sequence

from pragsum.figures.model import Measure
from pragsum.figures.tables.rows import Row
from pragsum.text.patterns import Terms

_IN_HUNDREDTHS = re.compile(r"\d\)?(?:[pPc¢]|cts?)")


def measures(rows: Sequence[Row], labels: Terms) -> Iterator[tuple[Measure, tuple[Row, ...]]]:
    """Each row's measure, and the captions that give it that, the nearest first."""
    measure: Measure = "money"
    captions: tuple[Row, ...] = ()
    previous: Row | None = None
    for row in rows:
        named = _named_measure(row, labels)
        qualifies = captions and _qualifies(row, labels)
        if row.has_amounts:
            if not (named or qualifies) or named not in (None, measure):
                measure, captions = "money", ()
            in_hundredths = _IN_HUNDREDTHS.search(row.cells[-1])
            yield named or ("per_share" if in_hundredths else measure), captions
            if named and not captions:
                # "Diluted" may follow "Basic earnings per share".
                measure, captions = named, (row,)
        else:
            yield "money", ()
            if named:
                # A caption straight under another is a part of it; one after rows replaces it.
                is_part = bool(captions) and captions[0] is previous and not captions[0].has_amounts
                is_part = is_part and named == measure
                measure, captions = named, (row, *captions) if is_part else (row,)
            elif qualifies:
                captions = (row, *(one for one in captions if _named_measure(one, labels)))
            elif labels["comprehensive"].search(row.key):
                measure, captions = "money", ()
        previous = row


def _named_measure(row: Row, labels: Terms) -> Measure | None:
    if labels["share_count"].search(row.key):
        return "shares"
    return "per_share" if labels["per_share"].search(row.key) else None


def _qualifies(row: Row, labels: Terms) -> bool:
    return not row.key or bool(
        labels["qualifier"].search(row.key) and not labels["comprehensive"].search(row.key)
    )
