"""Reading PDF, HTML and text against bare extraction or counting words, and at ten times the size.

python -m benchmarks.reading FOLDER_OR_FILE...
"""

import io
import re
import resource
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import mul
from pathlib import Path
from typing import TypeVar

import lxml.html
import pypdfium2 as pdfium

from benchmarks.commands import seconds_of
from benchmarks.peers import extract_text
from pragsum.documents import pdf
from pragsum.documents.pdf.opening import open_pdf
from pragsum.documents.pdf.scans import find_unread
from pragsum.documents.pdf.text_layer import read_text_layers
from pragsum.documents.reading import parse_content
from pragsum.errors import PragsumError
from pragsum.runtime.workers import map_isolated

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[bytes], object]

_ROUNDS = 3
_SCALE = 10
_BODY = re.compile(rb"<body[^>]*>(.*)</body>", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True)
class _Format:
    suffixes: tuple[str, ...]
    peer_name: str
    peer: Work
    read: Work
    repeat: Callable[[bytes, int], bytes]


def _apart(work: Callable[[Item], Result], item: Item) -> Result:
    """Does the work in a process of its own, which leaves this one's memory as it is."""
    [(_, outcome)] = map_isolated(work, [item])
    if isinstance(outcome, PragsumError):
        raise outcome
    return outcome


def _count_words(data: bytes) -> Counter[str]:
    return Counter(data.decode(errors="replace").split())


def repeat_pdf(data: bytes, times: int) -> bytes:
    with open_pdf(data) as document:
        longer, saved = pdfium.PdfDocument.new(), io.BytesIO()
        for _ in range(times):
            longer.import_pages(document)
        longer.save(saved)
    return saved.getvalue()


def _repeat_html(data: bytes, times: int) -> bytes:
    body = _BODY.search(data)
    return data[: body.start(1)] + body[1] * times + data[body.end(1) :] if body else data * times


def needs_ocr(path: Path) -> bool:
    if path.suffix.lower() != ".pdf":
        return False
    with open_pdf(path.read_bytes()) as document:
        return bool(find_unread(document, read_text_layers(document)))


def _seconds(work: Work, data: bytes) -> float:
    return seconds_of(partial(work, data))


def _cost(work: Work, data: bytes) -> tuple[float, float]:
    """Seconds, and the growth of peak memory in MB."""

    def measure(_: None) -> tuple[float, float]:
        before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        seconds = _seconds(work, data)
        grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
        return seconds, grown / (2**20 if sys.platform == "darwin" else 2**10)

    return _apart(measure, None)


def _report_scaling(kind: _Format, path: Path) -> None:
    for times in (1, _SCALE):
        data = _apart(lambda count: kind.repeat(path.read_bytes(), count), times)
        seconds, megabytes = _cost(kind.read, data)
        print(f"{path.name[:30]:30} x{times:<3} {seconds:7.2f} s {megabytes:6.0f} MB")


def _report_speed(kind: _Format, paths: list[Path]) -> None:
    print(f"\n{'file':40} {kind.peer_name:>10} {'pragsum':>8} {'ratio':>6}")
    rows = []
    for path in paths:
        data = path.read_bytes()
        rounds = [(_seconds(kind.peer, data), _seconds(kind.read, data)) for _ in range(_ROUNDS)]
        rows.append((path.name, min(peer for peer, _ in rounds), min(ours for _, ours in rounds)))
    rows.append(("all", sum(row[1] for row in rows), sum(row[2] for row in rows)))
    for name, peer, ours in rows:
        print(f"{name[:40]:40} {peer:10.3f} {ours:8.3f} {ours / peer:6.1f}")


def main(paths: list[Path]) -> None:
    files = [
        file for path in paths for file in (sorted(path.iterdir()) if path.is_dir() else [path])
    ]
    formats = (
        _Format((".pdf",), "pypdfium2", extract_text, pdf.read, repeat_pdf),
        _Format(
            (".html", ".htm", ".xhtml"),
            "lxml",
            lxml.html.fromstring,
            partial(parse_content, suffix=".html"),
            _repeat_html,
        ),
        _Format((".txt",), "word count", _count_words, partial(parse_content, suffix=".txt"), mul),
    )
    chosen = []
    for kind in formats:
        found = [file for file in files if file.suffix.lower() in kind.suffixes]
        if found := [file for file in found if not _apart(needs_ocr, file)]:
            chosen.append((kind, found))
    # Memory comes first, while this process has none that was freed and could be used again.
    for kind, found in chosen:
        _report_scaling(kind, sorted(found, key=lambda file: file.stat().st_size)[len(found) // 2])
    for kind, found in chosen:
        _report_speed(kind, found)


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
