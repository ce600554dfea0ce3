"""A summary sentence by sentence, each with the report's words that it can be checked against."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, zip_longest

from pragsum.documents.model import BlockKind
from pragsum.summary import Draft, Passage
from pragsum.text.lists import split_list_mark
from pragsum.text.sentences import sentences_of


@dataclass(frozen=True)
class CitedSentence:
    text: str
    # The sentence itself; or, for one that a model wrote, the passage that supports it, if any.
    quotation: str | None
    page: int | None


@dataclass(frozen=True)
class CitedLine:
    kind: BlockKind
    sentences: list[CitedSentence]


@dataclass(frozen=True)
class CitedSection:
    title: str | None
    page: int | None
    lines: list[CitedLine]


def cited_sections(draft: Draft, language: str | None) -> list[CitedSection]:
    if draft.claims:
        kept = (claim for claim in draft.claims if claim.outcome != "dropped")
        sentences = [CitedSentence(claim.text, claim.support, claim.page) for claim in kept]
        return [CitedSection(None, None, [CitedLine("paragraph", sentences)])]
    return [
        CitedSection(title, page, [line for one in passages for line in _lines(one, language)])
        for (title, page), passages in groupby(draft.passages, lambda one: (one.section, one.page))
    ]


def _lines(passage: Passage, language: str | None) -> Iterator[CitedLine]:
    for text, kind in zip_longest(passage.text.split("\n"), passage.kinds):
        if not text or text == passage.section:
            continue
        marked = split_list_mark(text) if kind == "list_item" else None
        sentences = sentences_of(marked[1] if marked else text, language)
        cited = [CitedSentence(sentence, sentence, passage.page) for sentence in sentences]
        yield CitedLine(kind or "paragraph", cited)
