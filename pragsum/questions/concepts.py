"""What analysts ask about, whatever the language: figures, ratios, details and topics."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from pragsum.figures.model import StatementKind
from pragsum.outline import Part

# A question with this concept asks for an explanation, which no statement gives.
REASONS = "reasons"
# What is expected for a year stands in the report of the year before.
OUTLOOK = "outlook"


@dataclass(frozen=True)
class Concept:
    statement: StatementKind | None = None
    figure: str | None = None
    detail: str | None = None
    made_of: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    gives_way_to: StatementKind | None = None
    is_broad: bool = False

    @property
    def has_value(self) -> bool:
        """Whether the statements or the details give it, or what it is made of."""
        return bool(self.statement or self.figure or self.detail or self.made_of)


_GLOSSARY_TERM = Concept(is_broad=True)


@cache
def concepts() -> dict[str, Concept]:
    text = Path(__file__).with_name("concepts.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Concept])


def concept_of(key: str) -> Concept:
    """A term that only the glossary or the synonyms know has its names, and nothing more."""
    return concepts().get(key, _GLOSSARY_TERM)


def with_components(key: str) -> Iterator[str]:
    yield key
    yield from concept_of(key).made_of
