"""A language's words for risks."""

from functools import cache

from pragsum.languages import language_data
from pragsum.text.patterns import Terms


@cache
def risk_words(language: str | None) -> Terms:
    return Terms(language_data(language, "changes")["risks"])
