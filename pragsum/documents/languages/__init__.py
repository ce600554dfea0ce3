"""What is particular to a language stands in its data file here, named by its ISO 639-1 code."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent


@cache
def known_languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


@cache
def language_data(code: str | None) -> dict[str, Any]:
    """A language's data file. A language without one is read by the rules of English."""
    name = code if code in known_languages() else "en"
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text("utf-8"))


@cache
def prose_words(code: str | None, key: str) -> frozenset[str]:
    """A list of words in the language's `prose` table."""
    return frozenset(language_data(code)["prose"][key].split())
