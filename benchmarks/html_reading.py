"""Reading HTML against a bare lxml parse, at its own size and at ten times that.

python -m benchmarks.html_reading FILE...
"""

import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time

import lxml.html

from pragsum.documents import html


def _least_seconds(data: bytes, rounds: int) -> tuple[float, float]:
    """The peer's and ours, taken in turns so that both meet the same machine."""
    readers: tuple[Callable[[bytes], object], ...] = (lxml.html.fromstring, html.read)
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(rounds):
        for read, taken in zip(readers, times, strict=True):
            start = process_time()
            read(data)
            taken.append(process_time() - start)
    return min(times[0]), min(times[1])


def _tenfold(data: bytes) -> bytes:
    lower = data.lower()
    start, stop = lower.index(b">", lower.index(b"<body")) + 1, lower.rindex(b"</body")
    return data[:start] + data[start:stop] * 10 + data[stop:]


def main() -> None:
    print(f"{'file':30}{'MB':>6}{'lxml ms':>9}{'ours ms':>9}{'ratio':>7}{'ratio at 10x':>14}")
    for path in map(Path, sys.argv[1:]):
        data = path.read_bytes()
        peer, ours = _least_seconds(data, rounds=9)
        large_peer, large_ours = _least_seconds(_tenfold(data), rounds=1)
        print(
            f"{path.name:30}{len(data) / 1e6:6.1f}{peer * 1000:9.1f}{ours * 1000:9.1f}"
            f"{ours / peer:7.1f}{large_ours / large_peer:14.1f}"
        )


if __name__ == "__main__":
    main()
