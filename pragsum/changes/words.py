"""The words that a comparison looks for, from each language's `changes.toml`."""

from functools import cache

from pragsum.languages import language_data
from pragsum.text.patterns import Terms


@cache
def words_for(language: str | None, table: str) -> Terms:
    return Terms(language_data(language, "changes")[table])


def risk_words(language: str | None) -> Terms:
    return words_for(language, "risks")
