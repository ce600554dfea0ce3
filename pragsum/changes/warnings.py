"""Warnings that are new or cleared, and a new auditor."""

from collections.abc import Iterator

from pragsum.changes.model import Change
from pragsum.changes.report import Report, years_between
from pragsum.details.firm_names import firm_pattern, name_and_network
from pragsum.documents.paragraphs import paragraphs_with, sentences_in
from pragsum.documents.search import searchable
from pragsum.red_flags import CHECKS
from pragsum.red_flags.rules import rules_of
from pragsum.rendering.outline import WARNING_TITLES
from pragsum.summary import RedFlag, WarningKind
from pragsum.text.folding import fold, fold_words

# In characters.
_LONGEST_QUOTE = 700


def new_warnings(old: Report, new: Report) -> Iterator[Change]:
    for warning in _only_in(new, old):
        title = WARNING_TITLES[warning.kind]
        yield Change(
            "new_warning", f"{title}:", warning.text or "", warning.kind, None, warning.page
        )


def cleared_warnings(old: Report, new: Report) -> Iterator[Change]:
    for warning in _only_in(old, new) if is_whole(new) else ():
        quotation, page = _all_clear(new, warning.kind)
        statement = f"{WARNING_TITLES[warning.kind]}: no longer stated."
        yield Change("cleared_warning", statement, quotation, warning.kind, warning.page, page)


def is_whole(report: Report) -> bool:
    """Silence clears nothing in a letter alone, or in a file with pages that went unread."""
    has_accounts = any(report.statements.figures.values()) or report.brief.details["auditor"]
    return bool(has_accounts) and not report.document.skipped_pages


def _only_in(own: Report, other: Report) -> list[RedFlag]:
    raised = {warning.kind for warning in other.brief.warnings}
    found = [one for one in own.brief.warnings if one.kind in CHECKS and one.kind not in raised]
    if found and years_between(own, other) == 0:
        # The same words may stand in a copy that was laid out otherwise, and be missed there.
        words = fold_words(other.document.text)
        return [warning for warning in found if fold_words(warning.text or "") not in words]
    return found


def _all_clear(new: Report, kind: WarningKind) -> tuple[str, int | None]:
    """Where the report says that the trouble is over, if it does."""
    report, rules = searchable(new.document), rules_of(new.document.language, kind)
    needles = [*rules.data["needles"], *rules.data["cleared_needles"]]
    for key in ("resolved", "cleared", "denial"):
        for start, end in paragraphs_with(report, needles) if rules.data[key] else ():
            for sentence in sentences_in(report, start, end + _LONGEST_QUOTE):
                if len(sentence.text) <= _LONGEST_QUOTE and rules[key].search(fold(sentence.text)):
                    return sentence.text, report.page_at(sentence.start)
    return "", None


def new_auditor(old: Report, new: Report) -> Iterator[Change]:
    before, now = old.brief.details["auditor"], new.brief.details["auditor"]
    if not (before and now):
        return
    firms = _firm(str(before.value), old), _firm(str(now.value), new)
    is_in_both = years_between(old, new) == 0 and searchable(old.document).holds([str(now.value)])
    # A firm that merges keeps its name, as in "Tenon" and "RSM Tenon".
    if firms[0][0] not in firms[1] and firms[1][0] not in firms[0] and not is_in_both:
        statement = f"The auditor is now {now.value}, and was {before.value}".rstrip(".") + "."
        yield Change("auditor", statement, old_page=before.page, new_page=now.page)


def _firm(name: str, report: Report) -> list[str]:
    """The words of its names, which are the same for "KPMG Audit Plc" and "KPMG LLP"."""
    language = report.document.language
    known = firm_pattern(language).search(name)
    network = name_and_network(known, language)[1] if known else None
    return fold_words(f"{network or ''} {name}").split() or [""]
