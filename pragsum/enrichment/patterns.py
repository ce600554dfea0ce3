"""A language's patterns for finding definitions and checking rewrites."""

from functools import cache

from pragsum.languages import language_data


@cache
def patterns_of(language: str | None) -> dict[str, str]:
    """Each pattern is wrapped in a group, so that it can be joined with others."""
    return {key: f"(?:{text})" for key, text in language_data(language, "enrichment").items()}
