"""Metadata for people who browse the UI."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from assets.step import Step
from resources.home.previews import save_preview
from resources.store import reports

_MOST_ROWS = 25
_MOST_FILES = 200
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
    step: Step,
    name: str,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    total: int | None = None,
) -> Link:
    """For a table that names or quotes reports. Give the `total` where `rows` are only some."""
    return linked_text(step, name, _markdown_table(header, rows, total))


def linked_reasons(step: Step, name: str, reasons: Collection[tuple[str, str]]) -> Link:
    """The files that this materialization was for. No later one replaces the list."""
    listed = sorted((subject, why) for why, subject in reasons if subject)
    paths = reports.paths(step.database, [subject for subject, _ in listed[:_MOST_FILES]])
    rows = [(paths.get(subject, subject), why) for subject, why in listed]
    text = _markdown_table(("file", "why"), rows, most=_MOST_FILES)
    return linked_text(step, f"{name}-{step.run_id[:8]}", text)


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


def _markdown_table(
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    total: int | None = None,
    most: int = _MOST_ROWS,
) -> str:
    from pragsum.rendering import markdown

    given = list(rows)
    if not (shown := [[_cell(value) for value in row] for row in given[:most]]):
        return "None."
    more = (total or len(given)) - len(shown)
    return markdown.table([header, *shown]) + f"\n\nAnd {more:,} more." * (more > 0)


def _cell(value: object) -> object:
    if isinstance(value, str) and len(value) > _MOST_CHARACTERS:
        return value[:_MOST_CHARACTERS] + "…"
    return round(value, 4) if isinstance(value, float) else value
