"""The timings of the features that need no home."""

from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

from benchmarks import peers
from benchmarks.commands import measure, measure_python
from benchmarks.reading import needs_ocr
from benchmarks.timings import Timing

_CLI, _PYTHON = "command line", "Python"
# A shared machine's speed drifts, so pragsum and its peer take turns, and the best of each counts.
_ROUNDS = 3
_OF_MINILM, _OF_LUHN = 1 / 257, 1 / 28
_SECONDS = attrgetter("seconds")


def text_reports_once(folder: Path) -> Iterator[Timing]:
    """The two rows that have targets, in a third of the time."""
    reports = sorted(path for path in folder.glob("*.txt") if path.stat().st_size)
    name = f"summarize {len(reports)} text reports"
    ours = measure("summarize", "--json", *reports, best_of=2)
    yield Timing(name, _CLI, ours, "Luhn", peers.luhn_seconds(reports), _OF_LUHN)
    yield Timing(name, _CLI, ours, "MiniLM", peers.minilm_seconds(reports, 400), _OF_MINILM)


def text_reports(folder: Path, work: Path) -> Iterator[Timing]:
    reports = sorted(path for path in folder.glob("*.txt") if path.stat().st_size)
    name = f"summarize {len(reports)} text reports"
    rounds = [
        (
            measure("summarize", "--json", *reports),
            measure_python("list(pragsum.summarize_many(given))", *reports),
            peers.luhn_seconds(reports),
        )
        for _ in range(_ROUNDS)
    ]
    by_command, by_python, luhn = zip(*rounds, strict=True)
    ours = {_CLI: min(by_command, key=_SECONDS), _PYTHON: min(by_python, key=_SECONDS)}
    against = (
        ("MiniLM", peers.minilm_seconds(reports), _OF_MINILM),
        ("Luhn", min(luhn), _OF_LUHN),
        ("Luhn, with a quicker tokenizer", peers.luhn_seconds(reports, quick=True), None),
    )
    for interface, measured in ours.items():
        yield from (Timing(name, interface, measured, *peer) for peer in against)
    tenth = measure("summarize", "--json", *reports[::10])
    yield Timing(name, _CLI, ours[_CLI], "a tenth of them", tenth.seconds, 11)

    middling = sorted(reports, key=lambda path: path.stat().st_size)[len(reports) // 2 :][:10]
    (long := work / "long.txt").write_bytes(b"\n".join(path.read_bytes() for path in middling))
    one, ten = (
        measure_python("pragsum.summarize(*given)", path, best_of=3) for path in (middling[0], long)
    )
    yield Timing("summarize a text report", _PYTHON, one, "Luhn", peers.luhn_seconds(middling[:1]))
    yield Timing("one ten times as long", _PYTHON, ten, "that report", one.seconds, 11)


def pdf_reports(folder: Path) -> Iterator[Timing]:
    reports = [path for path in sorted(folder.glob("*.pdf")) if not needs_ocr(path)]
    bare = {path: peers.pdfium_seconds(path) for path in reports}
    warm = measure_python("list(map(pragsum.summarize, given))", *reports, best_of=2)
    yield Timing(
        f"summarize {len(reports)} PDFs in turn, warm",
        _PYTHON,
        warm,
        "pypdfium2",
        sum(bare.values()),
        3,
    )
    briefs = measure_python("list(map(pragsum.brief, given))", *reports, best_of=2)
    yield Timing("their briefs", _PYTHON, briefs, "their summaries", warm.seconds, 4 / 3)
    by_time = sorted(reports, key=bare.__getitem__)
    for size, path in (
        ("smallest", by_time[0]),
        ("median", by_time[len(reports) // 2]),
        ("largest", by_time[-1]),
    ):
        one = measure_python("pragsum.summarize(*given)", path, best_of=4)
        peer = min(bare[path], peers.pdfium_seconds(path))
        yield Timing(f"the {size} of them, warm", _PYTHON, one, "pypdfium2", peer, 3)
