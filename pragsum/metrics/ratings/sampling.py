"""Which of a home's summaries go on a sheet."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pragsum.errors import UsageError
from pragsum.metrics.ratings.sheet import MOST_CHARACTERS, shuffled_place


class Candidate(NamedTuple):
    summary_id: int
    report_id: str
    preset: str
    method: str
    characters: int


def sample(
    rows: Sequence[Candidate],
    *,
    reports: int | None = None,
    presets: Collection[str] = (),
    methods: Collection[str] = (),
) -> tuple[list[Candidate], set[str]]:
    """The chosen summaries, and the reports that have one too long for a spreadsheet's cell."""
    if not rows:
        raise UsageError("The home has no summaries yet. `pragsum run` makes them.")
    if reports is not None and reports < 1:
        raise UsageError(f"--reports should be at least 1, not {reports}.")
    rows = _with_any(_with_any(rows, "preset", presets), "method", methods)
    too_long = {row.report_id for row in rows if row.characters > MOST_CHARACTERS}
    chosen = set(sorted({row.report_id for row in rows} - too_long, key=shuffled_place)[:reports])
    return [row for row in rows if row.report_id in chosen], too_long


def _with_any(rows: Sequence[Candidate], key: str, wanted: Collection[str]) -> list[Candidate]:
    present = {getattr(row, key) for row in rows}
    if absent := set(wanted) - present:
        choices = ", ".join(sorted(present))
        raise UsageError(f"No summary has the {key} {min(absent)!r}. Choose from: {choices}.")
    return [row for row in rows if not wanted or getattr(row, key) in wanted]
