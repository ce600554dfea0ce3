"""`summarize` beside its peers: `python -m benchmarks.summarize FOLDER_OF_TEXT_REPORTS A.pdf`."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.commands import measure
from benchmarks.peers import import_seconds, luhn_seconds, minilm_seconds
from pragsum import summarize, summarize_many
from pragsum.documents.reading import read_document
from pragsum.figures import key_figures, red_flags
from pragsum.profile import Profile
from pragsum.rendering.terminal import table
from pragsum.summarizers import DEFAULT_METHOD, DEFAULT_WORDS, METHODS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("pdf", type=Path, help="one of about 120 pages")
    arguments = parser.parse_args()
    reports = sorted(path for path in arguments.folder.glob("*.txt") if path.stat().st_size)

    ours = {
        f"command line, {method}": measure(
            "summarize", "--json", "--method", method, *reports
        ).seconds
        for method in METHODS
    }
    ours[f"Python, {DEFAULT_METHOD}"] = _seconds(lambda: list(summarize_many(reports)))
    cold = min(measure("summarize", arguments.pdf).seconds for _ in range(3))
    memory = measure("summarize", arguments.pdf, sample_every=0.02).peak_mb()
    warm = min(_seconds(lambda: summarize(arguments.pdf)) for _ in range(3))
    share = _share_of_findings(reports[:50])

    torch, minilm, luhn = import_seconds("torch"), minilm_seconds(reports), luhn_seconds(reports)
    rows = [(name, seconds, minilm / seconds, luhn / seconds) for name, seconds in ours.items()]
    print(table((f"{len(reports)} reports", "seconds", "times MiniLM", "times Luhn"), rows))
    print(f"\nThe PDF, cold: {cold:.2f} s, {cold / torch:.2f} of `import torch`, {memory:.0f} MB")
    print(f"The PDF, warm: {warm:.2f} s")
    print(f"Key figures and warnings add {share:.0%} to the time of a summary")


def _share_of_findings(reports: list[Path]) -> float:
    summary = findings = 0.0
    for path in reports:
        started = time.perf_counter()
        document = read_document(path)
        METHODS[DEFAULT_METHOD](document, Profile(), DEFAULT_WORDS)
        summarized = time.perf_counter()
        key_figures(document), red_flags(document)
        summary += summarized - started
        findings += time.perf_counter() - summarized
    return findings / summary


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


if __name__ == "__main__":
    main()
