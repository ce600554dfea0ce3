"""A report's parts, found by their titles, salutations and sign-offs."""

import re
from dataclasses import dataclass, replace

from pragsum.documents.model import Block, Document
from pragsum.ranking.cues import NO_LABEL, Label, Role, cues_of, fold, label_line

LETTERS: frozenset[Role | None] = frozenset({"letter", "chief"})
OVERSIGHT: frozenset[Role | None] = frozenset({"auditor", "supervisory"})
EXCLUDED = OVERSIGHT | {"legal"}
# Titles that also serve as subheadings, in a letter, a review or an auditor's report.
_MINOR: frozenset[Role | None] = frozenset({"highlights", "results", "business", "outlook"})
_SUBHEADINGS = _MINOR | {"other"}

# Lengths are in characters, as counting the words of a whole report is dear.
_LONGEST_TITLE = 130
_LONGEST_BARE_LINE = 60
_MINOR_SECTION = 2_500
_SHORTEST_PROSE = 100
_PREAMBLE = 600
_LONGEST_LETTER = 25_000
_LONGEST_NOTICE = 6_000
_SHORTEST_NARRATIVE = 1_500
# So many titles with no prose between them are a table of contents or a navigation bar.
_LISTED_TITLES = 4
_NUMBERED = re.compile(r"(?:[^\W\d]+ )?\d{1,2}[A-Za-z]?\.\s")


@dataclass(frozen=True, slots=True)
class Section:
    role: Role | None
    start: int
    end: int
    title: str | None = None
    # Characters of running text.
    prose: int = 0


@dataclass(frozen=True, slots=True)
class Outline:
    """Sections that cover the blocks in order, and the labels of the blocks that have one."""

    sections: tuple[Section, ...]
    labels: dict[int, Label]


@dataclass(slots=True)
class _Open:
    role: Role | None
    start: int
    title: str | None = None
    level: int = 0
    prose: int = 0
    is_signed: bool = False
    # The part that goes on when this section ends.
    parent: "_Open | None" = None


# `has_narrative` and the summarizer ask in turn, and hashing a document costs as much as outlining.
_latest: tuple[Document, Outline] | None = None


def outline(document: Document) -> Outline:
    global _latest
    latest = _latest
    if latest is None or latest[0] is not document:
        latest = _latest = document, _find_outline(document)
    return latest[1]


def has_narrative(document: Document) -> bool:
    """Whether the file has a letter or a review, and doesn't just refer to one elsewhere."""
    sections = outline(document).sections
    if any(s.role in LETTERS and s.prose >= _SHORTEST_NARRATIVE for s in sections):
        return True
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


def _find_outline(document: Document) -> Outline:
    sections: list[Section] = []
    labels: dict[int, Label] = {}
    current = _Open(None, 0)
    titles_in_a_row = 0
    for index, block in enumerate(document.blocks):
        label = _label(block, document.language)
        if label is not NO_LABEL:
            labels[index] = label
            titles_in_a_row += label.role is not None
            is_listed = titles_in_a_row >= _LISTED_TITLES
        elif block.kind == "table_row":
            continue
        elif block.kind != "heading":
            if len(block.text) >= _SHORTEST_PROSE or block.text.endswith("."):
                current.prose += len(block.text)
                titles_in_a_row = 0
            if current.role != "legal" or current.prose < _LONGEST_NOTICE:
                continue
        following = _opened_by(block, index, label, current, label is not NO_LABEL and is_listed)
        if following is not None:
            sections.append(_closed(current, index, document))
            current = following
        elif label.is_signature and current.prose > _PREAMBLE:
            current.is_signed = True
    sections.append(_closed(current, len(document.blocks), document))
    return Outline(tuple(section for section in sections if section.start < section.end), labels)


def _label(block: Block, language: str | None) -> Label:
    text = block.text
    if block.kind == "heading":
        return label_line(text, language) if len(text) <= _LONGEST_TITLE else NO_LABEL
    # Readers can miss a heading, above all a numbered one: "Item 7. Management's Discussion".
    if len(text) > _LONGEST_TITLE or not (is_numbered := _NUMBERED.match(text)):
        if len(text) > _LONGEST_BARE_LINE or block.kind != "paragraph" or not text[:1].isupper():
            return NO_LABEL
    elif is_numbered and text[-1].isdigit() and block.kind == "table_row":
        return NO_LABEL
    label = label_line(text, language)
    return label if label.role is None or label.is_bare_title else NO_LABEL


def _opened_by(
    block: Block, index: int, label: Label, current: _Open, is_listed: bool
) -> _Open | None:
    """The section that starts at this block, if the current one ends here."""
    role = label.role
    if role is None and label.is_salutation:
        is_titled = current.role in LETTERS | OVERSIGHT | {"formal", "review"}
        return None if is_titled and current.prose < _PREAMBLE else _Open("letter", index)
    if role is None:
        return _resumed(current, index, block.level) if _ends(current, block, label) else None
    # A table of contents has no sentences to keep out, and its title may head every page.
    if role == "contents" or (role == current.role != "other" and not current.is_signed):
        return None
    if is_listed and (role in EXCLUDED | {"formal"} or block.text[-1].isdigit()):
        return _Open(None, index)
    if _is_subheading(role, block, current):
        return None
    parent = current.parent or current
    is_deeper = block.level > parent.level > 0
    is_inside = is_deeper or (block.level == parent.level and role in _MINOR | {"legal"})
    has_parts = parent.role in ("review", "formal", "other") or (parent.role and is_deeper)
    return _Open(
        role, index, block.text, block.level, parent=parent if is_inside and has_parts else None
    )


def _resumed(current: _Open, index: int, level: int) -> _Open:
    parent = current.parent
    if parent is None or parent.role in LETTERS | EXCLUDED or 0 < level < parent.level:
        return _Open(None, index)
    if level == parent.level < current.level:
        return _Open(None, index)
    return replace(parent, start=index, prose=0)


def _is_subheading(role: Role, block: Block, current: _Open) -> bool:
    is_higher = 0 < block.level < current.level
    if current.role in LETTERS:
        is_running = not current.is_signed and current.prose < _LONGEST_LETTER
        is_peer = 0 < block.level == current.level and role in ("review", "other")
        return is_running and not is_higher and not is_peer and role in _SUBHEADINGS | {"review"}
    is_deeper = block.level > current.level > 0
    if current.role in OVERSIGHT:
        return is_deeper and role in _SUBHEADINGS | {"formal"}
    return current.role == "formal" and is_deeper and role in ("outlook", "other")


def _ends(current: _Open, block: Block, label: Label) -> bool:
    """Whether a line that is no known title ends the section."""
    if current.role is None or label.is_signature:
        return False
    if current.role == "legal":
        return current.prose > 0
    if label.is_sign_off:
        return current.role in LETTERS
    if current.role in LETTERS and current.prose > _LONGEST_LETTER:
        return True
    # A slogan under a title may be set larger than the title.
    if current.prose < _PREAMBLE:
        return False
    if current.role in _MINOR and current.prose > _MINOR_SECTION:
        return block.level <= current.level
    is_peer_enough = current.is_signed or current.role in ("highlights", "outlook")
    return 0 < block.level < current.level + is_peer_enough


def _closed(current: _Open, end: int, document: Document) -> Section:
    section = Section(current.role, current.start, end, current.title, current.prose)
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
