"""From two reports of one company to what changed between them."""

from collections.abc import Iterator

from pragsum.changes.figures import moved_figures
from pragsum.changes.model import Change, Comparison
from pragsum.changes.outlook import outlook_and_result
from pragsum.changes.report import Report, years_between
from pragsum.changes.restatements import restated_figures
from pragsum.changes.risks.novelty import risks_only_in
from pragsum.changes.warnings import cleared_warnings, is_whole, new_auditor, new_warnings

_MOST_TIMES_LONGER = 3


def find_changes(old: Report, new: Report) -> Comparison:
    years = years_between(old, new)
    changes = [
        *new_warnings(old, new),
        *cleared_warnings(old, new),
        *new_auditor(old, new),
        *restated_figures(old, new),
        *(moved_figures(old, new) if years else ()),
        *(() if _why_no_risks(old, new) else _risks(old, new)),
        *(outlook_and_result(old, new) if years == 1 else ()),
    ]
    company = new.document.company or old.document.company
    return Comparison(company, old.year, new.year, tuple(changes), tuple(_notes(old, new)))


def _risks(old: Report, new: Report) -> Iterator[Change]:
    for risk in risks_only_in(new.risks, old.risks):
        yield Change("new_risk", quotation=risk.text, new_page=risk.page)
    for risk in risks_only_in(old.risks, new.risks):
        yield Change("dropped_risk", quotation=risk.text, old_page=risk.page)


def _why_no_risks(old: Report, new: Report) -> str | None:
    if old.document.language != new.document.language:
        return "the reports are in different languages"
    lacking = _which([_lacks_risks(old, new), _lacks_risks(new, old)])
    return lacking and f"no list of risks could be read in {lacking}"


def _lacks_risks(report: Report, other: Report) -> bool:
    """A list that is far shorter than the other year's has most likely been read in part."""
    stated = report.risks.stated
    is_short = not report.risks.are_factors and _MOST_TIMES_LONGER * stated < other.risks.stated
    return is_short or not stated


def _notes(old: Report, new: Report) -> Iterator[str]:
    if reason := _why_no_risks(old, new):
        yield f"Risks were not compared, as {reason}."
    figures = [[one for one in report.statements.figures.values() if one] for report in (old, new)]
    if lacking := _which([not found for found in figures]):
        yield f"Comparatives were not checked, as no figures could be read in {lacking}."
    elif figures[0][0].currency != figures[1][0].currency:
        yield "Comparatives were not checked, as the currency has changed."
    elif (years := years_between(old, new)) > 1:
        yield f"The reports are {years} years apart, so comparatives and outlook were not checked."
    if not is_whole(new) and old.brief.warnings:
        yield "No warning counts as cleared, as the later report has no accounts or unread pages."


def _which(flags: list[bool]) -> str | None:
    names = {
        (True, True): "either report",
        (True, False): "the earlier report",
        (False, True): "the later report",
    }
    return names.get((flags[0], flags[1]))
