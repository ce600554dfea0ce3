"""A comparison of two reports, as the command line, the Python API and the pipeline all give it."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

ChangeKind = Literal[
    "new_warning", "cleared_warning", "auditor", "restated", "figure", "new_risk", "dropped_risk",
    "outlook",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Change:
    kind: ChangeKind
    # In our own words. Empty where the quotation says it all.
    statement: str = ""
    # The report's own words.
    quotation: str = ""
    # The figure's name, or the warning's kind.
    subject: str | None = None
    # None where the report has no pages, or has nothing on this.
    old_page: int | None = None
    new_page: int | None = None
    # A figure's amounts, in whole units.
    old_value: float | None = None
    new_value: float | None = None
    currency: str | None = None
    # A comparative differs only as the shares were split or consolidated.
    is_split: bool = False
    # Where the later report gives its reason for a restated figure, which is then the quotation.
    reason_page: int | None = None

    @property
    def text(self) -> str:
        if self.statement and self.quotation:
            return f"{self.statement} “{self.quotation}”"
        return self.statement or self.quotation

    def to_dict(self) -> dict[str, Any]:
        """An object that `pragsum compare --json` prints."""
        pages = {"old_page": self.old_page, "new_page": self.new_page}
        return {"kind": self.kind, "text": self.text, **pages, **asdict(self)}


@dataclass(frozen=True, slots=True)
class Comparison:
    """Iterating over it gives the changes."""

    company: str | None
    old_year: int | None
    new_year: int | None
    # Kind by kind, and in each the most telling first.
    changes: tuple[Change, ...]
    # What could not be compared, and why.
    notes: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Change]:
        return iter(self.changes)

    def __len__(self) -> int:
        return len(self.changes)

    def __getitem__(self, index: int) -> Change:
        return self.changes[index]
