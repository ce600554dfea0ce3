"""A brief, as the command line, the Python API and the pipeline all give it."""

from dataclasses import asdict, dataclass
from typing import Any

from pragsum.errors import UsageError
from pragsum.summary import Detail, Figure, Missing, RedFlag
from pragsum.text.words import count_words
from pragsum.topics.model import TOPICS, TopicPassage

FEWEST_WORDS, DEFAULT_WORDS, MOST_WORDS = 100, 500, 2_000


def check_words(words: int) -> None:
    if not FEWEST_WORDS <= words <= MOST_WORDS:
        raise UsageError(f"words should be from {FEWEST_WORDS} to {MOST_WORDS}, not {words}.")


@dataclass(frozen=True, slots=True)
class Since:
    """What changed since the company's report before, in a few lines that cite their pages."""

    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Brief:
    language: str | None
    company: str | None
    fiscal_year: int | None
    # An ISO date.
    period_end: str | None
    # Topic by topic, and in each the most important first.
    passages: tuple[TopicPassage, ...]
    figures: dict[str, Figure | None]
    # Why each null figure is null.
    missing: dict[str, Missing]
    details: dict[str, Detail | None]
    warnings: tuple[RedFlag, ...]
    # All that were looked for, a user's own last.
    topics: tuple[str, ...] = TOPICS
    # Those with no passage for want of room, and not because the report lacks them.
    crowded_out: tuple[str, ...] = ()
    # What a reader must know before comparing the figures, such as a year of 53 weeks.
    figure_notes: tuple[str, ...] = ()
    # Only in a home, which has the report before.
    since: Since | None = None

    @property
    def text(self) -> str:
        return "\n\n".join(passage.text for passage in self.passages)

    @property
    def words(self) -> int:
        return count_words(self.text)

    @property
    def currency(self) -> str | None:
        return next((figure.currency for figure in self.figures.values() if figure), None)

    def to_dict(self) -> dict[str, Any]:
        """The object that `pragsum brief --json` prints. It has all the keys of a summary's."""
        return {
            "method": "brief",
            "preset": "report",
            "language": self.language,
            "company": self.company,
            "fiscal_year": self.fiscal_year,
            "period_end": self.period_end,
            "words": self.words,
            "text": self.text,
            "passages": [
                {"topic": one.topic, "text": one.text, "page": one.page, "section": one.section}
                for one in self.passages
            ],
            "figures": {name: one and asdict(one) for name, one in self.figures.items()},
            "missing": self.missing,
            "details": {
                name: one and {"value": one.value, "page": one.page}
                for name, one in self.details.items()
            },
            "warnings": [asdict(warning) for warning in self.warnings],
            **({"since": asdict(self.since)} if self.since else {}),
        }
