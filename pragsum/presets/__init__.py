"""Presets: what a summary is for, and how long it may be."""

from dataclasses import dataclass
from pathlib import Path

from pragsum.errors import UsageError


@dataclass(frozen=True)
class Preset:
    name: str
    # For a prompt: what the summary must do, and in what manner.
    purpose: str
    style: str
    # Its default method, and the others that a home compares with it.
    method: str
    compared_with: tuple[str, ...]

    @property
    def is_report(self) -> bool:
        return self.name == "report"


def load_preset(name: str, home: Path | None = None) -> Preset:
    if name != "report":
        raise UsageError(f"There is no preset {name!r}. Choose from: report.")
    return Preset(
        name, "Give the year's results and outlook.", "plain", "ranked", ("prototype", "lead")
    )
