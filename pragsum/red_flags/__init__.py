"""A report's own warnings."""

from pragsum.documents.model import Document
from pragsum.documents.search import searchable
from pragsum.languages import language_data
from pragsum.red_flags.statements import find_flag
from pragsum.summary import RedFlag, WarningKind
from pragsum.text.patterns import Terms

CHECKS: tuple[WarningKind, ...] = ("going_concern", "modified_opinion")


def red_flags(document: Document) -> tuple[RedFlag, ...]:
    words = language_data(document.language, "warnings")
    flags = (find_flag(searchable(document), kind, Terms(words[kind])) for kind in CHECKS)
    return tuple(flag for flag in flags if flag)
