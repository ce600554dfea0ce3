"""A language's patterns, from `wording.toml`."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def patterns_of(language: str | None) -> dict[str, str]:
    """Each is a group of its own. A language that has no table gets the English one."""
    tables = tomllib.loads(Path(__file__).with_name("wording.toml").read_text("utf-8"))
    return {key: f"(?:{text})" for key, text in tables.get(language or "", tables["en"]).items()}
