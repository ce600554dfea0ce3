"""The stretch of a report that the ranker reads, as a sequence of sentences and other lines."""

from collections import Counter

import msgspec

from pragsum.documents.model import BlockKind, Document
from pragsum.outline import outline_of
from pragsum.outline.model import NO_LABEL, Label
from pragsum.ranking.sections import NEVER_QUOTED, ROLE_OF_KIND, Role, Section, sections_of
from pragsum.text.sentences import split_sentences

# In characters. The ranker reads a report's opening, and after that the start of these sections,
# so that a report of any length costs about the same.
_OPENING = 45_000
_LATER: dict[Role | None, int] = {
    "letter": 12_000,
    "chief": 12_000,
    "highlights": 4_000,
    "review": 6_000,
    "results": 8_000,
    "outlook": 5_000,
}
_CHARACTERS_A_SUMMARY_WORD = 25
_READ_OF_UNQUOTED = 400
_ROWS_READ = 25
_SHORTEST_TWO_SENTENCES = 40


class Unit(msgspec.Struct, frozen=True):
    """A sentence, a heading, or a table row."""

    text: str
    kind: BlockKind
    block: int
    # Where it starts in its block's text.
    start: int
    section: Section
    label: Label
    # Characters before it in its section.
    depth: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def title_role(self) -> Role | None:
        """The role of the section that it is a title of."""
        return ROLE_OF_KIND[self.label.kind]


def read_units(document: Document, words: int = 0) -> list[Unit]:
    """`words` is the length of the summary wanted; a very long one needs more to choose from."""
    outline = outline_of(document)
    units: list[Unit] = []
    opening = max(_OPENING, words * _CHARACTERS_A_SUMMARY_WORD)
    spent: Counter[Role | None] = Counter()
    for section in sections_of(document):
        # The sections of one role together get twice what one of them may.
        later = _LATER.get(section.role, 0)
        later = max(0, min(later, 2 * later - spent[section.role]))
        allowance = (
            min(opening, _READ_OF_UNQUOTED) if section.role in NEVER_QUOTED else max(opening, later)
        )
        read = _read_section(document, section, outline.labels, allowance)
        size = sum(len(unit.text) for unit in read)
        spent[section.role] += max(0, size - opening)
        opening = max(0, opening - size)
        units += read
    return units


def _read_section(
    document: Document, section: Section, labels: dict[int, Label], allowance: int
) -> list[Unit]:
    units: list[Unit] = []
    depth = rows = 0
    for index in range(section.start, section.end):
        if allowance <= 0:
            break
        block = document.blocks[index]
        text, kind = block.text, block.kind
        rows = rows + 1 if kind == "table_row" else 0
        if rows <= _ROWS_READ:
            label = labels.get(index, NO_LABEL)
            spans = [(0, len(text))]
            if not rows and kind != "heading" and len(text) >= _SHORTEST_TWO_SENTENCES:
                spans = split_sentences(text[: allowance + _OPENING], document.language)
            for start, end in spans:
                if allowance > 0:
                    at = depth + start
                    units.append(Unit(text[start:end], kind, index, start, section, label, at))
                    allowance -= end - start
        depth += len(text)
    return units
