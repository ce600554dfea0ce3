"""The words of a language that show where sentences and lines end."""

from dataclasses import dataclass
from functools import cache

from pragsum.languages import language_data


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
    return SentenceRules(
        ends=data["ends"],
        ordinal_stop=data["ordinal_stop"],
        abbreviations=frozenset(data["abbreviations"].split()),
        before_numbers=frozenset(data["before_numbers"].split()),
        final_abbreviations=frozenset(data["final_abbreviations"].split()),
        starters=frozenset(data["starters"].split()),
        connectives=frozenset(data["connectives"].split()),
        conjunctions=frozenset(data["conjunctions"].split()),
        prefixes=frozenset(data["prefixes"].split()),
        closed_compounds=data["closed_compounds"],
        titles=tuple(data["titles"]),
    )
