"""Where one part of a report ends and the next begins."""

import re
from dataclasses import dataclass, replace

from pragsum.documents.model import Block
from pragsum.ranking.cues import NO_LABEL, Label, Role, label_line

LETTERS: frozenset[Role | None] = frozenset({"letter", "chief"})
OVERSIGHT: frozenset[Role | None] = frozenset({"auditor", "supervisory"})
EXCLUDED = OVERSIGHT | {"legal"}
# Titles that also serve as subheadings, in a letter, a review or an auditor's report.
_MINOR: frozenset[Role | None] = frozenset({"highlights", "results", "business", "outlook"})
_SUBHEADINGS = _MINOR | {"other"}
_ASIDES = _SUBHEADINGS | {"legal", "formal"}

# Lengths are in characters, as counting the words of a whole report is dear.
PREAMBLE = 600
_LONGEST_BARE_LINE = 60
_MINOR_SECTION = 2_500
_LONGEST_LETTER = 25_000
_FRONT = 80_000
_NUMBERED = re.compile(r"(?:[^\W\d]++ )?\d{1,2}[A-Za-z]?\.\s")


@dataclass(slots=True)
class OpenSection:
    role: Role | None
    start: int
    title: str | None = None
    level: int = 0
    page: int = 0
    offset: int = 0
    prose: int = 0
    is_signed: bool = False
    # The part that goes on when this section ends.
    parent: "OpenSection | None" = None


def label_block(block: Block, language: str | None, offset: int) -> Label:
    text, is_front = block.text, offset < _FRONT
    if block.kind != "heading":
        # Readers can miss a heading, above all a numbered one: "Item 7. Management's Discussion".
        if text[-1:].isdigit():
            return NO_LABEL
        if block.kind == "list_item" and text.endswith("."):
            return NO_LABEL
        is_bare = block.kind == "paragraph" and len(text) <= _LONGEST_BARE_LINE
        may_be_title = is_bare and text[:1].isupper() and (is_front or block.page)
        if not may_be_title and not ("." in text and _NUMBERED.match(text)):
            return NO_LABEL
    label = label_line(text, language)
    if label.role is None:
        # Further back, a salutation opens a committee's letter or an exhibit.
        return label if is_front or not label.is_salutation else NO_LABEL
    return label if label.is_bare_title or block.kind == "heading" else NO_LABEL


def opened_by(
    block: Block, index: int, label: Label, current: OpenSection, is_listed: bool
) -> OpenSection | None:
    """The section that starts at this block, if the current one ends here."""
    role = label.role
    if role is None and label.is_salutation:
        is_titled = current.role in LETTERS | OVERSIGHT | {"formal", "review"}
        return None if is_titled and current.prose < PREAMBLE else OpenSection("letter", index)
    if role is None:
        return _resumed(current, index, block.level) if _ends(current, block, label) else None
    is_repeated = role == current.role and role not in ("other", "highlights")
    # A table of contents has no sentences to keep out, and its title may head every page.
    if role == "contents" or (is_repeated and not current.is_signed):
        return None
    if is_listed and (role in EXCLUDED | {"formal"} or block.text[-1].isdigit()):
        return OpenSection(None, index)
    if _is_subheading(role, block, current):
        return None
    parent = current.parent or current
    is_inside = _is_inside(role, block.level, parent)
    return OpenSection(
        role, index, block.text, block.level, block.page or 0, parent=parent if is_inside else None
    )


def _is_inside(role: Role, level: int, parent: OpenSection) -> bool:
    """Whether a section is a part of `parent`, which goes on after it."""
    if parent.role not in ("review", "business", "other") or role not in _ASIDES:
        return False
    is_aside = role == "legal" or (role in _MINOR and parent.role == "review")
    return level > parent.level > 0 or (is_aside and (level == parent.level or not parent.level))


def _resumed(current: OpenSection, index: int, level: int) -> OpenSection:
    parent = current.parent
    if parent is None or 0 < level < parent.level or level == parent.level < current.level:
        return OpenSection(None, index)
    return replace(parent, start=index, prose=0)


def _is_subheading(role: Role, block: Block, current: OpenSection) -> bool:
    is_higher = 0 < block.level < current.level
    if current.role in LETTERS:
        is_running = not current.is_signed and current.prose < _LONGEST_LETTER
        is_peer = 0 < block.level == current.level and role in ("review", "other")
        return is_running and not is_higher and not is_peer and role in _SUBHEADINGS | {"review"}
    is_deeper = block.level > current.level > 0
    if current.role in OVERSIGHT:
        return is_deeper and role in _SUBHEADINGS | {"formal"}
    if current.role != "formal":
        return False
    # Accounts have their own lines on results, unless they are one table inside a review.
    is_in_accounts = role == "results" and current.parent is None and not is_higher
    return is_in_accounts or (is_deeper and role in ("results", "outlook", "other"))


def _ends(current: OpenSection, block: Block, label: Label) -> bool:
    """Whether a line that is no known title ends the section."""
    if current.role is None or label.is_signature:
        return False
    if current.role == "legal":
        return current.prose > 0
    if label.is_sign_off:
        return current.role in LETTERS
    if current.role in LETTERS and current.prose > _LONGEST_LETTER:
        return True
    is_later_page = (block.page or 0) > current.page
    if current.role == "highlights" and is_later_page:
        return block.level <= current.level
    # A slogan under a title may be set larger than the title.
    if current.prose < PREAMBLE and not (is_later_page and current.role == "formal"):
        return False
    if block.kind == "paragraph" and block.text.isupper():
        return current.role == "outlook"
    if current.role in _MINOR and current.prose > _MINOR_SECTION:
        return block.level <= current.level
    is_peer_enough = current.is_signed or current.role in ("highlights", "outlook")
    return 0 < block.level < current.level + is_peer_enough
