"""Metadata for people who browse the UI."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from assets.step import Step
from resources.home.previews import save_preview

_MOST_ROWS = 25
_MOST_CHARACTERS = 300
_BARS = "▁▂▃▄▅▆▇█"


class Markdown(str):
    """Text that the UI renders."""


class Link(str):
    """A URL that the UI links to."""


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Markdown:
    """Dagster keeps it permanently, so it may neither name nor quote a report."""
    return Markdown(_markdown_table(header, rows))


def linked_table(
    step: Step, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> Link:
    """For a table that names or quotes reports."""
    return linked_text(step, name, _markdown_table(header, rows))


def linked_text(step: Step, name: str, text: str) -> Link:
    return Link(save_preview(step.pipeline.home, f"{step.asset}-{name}", text))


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
    from pragsum.rendering import markdown

    shown = [[_cell(value) for value in row] for row in islice(rows, _MOST_ROWS)]
    return markdown.table([header, *shown]) if shown else "None."


def _cell(value: object) -> object:
    if isinstance(value, str) and len(value) > _MOST_CHARACTERS:
        return value[:_MOST_CHARACTERS] + "…"
    return round(value, 4) if isinstance(value, float) else value
