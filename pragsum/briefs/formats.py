"""A brief for the terminal, and as Markdown."""

from collections.abc import Iterator, Sequence

from pragsum.briefs.model import Brief
from pragsum.briefs.view import BriefView, view_of
from pragsum.rendering.markdown import parts_to_markdown
from pragsum.rendering.outline import Part
from pragsum.rendering.terminal import parts_to_terminal


def brief_to_terminal(brief: Brief, name: str) -> str:
    return parts_to_terminal(_parts(view_of(brief, name)))


def brief_to_markdown(brief: Brief, name: str) -> str:
    return parts_to_markdown(_parts(view_of(brief, name)))


def briefs_to_markdown(briefs: Sequence[tuple[Brief, str]]) -> str:
    return "\n---\n\n".join(brief_to_markdown(brief, name) for brief, name in briefs)


def _parts(view: BriefView) -> Iterator[Part]:
    yield Part("title", view.title)
    if view.facts:
        facts = (f"{fact.label}: {fact.value}{_on(fact.page)}" for fact in view.facts)
        yield Part("paragraph", " · ".join(facts))
    for warning in view.warnings:
        yield Part("warning", warning.title + _on(warning.page), warning.quotation)
    if view.checks:
        yield Part("note", view.checks)
    if view.figures:
        yield Part("figures", rows=view.figures)
    if view.figure_notes:
        yield Part("note", " ".join(view.figure_notes))
    if view.since:
        yield Part("section", view.since.title)
        yield from (Part("item", line) for line in view.since.lines)
    for topic in view.topics:
        yield Part("section", topic.title)
        for quotation in topic.quotations:
            citation = f" ({quotation.citation})" if quotation.citation else ""
            yield Part("item", quotation.text + citation)
        if topic.absence:
            yield Part("note", topic.absence)
    yield Part("note", view.source)


def _on(page: int | None) -> str:
    return f" (page {page})" if page else ""
