"""Groups a folder's reports into companies, and compares each with the one before it.

python -m benchmarks.changes FOLDER [--show KIND...]

It counts the changes, checks that no report differs from its own words as plain text, and sets a
comparison's processor time beside that of its two briefs. Reading the files is timed apart.
"""

import textwrap
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from pragsum.briefs.making import load_models, make_brief
from pragsum.changes.finding import find_changes
from pragsum.changes.pairing import as_a_pair
from pragsum.changes.report import Report
from pragsum.companies.grouping import Member, group_reports
from pragsum.companies.identifying import identity_of
from pragsum.companies.identity import ReportIdentity
from pragsum.companies.years import counted_reports
from pragsum.documents.listing import list_folder
from pragsum.documents.model import Document
from pragsum.documents.reading import parse_document, read_document
from pragsum.figures import read_statements
from pragsum.profile import Profile

Seconds = dict[str, float]


@contextmanager
def _timed(seconds: Seconds, step: str) -> Iterator[None]:
    started = time.process_time()
    yield
    seconds[step] += time.process_time() - started


def _prepare(document: Document, seconds: Seconds) -> Report:
    with _timed(seconds, "briefs"):
        brief = make_brief(document, Profile())
    with _timed(seconds, "comparing"):
        return Report.of(document, read_statements(document), brief)


def _as_plain_text(document: Document) -> Document:
    paragraphs = (
        block.text.replace("\t", "    ") if block.kind == "table_row" else textwrap.fill(block.text)
        for block in document.blocks
    )
    return parse_document("\n\n".join(paragraphs).encode(), ".txt")


def _companies(identities: dict[str, ReportIdentity]) -> dict[str | None, list[str]]:
    """Each one's counted reports, the earliest first."""
    placed = group_reports({name: Member(identity) for name, identity in identities.items()})
    by_company: dict[str | None, dict[str, ReportIdentity]] = defaultdict(dict)
    for name, company_id in placed.items():
        by_company[company_id][name] = identities[name]
    return {company: counted_reports(own) for company, own in by_company.items() if company}


def measure(paths: Iterable[Path], shown: list[str]) -> None:
    load_models()
    reports, identities, seconds, counts = {}, {}, {}, Counter[str]()
    for path in paths:
        own = seconds[path.name] = defaultdict[str, float](float)
        with _timed(own, "reading"):
            document = read_document(path)
        report = reports[path.name] = _prepare(document, own)
        identities[path.name] = identity_of(document, report.statements.figures)
        copy = _prepare(_as_plain_text(document), defaultdict(float))
        for change in find_changes(*as_a_pair(report, copy, path.name, "its text")):
            counts["changes from a report's own text"] += 1
            print(f"{path.name} against its own text: {change.kind}: {change.text}")
    companies, total = _companies(identities), defaultdict[str, float](float)
    for old, new in (pair for names in companies.values() for pair in pairwise(names)):
        with _timed(total, "comparing"):
            found = find_changes(*as_a_pair(reports[old], reports[new], old, new))
        for step in seconds[new]:
            total[step] += seconds[old][step] + seconds[new][step]
        counts.update(["pairs", *(change.kind for change in found)])
        for change in (change for change in found if change.kind in shown):
            print(f"{old} to {new}: {change.kind}: {change.text}")
    print(f"{len(reports)} reports of {len(companies)} companies:", dict(counts))
    print("Processor seconds, over all pairs:", {step: round(s, 2) for step, s in total.items()})
    if briefs := total["briefs"]:
        print(
            f"Comparing adds {total['comparing'] / (briefs + total['reading']):.0%} to the two "
            f"briefs, or {total['comparing'] / briefs:.0%} with the reading left out."
        )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", nargs="*", default=[], metavar="KIND", help="print these changes")
    arguments = parser.parse_args()
    names = sorted(list_folder(arguments.folder).readable)
    measure((arguments.folder / name for name in names), arguments.show)
