"""A feature's time beside its peer's, and the table of those."""

from collections.abc import Iterable
from dataclasses import dataclass

from benchmarks.commands import Measured
from pragsum.rendering.terminal import table


@dataclass(frozen=True)
class Timing:
    feature: str
    interface: str
    measured: Measured
    peer: str
    peer_seconds: float
    # The most that it may take, as a multiple of the peer's time.
    target: float | None = None

    def row(self) -> tuple[object, ...]:
        seconds = self.measured.seconds
        share = seconds / self.peer_seconds
        target = (
            ""
            if self.target is None
            else f"{_as_ratio(self.target)}, {'met' if share <= self.target else 'MISSED'}"
        )
        memory = round(self.measured.peak_mb())
        return (
            self.feature,
            self.interface,
            round(seconds, 2),
            memory,
            self.peer,
            _as_ratio(share),
            target,
        )


def to_table(timings: Iterable[Timing]) -> str:
    header = ("feature", "interface", "seconds", "peak MB", "peer", "of its time", "target")
    return table(header, [timing.row() for timing in timings])


def _as_ratio(share: float) -> str:
    return f"1/{1 / share:,.0f}" if share < 0.1 else f"{share:.2g}"
