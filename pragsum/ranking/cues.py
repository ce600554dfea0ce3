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


@dataclass(frozen=True, slots=True)
class Cues:
    """Patterns over folded words. A match of `topics` names its topic in `lastgroup`."""

    topics: re.Pattern[str]
    boilerplate_opening: re.Pattern[str]
    # For words with a space before the first, which lets the search skip from space to space.
    boilerplate: re.Pattern[str]
    connective: re.Pattern[str]
    adjusted: re.Pattern[str]
    measures: re.Pattern[str]
    # These two match at the end of the words before a year.
    dating: re.Pattern[str]
    comparison: re.Pattern[str]
    present: re.Pattern[str]
    past: re.Pattern[str]
    past_perfect: re.Pattern[str]
    # For the text as it is printed, as a name follows it.
    holding: re.Pattern[str]
    dividend: re.Pattern[str]


@cache
def cues_of(language: str | None) -> Cues:
    data = language_data(language, "ranking")
    topics = (f"(?P<{topic}>{any_phrase(data['words'][topic])})" for topic in TOPICS)
    boilerplate = data["boilerplate"]
    return Cues(
        topics=re.compile("|".join(topics)),
        boilerplate_opening=re.compile(any_phrase(p[1:] for p in boilerplate if p[0] == "^")),
        boilerplate=re.compile(f" (?:{any_phrase(p for p in boilerplate if p[0] != '^')})"),
        dividend=at_word_start(data["dividend"]),
        adjusted=at_word_start(data["adjusted"]),
        measures=at_word_start(data["measures"]),
        dating=re.compile(rf"\b(?:{any_phrase(data['dating'])})$"),
        comparison=re.compile(rf"\b(?:{any_phrase(data['comparison'])}) (?:\w+ ){{0,9}}$"),
        present=re.compile(rf"\b(?:{any_phrase(data['present'])})\b"),
        past=re.compile(rf"\b(?:{any_phrase(data['past'])})\b"),
        past_perfect=re.compile(rf"\b(?:{any_phrase(data['past_perfect'])})\b"),
        holding=re.compile("|".join(data["holding"])),
        connective=re.compile(rf"(?:{any_phrase(data['connectives'])})\b"),
    )
