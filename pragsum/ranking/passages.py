"""From chosen lines to passages, each on one page and in one section."""

from collections.abc import Sequence
from itertools import groupby

from pragsum.documents.model import BlockKind, Document
from pragsum.ranking.lines import Line
from pragsum.ranking.units import Unit
from pragsum.summary import Passage


def assemble(
    document: Document, units: Sequence[Unit], runs: Sequence[Sequence[Line]]
) -> tuple[Passage, ...]:
    passages = []
    for run in runs:
        for (page, _), group in groupby(_placed(document, run), key=lambda pair: pair[0]):
            lines = [line for _, line in group]
            texts: list[str] = []
            kinds: list[BlockKind] = []
            for before, line in zip([None, *lines], lines, strict=False):
                if before and before.index + 1 == line.index and line.unit.start:
                    block = document.blocks[line.unit.block]
                    end = before.unit.start + len(before.unit.text)
                    texts[-1] += block.text[end : line.unit.start] + line.unit.text
                else:
                    texts.append(line.unit.text)
                    kinds.append(_kind(line))
            section = _section_name(units, lines[0])
            passages.append(Passage("\n".join(texts), page, section, tuple(kinds)))
    return tuple(passages)


def _placed(document: Document, run: Sequence[Line]) -> list[tuple[tuple[int | None, int], Line]]:
    """Each line with its page and section. A sentence is on the page that has most of it."""
    return [
        (
            (
                document.blocks[line.unit.block].page_at(
                    line.unit.start + len(line.unit.text) // 2
                ),
                line.unit.section.start,
            ),
            line,
        )
        for line in run
    ]


def _kind(line: Line) -> BlockKind:
    if line.form == "heading":
        return "heading"
    return "list_item" if line.unit.kind == "list_item" and not line.unit.start else "paragraph"


def _section_name(units: Sequence[Unit], line: Line) -> str | None:
    """The title of the report's part where that is known, and else the nearest heading."""
    section = line.unit.section
    if section.title and section.role not in ("other", "contents", "formal"):
        return section.title
    for index in range(line.index, -1, -1):
        unit = units[index]
        if unit.kind == "heading" and not unit.label.is_signature:
            return unit.text
    return None
