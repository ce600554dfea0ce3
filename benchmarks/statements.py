"""The statement reader: four checks of what it reads, and its time beside its peers'.

python -m benchmarks.statements labels REPORTS        against REPORTS/expected.json
python -m benchmarks.statements sums FOLDER           statements found, and lines proved
python -m benchmarks.statements comparatives FOLDER   each prior against last year's report
python -m benchmarks.statements tags FOLDER           print alone against the tags
python -m benchmarks.statements time FOLDER [--edgartools PYTHON]
"""

import json
import re
import subprocess
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import isclose
from pathlib import Path

from benchmarks.commands import seconds_of
from benchmarks.peers import extract_text
from pragsum.documents.listing import list_folder
from pragsum.documents.model import Document
from pragsum.documents.reading import read_document
from pragsum.errors import PragsumError
from pragsum.figures import Statements, read_statements
from pragsum.rendering.terminal import table

Read = Iterable[tuple[Path, Document]]
_COMPANY_AND_YEAR = re.compile(r"(.+)_(\d{4})")
# edgartools' own statements need a filing's linkbases, so it is timed on what one file allows.
_EDGARTOOLS = """
import sys, time
from edgar.documents import parse_html
for path in sys.argv[1:]:
    html = open(path, encoding="utf-8").read()
    started = time.process_time()
    document = parse_html(html)
    document.tables, document.xbrl_facts
    print(time.process_time() - started)
"""


def _documents(paths: Iterable[Path]) -> Iterator[tuple[Path, Document]]:
    for path in paths:
        try:
            yield path, read_document(path)
        except PragsumError as error:
            print(f"{path.name}: {error}")


def labels(documents: Read) -> Counter[str]:
    counts: Counter[str] = Counter()
    for path, document in documents:
        wanted = json.loads(path.with_name("expected.json").read_text("utf-8")).get(path.name, {})
        figures = read_statements(document).figures
        for name, accepted in wanted.get("figures", {}).items():
            figure = figures[name]
            is_near = figure and any(isclose(figure.value, one, rel_tol=0.01) for one in accepted)
            is_right = figure and is_near and figure.currency == wanted["currency"]
            _count(counts, "right" if is_right else "wrong" if figure else "missing", path, name)
    return counts


def sums(documents: Read) -> Counter[str]:
    counts: Counter[str] = Counter()
    for _, document in documents:
        read = read_statements(document)
        counts["reports"] += 1
        counts.update(name for name, figure in read.figures.items() if figure)
        for statement in filter(None, read.statements.values()):
            money = [line for line in statement.lines if line.amounts and line.measure == "money"]
            counts[statement.kind] += 1
            counts[f"{statement.kind}, lines"] += len(money)
            counts[f"{statement.kind}, lines proved"] += sum(line.proved[0] for line in money)
    return counts


def comparatives(documents: Read) -> Counter[str]:
    """Files are named COMPANY_YEAR. A restatement or a share split differs, and rightly so."""
    counts: Counter[str] = Counter()
    reports: dict[tuple[str, int], Statements] = {}
    for path, document in documents:
        if not (match := _COMPANY_AND_YEAR.match(path.name)):
            continue
        company, year = match[1], int(match[2])
        reports[company, year] = read = read_statements(document)
        before = reports.get((company, year - 1))
        for name, old in before.figures.items() if before else ():
            if old and (new := read.figures[name]) and new.prior is not None:
                is_same = isclose(new.prior, old.value, rel_tol=0.005)
                _count(counts, "right" if is_same else "differs", path, name)
    return counts


def tags(documents: Read) -> Counter[str]:
    """Against every figure that the file gives with its tags; debt, for one, has no single tag."""
    counts: Counter[str] = Counter()
    for path, document in documents:
        printed = read_statements(replace(document, facts=())).figures
        for name, tagged in read_statements(document).figures.items():
            if tagged:
                figure = printed[name]
                is_same = figure and isclose(figure.value, tagged.value, rel_tol=0.001)
                _count(counts, "right" if is_same else "wrong" if figure else "missing", path, name)
    return counts


def _count(counts: Counter[str], outcome: str, path: Path, name: str) -> None:
    counts[outcome] += 1
    if outcome != "right":
        print(f"{path.name}: {name} {outcome}")


def _pdfplumber(path: Path, read: Statements) -> None:
    """It is told the statements' pages, and gives cells with no periods, units or checks."""
    import pdfplumber

    pages = {row.page for row in read.rows() if row.page}
    with pdfplumber.open(path) as pdf:
        for page in pages:
            pdf.pages[page - 1].extract_tables({"vertical_strategy": "text"})


def _times_of(path: Path) -> dict[str, float]:
    started = time.process_time()
    document = read_document(path)
    times = {"reading": time.process_time() - started}
    times["statements, with the outline"] = seconds_of(lambda: read_statements(document))
    if path.suffix == ".pdf":
        read = read_statements(document)
        times["bare pypdfium2"] = seconds_of(lambda: extract_text(path.read_bytes()))
        times["pdfplumber's tables, given the pages"] = seconds_of(lambda: _pdfplumber(path, read))
    return times


def times(paths: list[Path], edgartools: Path | None) -> str:
    """Processor seconds, after one file to warm up. OCR's own processes are not counted."""
    _times_of(paths[0])
    totals: dict[str, float] = {}
    for path in paths:
        for name, seconds in _times_of(path).items():
            totals[name] = totals.get(name, 0) + seconds
    if edgartools:
        command = [str(edgartools), "-c", _EDGARTOOLS, *map(str, [paths[0], *paths])]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        totals["edgartools' tables and facts"] = sum(map(float, printed.split()[1:]))
    rows = [(name, total / len(paths), total / totals["reading"]) for name, total in totals.items()]
    return table(("step", "seconds a file", "of reading"), rows)


CHECKS = {"labels": labels, "sums": sums, "comparatives": comparatives, "tags": tags}


def main() -> None:
    parser = ArgumentParser(usage=__doc__)
    parser.add_argument("check", choices=[*CHECKS, "time"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth file")
    parser.add_argument("--edgartools", type=Path, help="a Python that has edgartools installed")
    arguments = parser.parse_args()
    names = sorted(list_folder(arguments.folder).readable)[:: arguments.every]
    paths = [arguments.folder / name for name in names if not name.endswith(".json")]
    if arguments.check == "time":
        print(times(paths, arguments.edgartools))
    else:
        counts = CHECKS[arguments.check](_documents(paths))
        print(table(("what", "count"), sorted(counts.items())))


if __name__ == "__main__":
    main()
