"""Divides the narrative into highlights, letters, reviews and the rest, by their titles."""

from dataclasses import dataclass, replace

from pragsum.documents.model import Block, Document
from pragsum.outline.labels import ITEM, is_prose
from pragsum.outline.model import CHAPTER_OF_KIND, NO_LABEL, PART_OF_KIND, Kind, Label, Span

_LETTERS: frozenset[Kind | None] = frozenset({"letter", "chief"})
_REVIEWS: frozenset[Kind | None] = frozenset({"review", "directors_report"})
# Titles that also serve as subheadings in a letter or a review.
_MINOR: frozenset[Kind | None] = frozenset({"highlights", "results", "business", "outlook"})
_DETAILS: frozenset[Kind | None] = frozenset({"business_detail", "review_detail", "other"})

# In characters of prose.
_PREAMBLE = 600
_MINOR_SECTION = 2_500
_LONGEST_DISCLAIMER = 6_000
_LONGEST_LETTER = 25_000


@dataclass(slots=True)
class _Section:
    kind: Kind | None
    start: int
    title: str | None = None
    level: int = 0
    page: int = 0
    is_item: bool = False
    prose: int = 0
    is_signed: bool = False
    # The section that goes on when this one ends.
    parent: "_Section | None" = None

    def closed_at(self, end: int) -> Span:
        """Inside a form's item, a detail belongs to the item's part."""
        is_detail_of_item = self.kind in _DETAILS and self.parent and self.parent.is_item
        kind = self.parent.kind if self.parent and is_detail_of_item else self.kind
        return Span(PART_OF_KIND[kind], self.start, end, self.title, None, self.kind, self.level)


def divide_narrative(
    document: Document, labels: dict[int, Label], start: int, end: int
) -> list[Span]:
    spans = []
    current = _enclosing_item(document, labels, start)
    for index in range(start, end):
        block = document.blocks[index]
        label = labels.get(index, NO_LABEL)
        if label is NO_LABEL and block.kind != "heading":
            current.prose += len(block.text) * is_prose(block)
            if not _has_overrun(current, block):
                continue
        if following := _opened_by(block, index, label, current):
            spans.append(current.closed_at(index))
            current = following
        elif label.is_signature and current.prose > _PREAMBLE:
            current.is_signed = True
    spans.append(current.closed_at(end))
    return [span for span in spans if span.start < span.end]


def _enclosing_item(document: Document, labels: dict[int, Label], start: int) -> _Section:
    """A form's item goes on after another chapter has interrupted it."""
    items = [n for n in labels if n < start and ITEM.match(document.blocks[n].text)]
    kind = labels[items[-1]].kind if items else None
    if kind not in ("business", "review"):
        return _Section(None, start)
    return replace(_titled(kind, document.blocks[items[-1]], items[-1]), start=start)


def _titled(kind: Kind, block: Block, index: int) -> _Section:
    is_item = ITEM.match(block.text) is not None
    return _Section(kind, index, block.text, block.level, block.page or 0, is_item)


def _has_overrun(current: _Section, block: Block) -> bool:
    """Whether a short section must be over at this paragraph, though no heading has ended it."""
    if current.kind == "disclaimer":
        return current.prose > _LONGEST_DISCLAIMER and block.kind != "table_row"
    return current.kind == "outlook" and block.kind == "paragraph" and block.text.isupper()


def _opened_by(block: Block, index: int, label: Label, current: _Section) -> _Section | None:
    """The section that starts at this block, if the current one ends here."""
    # Another chapter's title is a plain heading where the text has not borne it out.
    kind = label.kind if CHAPTER_OF_KIND[label.kind] == "narrative" else None
    if kind is None and label.is_salutation:
        has_title = current.kind in _LETTERS | _REVIEWS and current.prose < _PREAMBLE
        return None if has_title else _Section("letter", index)
    if kind is None:
        return _resumed(current, index, block.level) if _ends(current, block, label) else None
    section = _titled(kind, block, index)
    if _continues(current, section):
        return None
    outer = current.parent or current
    return replace(section, parent=outer) if _is_inside(section, outer) else section


def _continues(current: _Section, section: _Section) -> bool:
    """Whether the title of `section` is only a running head or a subheading of `current`."""
    if section.is_item:
        return False
    is_repeated = section.kind == current.kind and section.kind not in _DETAILS | {"highlights"}
    if section.kind == "contents" or (is_repeated and not current.is_signed):
        return True
    if current.kind not in _LETTERS or current.is_signed or current.prose >= _LONGEST_LETTER:
        return False
    is_higher = 0 < section.level < current.level
    is_peer = 0 < section.level == current.level and section.kind not in _MINOR
    return section.kind in _MINOR | _DETAILS | _REVIEWS and not is_higher and not is_peer


def _is_inside(section: _Section, outer: _Section) -> bool:
    """Whether `outer` goes on after `section`."""
    if section.is_item or section.kind not in _MINOR | _DETAILS | {"disclaimer"}:
        return False
    if outer.is_item or outer.kind not in _REVIEWS | _DETAILS | {"business"}:
        return outer.is_item
    is_aside = section.kind == "disclaimer" or (section.kind in _MINOR and outer.kind in _REVIEWS)
    return section.level > outer.level > 0 or (is_aside and outer.level in (0, section.level))


def _resumed(current: _Section, index: int, level: int) -> _Section:
    parent = current.parent
    if parent is None:
        return _Section(None, index)
    ends_parent = 0 < level < parent.level or level == parent.level < current.level
    if ends_parent and not parent.is_item:
        return _Section(None, index)
    return replace(parent, start=index, prose=0)


def _ends(current: _Section, block: Block, label: Label) -> bool:
    """Whether a line that is no known title ends the section."""
    if current.kind is None or label.is_signature:
        return False
    if current.is_item:
        return ITEM.match(block.text) is not None
    if current.kind == "disclaimer":
        return current.prose > 0
    if label.is_sign_off or (current.kind in _LETTERS and current.prose > _LONGEST_LETTER):
        return current.kind in _LETTERS
    return _ends_at_heading(current, block)


def _ends_at_heading(current: _Section, block: Block) -> bool:
    if current.kind == "highlights" and (block.page or 0) > current.page:
        return block.level <= current.level
    # A slogan under a title may be set larger than the title.
    if current.prose < _PREAMBLE:
        return False
    if block.kind == "paragraph" and block.text.isupper():
        return current.kind == "outlook"
    if current.kind in _MINOR and current.prose > _MINOR_SECTION:
        return block.level <= current.level
    ends_at_peer = current.is_signed or current.kind in ("highlights", "outlook")
    return 0 < block.level < current.level + ends_at_peer
