"""All of a language's data: a folder named by its ISO 639-1 code, with a TOML file a subject."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent


@cache
def known_languages() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in _FOLDER.glob("*/sentences.toml")))


def language_file(code: str | None, subject: str) -> Path | None:
    """The language's own file on a subject, such as "figures", where it has one."""
    path = _FOLDER / str(code) / f"{subject}.toml"
    return path if code in known_languages() and path.is_file() else None


@cache
def language_data(code: str | None, subject: str) -> dict[str, Any]:
    """A language without a file on the subject is read by the rules of English."""
    path = language_file(code, subject) or _FOLDER / "en" / f"{subject}.toml"
    return tomllib.loads(path.read_text("utf-8"))


@cache
def word_list(code: str | None, subject: str, key: str = "words") -> frozenset[str]:
    return frozenset(language_data(code, subject)[key].split())


def prose_words(code: str | None, key: str) -> frozenset[str]:
    return word_list(code, "prose", key)
