"""A home: the one folder with a user's settings, results and private state."""

import os
from dataclasses import dataclass
from pathlib import Path

DEFAULT_HOME = "pragsum-home"


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def find(cls, given: str | Path | None = None) -> "Home":
        named = given or os.environ.get("PRAGSUM_HOME") or DEFAULT_HOME
        return cls(Path(named).expanduser().resolve())

    @property
    def summaries(self) -> Path:
        return self.root / "summaries"

    @property
    def metrics(self) -> Path:
        return self.root / "metrics.duckdb"

    @property
    def state(self) -> Path:
        return self.root / ".state"

    def summary_file(self, report_id: str) -> Path:
        return self.summaries / f"{report_id}.md"

    def resolve(self, path: str) -> Path:
        """A path from the settings, where a relative one starts at the home."""
        return (self.root / Path(path).expanduser()).resolve()
