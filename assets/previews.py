"""Metadata for people who browse the UI."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import dagster as dg

from assets.stage import Stage
from pragsum.rendering import markdown
from resources.home.previews import save_preview

_MOST_ROWS = 25
_MOST_CHARACTERS = 300
_BARS = "▁▂▃▄▅▆▇█"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> dg.MarkdownMetadataValue:
    """Dagster stores it for good, so it may neither name nor quote a report."""
    return dg.MetadataValue.md(_markdown_table(header, rows))


def linked_table(
    stage: Stage, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> dg.UrlMetadataValue:
    """For a table that names or quotes reports."""
    return linked_text(stage, name, _markdown_table(header, rows))


def linked_text(stage: Stage, name: str, text: str) -> dg.UrlMetadataValue:
    return dg.MetadataValue.url(save_preview(stage.pipeline.home, f"{stage.asset}-{name}", text))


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


def _markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    shown = [[_cell(value) for value in row] for row in islice(rows, _MOST_ROWS)]
    return markdown.table([header, *shown]) if shown else "None."


def _cell(value: object) -> object:
    if isinstance(value, str) and len(value) > _MOST_CHARACTERS:
        return value[:_MOST_CHARACTERS] + "…"
    return round(value, 4) if isinstance(value, float) else value
