"""A summary, as the command line, the Python API and the pipeline all give it."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from pragsum.documents.model import BlockKind
from pragsum.text.words import count_words

WarningKind = Literal[
    "not_annual",
    "pages_unread",
    "going_concern",
    "modified_opinion",
    "material_weakness",
    "restatement",
    "covenant_breach",
    "no_narrative",
    "ocr",
]
# Why a figure is null.
Missing = Literal["none", "not_printed", "unreadable"]
MODEL_NOT_DOWNLOADED = "the entailment model could not be downloaded"


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of the report on one page, a heading, paragraph or list item a line."""

    text: str
    page: int | None = None
    section: str | None = None
    # What each line of `text` is.
    kinds: tuple[BlockKind, ...] = ()


def join_passages(passages: Iterable[Passage]) -> str:
    return "\n\n".join(passage.text for passage in passages)


@dataclass(frozen=True, slots=True)
class Claim:
    """A sentence that a model wrote, and how it stood the check against the report."""

    text: str
    # "rewritten" passed when asked for again; "failed" stays in a baseline's text all the same.
    # "unconfirmed" and "unchecked" stay too, and their `fault` says what the check left open.
    outcome: Literal["passed", "rewritten", "dropped", "failed", "unconfirmed", "unchecked"]
    fault: str | None = None
    # The passage that supports it, and its page.
    page: int | None = None
    support: str | None = None


@dataclass(frozen=True, slots=True)
class Draft:
    """What a method gives. An extractive one has passages alone."""

    passages: tuple[Passage, ...]
    claims: tuple[Claim, ...] = ()
    # As the method found them, where the reader found none.
    company: str | None = None
    fiscal_year: int | None = None

    @property
    def is_provisional(self) -> bool:
        """Whether it should be checked again once the model can be downloaded."""
        return any(MODEL_NOT_DOWNLOADED in (claim.fault or "") for claim in self.claims)


@dataclass(frozen=True, slots=True)
class Term:
    """Jargon that a summary uses."""

    term: str
    definition: str
    source: str


@dataclass(frozen=True, slots=True)
class Detail:
    """A fact about the company, and where the report gives it."""

    value: str | int
    page: int | None
    # The sentence or the rows that it was read from.
    text: str


@dataclass(frozen=True, slots=True)
class Figure:
    """A statutory figure in whole currency units: 39.1p is 0.391."""

    value: float
    prior: float | None
    currency: str
    page: int | None
    label: str


@dataclass(frozen=True, slots=True)
class RedFlag:
    """One of a summary's `warnings`. Those about the summary itself quote no text."""

    kind: WarningKind
    text: str | None = None
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    method: str
    language: str | None
    company: str | None
    fiscal_year: int | None
    passages: tuple[Passage, ...]
    figures: dict[str, Figure | None] = field(default_factory=dict)
    warnings: tuple[RedFlag, ...] = ()
    preset: str = "report"
    claims: tuple[Claim, ...] = ()
    # None unless they were asked for.
    terms: tuple[Term, ...] | None = None
    # An ISO date.
    period_end: str | None = None

    @property
    def text(self) -> str:
        return join_passages(self.passages)

    @property
    def words(self) -> int:
        return count_words(self.text)

    @property
    def note(self) -> str | None:
        """What the check against the report found."""
        outcomes: list[str] = [claim.outcome for claim in self.claims]
        notes = []
        for outcome, fate in (("dropped", "dropped"), ("failed", "left in")):
            if count := outcomes.count(outcome):
                noun, verb = ("sentence", "was") if count == 1 else ("sentences", "were")
                notes.append(
                    f"{count} {noun} failed the check against the source, and {verb} {fate}"
                )
        for outcome in ("unchecked", "unconfirmed"):
            if count := outcomes.count(outcome):
                noun = "sentence is" if count == 1 else "sentences are"
                notes.append(
                    f"{count} {noun} {outcome}: {self.claims[outcomes.index(outcome)].fault}"
                )
        return "; ".join(notes) or None

    def to_dict(self) -> dict[str, Any]:
        """The object that `pragsum summarize --json` prints."""
        checked = {"note": self.note, "claims": list(map(asdict, self.claims))}
        return {
            "method": self.method,
            "preset": self.preset,
            "language": self.language,
            "company": self.company,
            "fiscal_year": self.fiscal_year,
            "period_end": self.period_end,
            "words": self.words,
            "text": self.text,
            "passages": [
                {"text": passage.text, "page": passage.page, "section": passage.section}
                for passage in self.passages
            ],
            "figures": {
                name: asdict(figure) if figure else None for name, figure in self.figures.items()
            },
            "warnings": [asdict(warning) for warning in self.warnings],
            **(checked if self.claims else {}),
            **({} if self.terms is None else {"terms": list(map(asdict, self.terms))}),
        }
