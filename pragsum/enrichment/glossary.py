"""The glossaries that ship with pragsum, one a language."""

import tomllib
from functools import cache
from pathlib import Path

from pragsum.enrichment.entries import Entry
from pragsum.enrichment.terms import TermIndex, is_abbreviation

SOURCE = "pragsum glossary"

_FOLDER = Path(__file__).with_name("glossaries")
# A longer abbreviation, such as EBITDA, is no word in any case.
_LONGEST_AMBIGUOUS = 4


def glossary_files() -> list[Path]:
    return sorted(_FOLDER.glob("*.toml"))


@cache
def shipped_entries(language: str | None) -> tuple[Entry, ...]:
    """None for another language, where an English term may be a false friend."""
    language = language or "en"
    if (path := _FOLDER / f"{language}.toml") not in glossary_files():
        return ()
    entries = []
    for term, fields in tomllib.loads(path.read_text("utf-8")).items():
        names = (term, *fields.get("also", ()))
        short = [
            name for name in names if is_abbreviation(name) and len(name) <= _LONGEST_AMBIGUOUS
        ]
        entries.append(
            Entry(
                term,
                fields["is"],
                SOURCE,
                language,
                tuple(name for name in names if name not in short),
                tuple(short),
                fields.get("needs", ""),
                fields.get("unless", ""),
            )
        )
    return tuple(entries)


@cache
def shipped_terms(language: str | None) -> TermIndex:
    return TermIndex.of(shipped_entries(language))
