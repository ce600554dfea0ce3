"""A report's parts, found by their titles, salutations and sign-offs."""

from dataclasses import dataclass, replace

from pragsum.documents.caching import cache_latest
from pragsum.documents.model import Block, Document
from pragsum.ranking.boundaries import (
    EXCLUDED,
    LETTERS,
    OVERSIGHT,
    PREAMBLE,
    OpenSection,
    label_block,
    opened_by,
)
from pragsum.ranking.cues import NO_LABEL, Label, Role, cues_of, fold

# Lengths are in characters.
_LONGEST_TITLE = 130
_SHORTEST_PROSE = 100
_LONGEST_NOTICE = 6_000
_SHORTEST_LETTER = 1_000
_SHORTEST_NARRATIVE = 1_500
# So many titles with no prose between them are a table of contents or a navigation bar.
_LISTED_TITLES = 4


@dataclass(frozen=True, slots=True)
class Section:
    role: Role | None
    start: int
    end: int
    title: str | None = None
    # Characters of running text.
    prose: int = 0
    # Its title's level; 0 where the format doesn't tell, and the section's end is less sure.
    level: int = 0
    # Characters before it.
    offset: int = 0


@dataclass(frozen=True, slots=True)
class Outline:
    """Sections that cover the blocks in order, and the labels of the blocks that have one."""

    sections: tuple[Section, ...]
    labels: dict[int, Label]

    @property
    def has_letter(self) -> bool:
        return any(s.role in LETTERS and s.prose >= _SHORTEST_LETTER for s in self.sections)


def has_narrative(document: Document) -> bool:
    """Whether the file has a letter or a review, and doesn't just refer to one elsewhere."""
    parts = outline(document)
    if parts.has_letter:
        return True
    sections = parts.sections
    reviews = [section for section in sections if section.role in ("review", "results")]
    if any(section.prose >= _SHORTEST_NARRATIVE for section in reviews):
        return True
    referral = cues_of(document.language).referral
    blocks = document.blocks
    if any(referral.search(fold(b.text)) for s in reviews for b in blocks[s.start : s.end]):
        return False
    prose = sum(section.prose for section in sections if section.role not in EXCLUDED | {"formal"})
    total = sum(len(block.text) for block in blocks)
    return prose >= min(_SHORTEST_NARRATIVE, total / 3)


@cache_latest
def outline(document: Document) -> Outline:
    sections: list[Section] = []
    labels: dict[int, Label] = {}
    current = OpenSection(None, 0)
    titles_in_a_row = 0
    offset = 0
    for index, block in enumerate(document.blocks):
        offset += (size := len(block.text))
        label = NO_LABEL if size > _LONGEST_TITLE else label_block(block, document.language, offset)
        if label is not NO_LABEL:
            labels[index] = label
            titles_in_a_row += label.role is not None
        elif block.kind == "table_row":
            continue
        elif block.kind != "heading":
            if size >= _SHORTEST_PROSE or block.text.endswith("."):
                current.prose += size
                titles_in_a_row = 0
            if not _has_overrun(current, block):
                continue
        following = opened_by(block, index, label, current, titles_in_a_row >= _LISTED_TITLES)
        if following is not None:
            sections.append(_closed(current, index, document))
            current = following
            current.offset = offset - size
        elif label.is_signature and current.prose > PREAMBLE:
            current.is_signed = True
    sections.append(_closed(current, len(document.blocks), document))
    return Outline(tuple(section for section in sections if section.start < section.end), labels)


def _has_overrun(current: OpenSection, block: Block) -> bool:
    """Whether a short section must be over at this paragraph, though no heading has ended it."""
    if current.role == "legal":
        return current.prose > _LONGEST_NOTICE
    return current.role == "outlook" and block.kind == "paragraph" and block.text.isupper()


def _closed(current: OpenSection, end: int, document: Document) -> Section:
    section = Section(
        current.role,
        current.start,
        end,
        current.title,
        current.prose,
        current.level,
        current.offset,
    )
    if current.role in OVERSIGHT and not _speaks_of_oversight(document, section):
        return replace(section, role=None, title=None)
    return section


def _speaks_of_oversight(document: Document, section: Section) -> bool:
    """Guards against a stray title, which would take the text after it out of the summary."""
    topics = cues_of(document.language).topics
    blocks = document.blocks[section.start + 1 : min(section.end, section.start + 20)]
    words = fold(" ".join(block.text[:1000] for block in blocks)).split()
    matches = filter(None, map(topics.fullmatch, words))
    return any(match.lastgroup == "oversight" for match in matches)
