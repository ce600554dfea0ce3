"""Whose accounts each statement is: the group's, the parent company's, or another entity's."""

from dataclasses import replace

from pragsum.documents.model import Document
from pragsum.outline.model import STATEMENT_KINDS, STATEMENTS, Entity, Kind, Span
from pragsum.outline.patterns import patterns_of
from pragsum.text.folding import fold_words

_ACCOUNTS = (*STATEMENTS, "notes")
_MAIN_STATEMENTS = ("income_statement", "balance_sheet", "cash_flow")
_FEWEST_STATEMENTS = 2
# In characters. Shorter accounts may be a digest of those that follow.
_SHORTEST_ACCOUNTS = 20_000
# An entity is named in the first blocks of its audit report, and around its statements' titles.
_NAMING_BLOCKS = 4


def entity_named(title: str, kind: Kind, language: str | None) -> Entity | None:
    """A title that names both heads columns for each, and counts as the group's."""
    if kind not in STATEMENT_KINDS and kind != "notes":
        return None
    patterns, words = patterns_of(language), fold_words(title)
    if patterns.group.search(words):
        return "group"
    return "parent" if patterns.parent.search(words) else None


def settle_accounts(document: Document, spans: list[Span]) -> list[Span]:
    settled = _with_one_income_statement(spans)
    sets = [(place, settled[place]) for place in _sets_of_accounts(settled)]
    full = [accounts for _, accounts in sets if _is_full(accounts)]
    if not full:
        return settled
    others = [each for each in full[1:] if _is_another_entity(document, each, full[0])]
    of_group = (each for each in full if each not in others and "group" in _entities(each))
    main = next(of_group, full[0])
    for place, accounts in sets:
        if accounts in others:
            settled[place] = [replace(span, part="appended", entity=None) for span in accounts]
        elif accounts is main:
            settled[place] = _with_entities(accounts, main)
        else:
            settled[place] = _as_secondary(accounts, main)
    return settled


def _with_one_income_statement(spans: list[Span]) -> list[Span]:
    """A statement of comprehensive income is the income statement only where no other is."""
    settled = list(spans)
    for each in _sets_of_accounts(spans):
        incomes = [span for span in spans[each] if span.part == "income_statement"]
        titled = {span.entity for span in incomes if span.kind == "income_statement"}
        settled[each] = [
            replace(span, part="other_statement")
            if span.kind == "comprehensive_income" and titled & {span.entity, None}
            else span
            for span in spans[each]
        ]
    return settled


def _sets_of_accounts(spans: list[Span]) -> list[slice]:
    """Each has statements, with the audit report before them and the notes after them."""
    sets: list[slice] = []
    for place, span in enumerate(spans):
        follows_set = bool(sets) and sets[-1].stop == place
        starts_anew = span.part in STATEMENTS and spans[place - 1].part == "notes"
        if span.part in _ACCOUNTS and follows_set and not starts_anew:
            sets[-1] = slice(sets[-1].start, place + 1)
        elif span.part in STATEMENTS:
            is_audited = place > 0 and spans[place - 1].part == "audit_report"
            sets.append(slice(place - is_audited, place + 1))
    return sets


def _is_full(spans: list[Span]) -> bool:
    parts = {span.part for span in spans}
    return "notes" in parts and len(parts.intersection(STATEMENTS)) >= _FEWEST_STATEMENTS


def _names_company(document: Document, spans: list[Span]) -> bool:
    lines = (
        block.text
        for span in spans
        if span.part != "notes"
        for block in document.blocks[max(0, span.start - 2) : span.start + _NAMING_BLOCKS]
    )
    name = fold_words(document.company or "")
    return bool(name) and f" {name} " in f" {fold_words(' '.join(lines))} "


def _entities(spans: list[Span]) -> set[Entity | None]:
    return {span.entity for span in spans if span.part in STATEMENTS}


def _is_another_entity(document: Document, spans: list[Span], own: list[Span]) -> bool:
    """Audited accounts of a second group, or of a group that doesn't bear the company's name."""
    of_group = {span.part for span in spans if span.entity == "group"} & set(_MAIN_STATEMENTS)
    is_audited = spans[0].part == "audit_report"
    own_size = sum(len(block.text) for block in document.blocks[own[0].start : own[-1].end])
    if len(of_group) < _FEWEST_STATEMENTS or not is_audited or own_size < _SHORTEST_ACCOUNTS:
        return False
    is_named_apart = _names_company(document, own) and not _names_company(document, spans)
    return is_named_apart or "group" in _entities(own)


def _with_entities(spans: list[Span], main: list[Span]) -> list[Span]:
    """A statement that doesn't say whose it is, is the parent's where the group has its own."""
    of_group = {span.part for span in main if span.entity == "group" and span.part in STATEMENTS}
    settled: list[Span] = []
    for span in spans:
        entity = span.entity
        if entity is None and span.part in STATEMENTS and of_group:
            is_parents = span.title and span.part in of_group - {"other_statement"}
            entity = "parent" if is_parents else None
        elif entity is None and span.part == "notes" and len(named := _entities(settled)) == 1:
            entity = named.pop()
        settled.append(replace(span, entity=entity))
    return settled


def _as_secondary(spans: list[Span], main: list[Span]) -> list[Span]:
    """The parent's accounts, or else tables in a review or a note that pass for statements."""
    spans = _with_entities(spans, main)
    is_later = spans[0].start > main[0].start
    if "parent" in _entities(spans) and (is_later or _is_full(spans)):
        return spans
    found = {span.part for span in main}
    return [
        replace(span, part="notes" if is_later else "review", kind=None, entity=None)
        if span.part in STATEMENTS and (span.title is None or span.part in found)
        else span
        for span in spans
    ]
