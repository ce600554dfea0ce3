"""The words of a language that show where sentences and lines end."""

from dataclasses import dataclass, fields
from functools import cache

from pragsum.languages import language_data, word_list


@dataclass(frozen=True, slots=True)
class SentenceRules:
    """The `sentences` table of a language's data file, where each field is explained."""

    ends: str
    ordinal_stop: bool
    abbreviations: frozenset[str]
    before_numbers: frozenset[str]
    final_abbreviations: frozenset[str]
    starters: frozenset[str]
    connectives: frozenset[str]
    conjunctions: frozenset[str]
    prefixes: frozenset[str]
    closed_compounds: bool
    titles: tuple[str, ...]


@cache
def sentence_rules(language: str | None) -> SentenceRules:
    data = language_data(language, "sentences")
    lists = (field.name for field in fields(SentenceRules) if field.type == frozenset[str])
    words = {key: word_list(language, "sentences", key) for key in lists}
    return SentenceRules(**data | words | {"titles": tuple(data["titles"])})
