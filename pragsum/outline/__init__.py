"""Which part of a report each block is in: for the summary, statements, brief and search."""

import re
from itertools import pairwise

from pragsum.documents.caching import cache_latest
from pragsum.documents.model import Document
from pragsum.outline.model import PARTS, STATEMENTS, Entity, Outline, Part, Span
from pragsum.ranking.cues import fold
from pragsum.ranking.sections import outline

__all__ = ["PARTS", "STATEMENTS", "Entity", "Outline", "Part", "Span", "outline_of"]

_PART_OF_ROLE: dict[str | None, Part] = {
    "contents": "contents", "legal": "legal", "auditor": "audit_report", "letter": "letter",
    "supervisory": "governance", "chief": "letter", "highlights": "highlights", "review": "review",
    "results": "review", "business": "business", "outlook": "outlook",
}  # fmt: skip
_TITLES: dict[Part, str] = {
    "notes": r"notes to (the )?(\w+ ){0,3}(statements|accounts)",
    "income_statement": r"income statements?|statements? of (operations|income|earnings|profit)",
    "balance_sheet": r"balance sheets?|statements? of financial (position|condition)",
    "cash_flow": r"cash flow statements?|statements? of cash flows?",
    "other_statement": r"statements? of (changes|comprehensive|\w+ equity)",
    "remuneration": r"remuneration (report|policy)|executive compensation",
    "governance": r"corporate governance|committee report|board of directors$",
    "risks": r"risk factors|principal risks",
}


@cache_latest
def outline_of(document: Document) -> Outline:
    blocks = document.blocks
    titles = tuple((i, block.text) for i, block in enumerate(blocks) if block.kind == "heading")
    starts = {
        section.start: (_PART_OF_ROLE.get(section.role, "other"), section.title)
        for section in outline(document).sections
    }
    for index, text in titles:
        for part, pattern in _TITLES.items():
            if re.match(rf"(\w+ ){{0,2}}({pattern})", fold(text)):
                starts[index] = (part, text)
                break
    edges = [*sorted(starts), len(blocks)]
    spans = (Span(starts[start][0], start, end, starts[start][1]) for start, end in pairwise(edges))
    return Outline(tuple(spans), titles)
