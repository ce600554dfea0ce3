"""Keeps a chart's labels from passing for a paragraph or a heading."""

from pragsum.documents.pdf.geometry import ends_sentence, is_amount
from pragsum.documents.pdf.paragraphs import Draft

_MOST_WORDS_IN_LABEL = 4
_FEWEST_VALUES = 3


def mark_chart_labels(drafts: list[Draft]) -> None:
    """Makes table rows of them, as summaries quote none."""
    for draft in drafts:
        if draft.kind == "paragraph" and not draft.is_tile and _is_chart_labels(draft):
            draft.kind = "table_row"


def _is_chart_labels(draft: Draft) -> bool:
    """An axis, which is a line of bare values, or a stack of short labels with their values."""
    if ends_sentence(draft.lines[-1].cells[0]):
        return False
    lines = [line.cells[0].split() for line in draft.lines]
    if len(lines) == 1:
        return len(lines[0]) > _FEWEST_VALUES and all(map(is_amount, lines[0]))
    if any(len(words) > _MOST_WORDS_IN_LABEL for words in lines):
        return False
    values = sum(is_amount(words[0]) or is_amount(words[-1]) for words in lines if words)
    return values >= max(_FEWEST_VALUES, len(lines) / 2)
