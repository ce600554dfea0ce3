"""What a brief shows, and in which words. Each format only lays this out."""

from dataclasses import dataclass
from datetime import date

from pragsum.briefs.model import Brief, Since
from pragsum.red_flags import CHECKS
from pragsum.rendering.figures import figure_rows
from pragsum.rendering.outline import WARNING_TITLES
from pragsum.rendering.printable import printable
from pragsum.summary import RedFlag, WarningKind
from pragsum.topics.model import TopicPassage

_TOPIC_TITLES = {
    "business": "What the company does",
    "results": "Results, and why they moved",
    "outlook": "Outlook",
    "liquidity": "Cash and debt",
    "risks": "Risks",
}
_CHECK_NAMES: dict[WarningKind, str] = {
    "going_concern": "going-concern doubt",
    "modified_opinion": "modified audit opinion",
    "material_weakness": "material weakness",
    "restatement": "restatement",
    "covenant_breach": "covenant breach",
}
_NOT_FOUND = "Nothing on this was found in the report."
_CROWDED_OUT = "Left out for length. A longer brief has it."


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    value: str
    page: int | None = None


@dataclass(frozen=True, slots=True)
class WarningView:
    kind: WarningKind
    title: str
    # The report's own words, if the warning has any.
    quotation: str
    page: int | None


@dataclass(frozen=True, slots=True)
class Quotation:
    text: str
    # "page 12", or the section's title in a report without pages.
    citation: str
    passage: TopicPassage


@dataclass(frozen=True, slots=True)
class TopicView:
    name: str
    title: str
    quotations: tuple[Quotation, ...]
    # Why there are none.
    absence: str


@dataclass(frozen=True, slots=True)
class BriefView:
    """Its strings are plain text on one line, which each format must still escape."""

    title: str
    facts: tuple[Fact, ...]
    warnings: tuple[WarningView, ...]
    # The checks that found nothing, as a sentence.
    checks: str
    # The header first. Empty where no figure was found.
    figures: tuple[tuple[str, ...], ...]
    figure_notes: tuple[str, ...]
    topics: tuple[TopicView, ...]
    source: str
    since: Since | None


def view_of(brief: Brief, name: str) -> BriefView:
    """`name` is the file's, and is the title where the company is not known."""
    year = f", {brief.fiscal_year}" if brief.fiscal_year else ""
    has_figures = any(brief.figures.values())
    return BriefView(
        title=printable(f"{brief.company or name}{year}"),
        facts=_facts(brief),
        warnings=tuple(map(_warning, brief.warnings)),
        checks=_checks(brief),
        figures=figure_rows(brief.figures, brief.missing) if has_figures else (),
        figure_notes=brief.figure_notes if has_figures else _why_no_figures(brief),
        topics=tuple(_topic(brief, topic) for topic in brief.topics),
        source=printable(f"The topics are {brief.words:,} words quoted from {name}."),
        since=brief.since,
    )


def _facts(brief: Brief) -> tuple[Fact, ...]:
    facts = []
    if brief.period_end:
        end = date.fromisoformat(brief.period_end)
        facts.append(Fact("Period end", f"{end.day} {end:%B %Y}"))
    if brief.currency:
        facts.append(Fact("Currency", printable(brief.currency)))
    for name, detail in brief.details.items():
        if detail:
            value = f"{detail.value:,}" if isinstance(detail.value, int) else detail.value
            facts.append(Fact(name.capitalize(), printable(value), detail.page))
    return tuple(facts)


def _warning(warning: RedFlag) -> WarningView:
    title, text = WARNING_TITLES[warning.kind], printable(warning.text or "")
    # This warning's text is our own advice, so it is not shown as a quotation.
    if warning.kind == "pages_unread":
        return WarningView(warning.kind, f"{title}. {text.rstrip('.')}", "", None)
    return WarningView(warning.kind, title, text, warning.page if text else None)


def _checks(brief: Brief) -> str:
    raised = {warning.kind for warning in brief.warnings}
    clear = ", ".join(_CHECK_NAMES[kind] for kind in CHECKS if kind not in raised)
    where = " in the pages that could be read" if "pages_unread" in raised else ""
    return f"Looked for and not found{where}: {clear}." if clear else ""


def _why_no_figures(brief: Brief) -> tuple[str, ...]:
    if any(warning.kind == "not_annual" for warning in brief.warnings):
        return ()
    if "unreadable" in brief.missing.values():
        return ("No figures are given, as the financial statements could not be read.",)
    return ("No figures are given, as no financial statements were found in this file.",)


def _topic(brief: Brief, name: str) -> TopicView:
    words = printable(name.replace("_", " "))
    title = _TOPIC_TITLES.get(name) or words[:1].upper() + words[1:]
    quotations = tuple(
        Quotation(printable(passage.text), _citation(passage), passage)
        for passage in brief.passages
        if passage.topic == name
    )
    absence = _CROWDED_OUT if name in brief.crowded_out else _NOT_FOUND
    return TopicView(name, title, quotations, "" if quotations else absence)


def _citation(passage: TopicPassage) -> str:
    if passage.page:
        return f"page {passage.page}"
    if passage.section:
        return printable(passage.section)
    return f"paragraph {passage.spans[0][0] + 1}" if passage.spans else ""
