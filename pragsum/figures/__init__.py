"""A report's three statements and its statutory figures."""

from pragsum.documents.caching import cache_latest
from pragsum.documents.model import Document
from pragsum.figures.accounts import Accounts
from pragsum.figures.definitions import FIGURES
from pragsum.figures.model import Statements
from pragsum.figures.presenting import present
from pragsum.red_flags import red_flags
from pragsum.summary import Figure

__all__ = ["FIGURES", "FIGURE_NAMES", "Statements", "key_figures", "read_statements", "red_flags"]

# The figures of a summary. They need only the income statement.
FIGURE_NAMES = ("revenue", "net_profit", "eps", "dividend_per_share")

_accounts = cache_latest(Accounts)


@cache_latest
def key_figures(document: Document) -> dict[str, Figure | None]:
    """Each of `FIGURE_NAMES`, or None where the report doesn't give it beyond doubt."""
    accounts = _accounts(document)
    return {name: accounts.figure(name).figure for name in FIGURE_NAMES}


@cache_latest
def read_statements(document: Document) -> Statements:
    """The three statements line by line, and each of `FIGURES` or why it is missing."""
    return present(_accounts(document))
