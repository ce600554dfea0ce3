"""A home: the one folder with a user's settings, results and private state."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from pragsum.runtime.paths import expand_user

DEFAULT_HOME = "pragsum-home"
OVERRIDES_FILE = "reports.csv"
# File systems allow 255 bytes.
_LONGEST_NAME = 250
# With what DuckDB writes beside one that an analyst holds open.
_WAREHOUSE_FILE = re.compile(r"metrics_\d{8}_\d{6}_[0-9a-f]{4}\.duckdb(\.wal|\.tmp)?")


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def find(cls, given: str | Path | None = None) -> "Home":
        named = given or os.environ.get("PRAGSUM_HOME") or DEFAULT_HOME
        return cls(expand_user(named).resolve())

    @property
    def summaries(self) -> Path:
        return self.root / "summaries"

    @property
    def briefs(self) -> Path:
        return self.root / "briefs"

    @property
    def metrics(self) -> Path:
        return self.root / "metrics.duckdb"

    @property
    def warehouse(self) -> Path:
        """The folder of the file that `metrics` links to."""
        return self.root / "warehouse"

    def warehouse_files(self) -> list[Path]:
        """Those that pragsum published."""
        return list(filter(self.is_warehouse_file, self.warehouse.glob("metrics_*")))

    @staticmethod
    def is_warehouse_file(path: Path) -> bool:
        return bool(_WAREHOUSE_FILE.fullmatch(path.name))

    @property
    def state(self) -> Path:
        return self.root / ".state"

    def summary_file(self, report_id: str) -> Path:
        return _markdown_file(self.summaries, report_id)

    def brief_file(self, report_id: str) -> Path:
        return _markdown_file(self.briefs, report_id)

    def resolve(self, path: str) -> Path:
        """A path from the settings, where a relative one starts at the home."""
        return (self.root / expand_user(path)).resolve()


def _markdown_file(folder: Path, report_id: str) -> Path:
    *folders, name = map(_as_file_name, report_id.split("/"))
    return folder.joinpath(*folders, f"{name}.md")


def _as_file_name(name: str) -> str:
    # A document's key comes from inside its file, and may be any text, such as "../..".
    if name in ("", ".", ".."):
        return f"%{name}"
    if len(encoded := name.encode()) <= _LONGEST_NAME:
        return name
    return f"{encoded[: _LONGEST_NAME - 9].decode(errors='ignore')}~{crc32(encoded):08x}"
