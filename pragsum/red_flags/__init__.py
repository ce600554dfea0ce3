"""A report's own warnings, each in its own words and with its cause."""

from pragsum.documents.caching import cache_latest
from pragsum.documents.model import Document
from pragsum.documents.search import SearchableDocument, searchable
from pragsum.red_flags.quoting import quote
from pragsum.red_flags.rules import rules_of
from pragsum.red_flags.statements import find_statements
from pragsum.summary import RedFlag, WarningKind

# What every report is searched for. A check found nothing where `red_flags` has none of its kind.
CHECKS: tuple[WarningKind, ...] = (
    "going_concern",
    "modified_opinion",
    "material_weakness",
    "restatement",
    "covenant_breach",
)
# What each step down the list of a kind's wordings costs, in signs of a cause.
_RANK_COST = 0.6
_MOST_STATEMENTS_QUOTED = 12


@cache_latest
def red_flags(document: Document) -> tuple[RedFlag, ...]:
    flags = (_find_flag(searchable(document), kind) for kind in CHECKS)
    return tuple(flag for flag in flags if flag)


def _find_flag(report: SearchableDocument, kind: WarningKind) -> RedFlag | None:
    """Of the places that state a warning, the one that says best why."""
    rules = rules_of(report.document.language, kind)
    statements = sorted(find_statements(report, kind, rules))[:_MOST_STATEMENTS_QUOTED]
    if not statements:
        return None
    quotes = [(rank, quote(report, sentence, rules)) for rank, sentence in statements]
    _, best = max(quotes, key=lambda ranked: ranked[1].causes - _RANK_COST * ranked[0])
    return RedFlag(kind, best.text, report.page_at(best.start))
