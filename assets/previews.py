"""Metadata for people who browse the UI."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import dagster as dg

from pragsum.rendering import markdown

_MOST_ROWS = 25
_MOST_CHARACTERS = 300
_BARS = "▁▂▃▄▅▆▇█"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> dg.MarkdownMetadataValue:
    shown = [[_cell(value) for value in row] for row in islice(rows, _MOST_ROWS)]
    return dg.MetadataValue.md(markdown.table([header, *shown]) if shown else "None.")


def training_curve(training: dict[str, Any]) -> dict[str, object]:
    """From a model's card."""
    curve = training["curve"]
    losses = [point["validation_loss"] for point in curve]
    low, spread = min(losses), max(losses) - min(losses) or 1.0
    return {
        "best_step": training["best_step"],
        "best_validation_loss": low,
        "validation_loss": "".join(_BARS[round((loss - low) / spread * 7)] for loss in losses),
        "training_curve": table(
            ("step", "training loss", "validation loss"),
            ((point["step"], point["train_loss"], point["validation_loss"]) for point in curve),
        ),
    }


def _cell(value: object) -> object:
    if isinstance(value, str) and len(value) > _MOST_CHARACTERS:
        return value[:_MOST_CHARACTERS] + "…"
    return round(value, 4) if isinstance(value, float) else value
