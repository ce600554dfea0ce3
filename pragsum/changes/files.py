"""Compares two files. Each is read in a worker of its own."""

from functools import partial
from pathlib import Path

from pragsum.briefs.making import load_models, make_brief
from pragsum.changes.finding import find_changes
from pragsum.changes.model import Comparison
from pragsum.changes.pairing import as_a_pair
from pragsum.changes.report import Report
from pragsum.documents.reading import read_document
from pragsum.errors import PragsumError
from pragsum.figures import read_statements
from pragsum.profile import Profile
from pragsum.runtime.workers import map_isolated


def compare_files(old: Path, new: Path, home: Path | None = None) -> Comparison:
    load_models()
    reports = []
    for path, outcome in map_isolated(partial(_read, home=home), [old, new]):
        if isinstance(outcome, PragsumError):
            raise type(outcome)(f"{path}: {outcome}")
        reports.append(outcome)
    return find_changes(*as_a_pair(reports[0], reports[1], str(old), str(new)))


def _read(path: Path, home: Path | None) -> Report:
    document = read_document(path, home=home)
    return Report.of(document, read_statements(document), make_brief(document, Profile()))
