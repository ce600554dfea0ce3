"""A report's outline as the ranker sees it: sections, each with one of a few roles.

Trained networks have an input for each role, so the roles and their order must not change.
"""

from dataclasses import dataclass
from typing import Literal, get_args

from pragsum.documents.model import Document
from pragsum.documents.search import searchable
from pragsum.outline import Part, Span, outline_of
from pragsum.outline.model import KINDS, PART_OF_KIND, Kind

Role = Literal[
    "contents", "legal", "auditor", "supervisory", "formal", "letter", "chief",
    "highlights", "review", "results", "business", "outlook", "other",
]  # fmt: skip
ROLES: tuple[Role, ...] = get_args(Role)
LETTERS: frozenset[Role | None] = frozenset({"letter", "chief"})
NEVER_QUOTED: frozenset[Role | None] = frozenset({"auditor", "supervisory", "legal"})

ROLE_OF_KIND: dict[Kind | None, Role | None] = {
    **dict.fromkeys(KINDS, "formal"),
    **{kind: role for kind in KINDS for role in ROLES if kind == role},
    **dict.fromkeys(("risks", "board", "business_detail", "review_detail"), "other"),
    "disclaimer": "legal",
    "directors_report": "review",
    None: None,
}
_ROLE_OF_UNTITLED_PART: dict[Part, Role | None] = {
    "other": None, "review": None, "risks": "other", "audit_report": "auditor",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Section:
    role: Role | None
    start: int
    end: int
    title: str | None
    # Its title's level; 0 where the format doesn't tell, and the section's end is less sure.
    level: int
    # Characters before it.
    offset: int


def sections_of(document: Document) -> list[Section]:
    # An offset leaves out the line break after each block.
    starts = searchable(document).starts
    return [
        Section(_role(s), s.start, s.end, s.title, s.level, starts[s.start] - s.start)
        for s in outline_of(document).spans
    ]


def _role(span: Span) -> Role | None:
    if span.part == "appended":
        return "legal"
    if span.part == "contents":
        # The networks were trained with no section for the contents.
        return None
    if span.kind is None:
        return _ROLE_OF_UNTITLED_PART.get(span.part, "formal")
    is_statutory = span.kind == "directors_report" and span.part != PART_OF_KIND[span.kind]
    return "formal" if is_statutory else ROLE_OF_KIND[span.kind]
