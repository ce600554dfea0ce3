"""The glossaries that ship with pragsum, one a language."""

from functools import cache
from pathlib import Path

from pragsum.enrichment.entries import Entry
from pragsum.enrichment.terms import TermIndex, is_abbreviation
from pragsum.languages import known_languages, language_data, language_file

SOURCE = "pragsum glossary"

# A longer abbreviation, such as EBITDA, can't be mistaken for a word, so its case is free.
_LONGEST_AMBIGUOUS = 4


def glossary_files() -> list[Path]:
    return [path for code in known_languages() if (path := language_file(code, "glossary"))]


@cache
def shipped_entries(language: str | None) -> tuple[Entry, ...]:
    """Empty for a language with no glossary, as an English term may be a false friend there."""
    language = language or "en"
    if not language_file(language, "glossary"):
        return ()
    entries = []
    for term, fields in language_data(language, "glossary").items():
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
