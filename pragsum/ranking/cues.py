"""The phrases and words that a language's `ranking.toml` gives the ranker."""

import re
from dataclasses import dataclass
from functools import cache

from pragsum.languages import language_data
from pragsum.text.phrases import any_phrase, at_word_start

TOPICS = (
    "writer", "company", "revenue", "profit", "change",
    "dividend", "outlook", "amount", "thanks", "oversight",
)  # fmt: skip
ESSENTIALS = ("profit", "revenue", "dividend", "outlook")


@dataclass(frozen=True, slots=True)
class Cues:
    """Patterns over folded words. A match of `topics` names its topic in `lastgroup`."""

    topics: re.Pattern[str]
    boilerplate: re.Pattern[str]
    partial: re.Pattern[str]
    connective: re.Pattern[str]
    # One for each of `ESSENTIALS`.
    essentials: tuple[re.Pattern[str], ...]


@cache
def cues_of(language: str | None) -> Cues:
    data = language_data(language, "ranking")
    topics = (f"(?P<{topic}>{any_phrase(data['words'][topic])})" for topic in TOPICS)
    return Cues(
        topics=re.compile("|".join(topics)),
        boilerplate=at_word_start(data["boilerplate"]),
        essentials=tuple(at_word_start(data["essentials"][name]) for name in ESSENTIALS),
        partial=at_word_start(data["partial"]),
        connective=re.compile(rf"(?:{any_phrase(data['connectives'])})\b"),
    )
