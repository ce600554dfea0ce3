"""Labelled chunks for training, kept on disk so that memory does not grow with the corpus."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import IO

import numpy as np
from numpy.typing import NDArray

# Several reports a batch, each with chunks of both labels: the label is then the only thing that
# tells its chunks apart, not the company or its trade.
RELEVANT_A_REPORT = 2
OTHERS_A_REPORT = 6
# A sample of a long report's other chunks serves as well as all of them.
_OTHERS_KEPT = 160
# One report that repeats a quoted page a thousand times must not outweigh the rest.
_RELEVANT_KEPT = 128
_SAMPLED_REPORTS = 600
# References lead with what matters most, and a long review would outweigh the highlights. So the
# chance of a report's nth relevant chunk falls as (n + _EARLY_SPAN) ** -_EARLY_POWER.
_EARLY_SPAN = 8
_EARLY_POWER = 3


@dataclass(frozen=True, slots=True)
class LabelledChunks:
    """One report's chunks."""

    texts: Sequence[str]
    relevant: Sequence[bool]


@dataclass(frozen=True, slots=True)
class StoredReport:
    """Where in the file each chunk starts; the relevant ones come first."""

    offsets: NDArray[np.int64]
    relevant: int

    @property
    def others(self) -> int:
        return len(self.offsets) - 1 - self.relevant


@dataclass(frozen=True, slots=True)
class Batch:
    chunks: list[bytes]
    relevant: NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class ExampleStore:
    file: IO[bytes]
    encode: Callable[[Sequence[str]], list[bytes]]

    def add(
        self, reports: Iterable[LabelledChunks], random: np.random.Generator
    ) -> list[StoredReport]:
        """Leaves out a report with no relevant chunk: its summary is in it, but was not found."""
        stored = []
        for report in reports:
            labels = np.array(report.relevant, bool)
            if len(relevant := np.flatnonzero(labels)[:_RELEVANT_KEPT]):
                others = random.permutation(np.flatnonzero(~labels))[:_OTHERS_KEPT]
                chunks = self.encode([report.texts[row] for row in (*relevant, *others)])
                offsets = np.cumsum([self.file.tell(), *map(len, chunks)])
                self.file.writelines(chunks)
                stored.append(StoredReport(offsets, len(relevant)))
        self.file.flush()
        return stored

    def draw(self, reports: Iterable[StoredReport], random: np.random.Generator) -> Batch:
        picks = []
        for report in reports:
            # The smallest exponential draws give a weighted sample without replacement.
            waits = random.exponential((np.arange(report.relevant) + _EARLY_SPAN) ** _EARLY_POWER)
            others = report.relevant + random.permutation(report.others)[:OTHERS_A_REPORT]
            picks += [(report, row) for row in (*waits.argsort()[:RELEVANT_A_REPORT], *others)]
        return self._read(picks)

    def sample(self, reports: Sequence[StoredReport], random: np.random.Generator) -> Batch:
        """Some reports' relevant chunks, and as many others."""
        chosen = [reports[number] for number in random.permutation(len(reports))[:_SAMPLED_REPORTS]]
        return self._read(
            [(r, row) for r in chosen for row in range(r.relevant + min(r.relevant, r.others))]
        )

    def _read(self, picks: Sequence[tuple[StoredReport, int]]) -> Batch:
        extents = (report.offsets[row : row + 2].tolist() for report, row in picks)
        chunks = [os.pread(self.file.fileno(), end - start, start) for start, end in extents]
        return Batch(chunks, np.array([row < report.relevant for report, row in picks]))
