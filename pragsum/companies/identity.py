"""What a report says of whose it is: little enough to store, and to compare with many others."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class ReportIdentity:
    name: str | None = None
    fiscal_year: int | None = None
    is_annual: bool = True
    language: str | None = None
    # By scheme, such as "lei".
    identifiers: dict[str, str] = field(default_factory=dict)
    currency: str | None = None
    # By figure: this year's amounts, and the comparatives.
    values: dict[str, float] = field(default_factory=dict)
    priors: dict[str, float] = field(default_factory=dict)
    is_amendment: bool = False
    characters: int = 0
    # An ISO date.
    period_end: str | None = None
