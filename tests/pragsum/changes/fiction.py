"""Comparisons of fictional reports, made as `compare` makes them but in this process."""

from functools import cache

from pragsum.briefs import make_brief
from pragsum.changes.finding import find_changes
from pragsum.changes.pairing import as_a_pair
from pragsum.changes.report import Report
from pragsum.documents.reading import parse_document
from pragsum.figures import read_statements
from pragsum.profile import Profile


@cache
def read(text):
    document = parse_document(text.encode(), ".txt")
    return Report.of(document, read_statements(document), make_brief(document, Profile()))


def compared(old, new):
    return find_changes(*as_a_pair(read(old), read(new), "old.txt", "new.txt"))


def changes(old, new, *kinds):
    return [change for change in compared(old, new) if change.kind in kinds]
