"""A fact about the company, and where the report gives it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Detail:
    value: str | int
    page: int | None
    # The sentence or the rows that it was read from.
    text: str
