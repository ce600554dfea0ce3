"""What a family of metrics is given, and what it gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from pragsum.metrics.words import looks_english, tokenize
from pragsum.profile import Profile
from pragsum.text.language_detection import detect_language
from pragsum.text.line_wrapping import split_unwrapped


@dataclass(frozen=True, slots=True)
class Score:
    """A value, or the reason why there is none."""

    value: float | None
    reason: str | None = None
    # How a value came about, where that varies: the model, windows, sampling.
    note: str | None = None


@dataclass(frozen=True)
class Text:
    """A summary or a source, analyzed once for all metrics."""

    text: str
    # Used where a text is too short for its language to be detected.
    likely_language: str | None = None

    @cached_property
    def words(self) -> list[str]:
        return tokenize(self.text)

    @cached_property
    def language(self) -> str | None:
        found = detect_language(self.text) or self.likely_language
        return found or ("en" if looks_english(self.words) else None)

    @cached_property
    def sentences(self) -> list[str]:
        return split_unwrapped(self.text, self.language)


@dataclass(frozen=True)
class Context:
    """What the summaries of one document are measured against."""

    references: Sequence[str]
    source: Text
    profile: Profile
    # The metrics that are asked for. A family may leave out any other.
    wanted: Sequence[str]
    by_line: bool = False


# What a family's `prepare(context)` gives: a value for each of its metrics, in their order.
Measure = Callable[[Text], Sequence[float | Score]]


def why_not_english(summary: Text, what: str) -> str | None:
    if summary.language == "en":
        return None
    found = f"is in {summary.language!r}" if summary.language else "is in no language that is known"
    return f"{what} is for English, and the summary {found}"
