"""Reads a user's knowledge: glossaries as tables or JSON Lines, and documents."""

import re
from collections.abc import Mapping
from pathlib import PurePath

from pragsum.documents import reading as documents
from pragsum.documents.cleaning import clean_text
from pragsum.documents.decoding import decode_text
from pragsum.documents.language import detect_language
from pragsum.documents.sheets import SHEET_SUFFIXES, Row, read_sheet
from pragsum.enrichment.entries import Entry
from pragsum.enrichment.naming import Definition, name_entries
from pragsum.enrichment.prose import definitions_in_blocks, definitions_in_text
from pragsum.enrichment.records import JSON_LINES, json_records
from pragsum.errors import UnreadableError

_TERM = {
    "term": (
        *("terms", "word", "name", "concept", "title", "jargon", "phrase", "acronym"),
        *("Begriff", "terme", "termine", "término", "όρος", "abbreviation"),
    )
}
_TEXT = {
    "definition": (
        *("definitions", "meaning", "explanation", "description", "text", "content", "sentence"),
        *("Erklärung", "Bedeutung", "definizione", "definición", "ορισμός"),
    )
}
_OTHER_NAMES = {
    "synonyms": ("synonym", "aliases", "alias", "also"),
    "abbreviations": ("abbreviation", "acronyms", "acronym", "abbr", "Abkürzung"),
}
_ABOUT_THE_FOLDER = re.compile(r"(?:^|[\W_])(?:licen[cs]e|readme)$", re.IGNORECASE)


def is_knowledge(path: str) -> bool:
    """A glossary's license and its README are not."""
    return not _ABOUT_THE_FOLDER.search(PurePath(path).stem)


def parse_knowledge(data: bytes, suffix: str) -> list[Entry]:
    """The entries, without their source."""
    suffix = suffix.lower()
    if not data.strip():
        raise UnreadableError("the file is empty; put terms and their definitions in it")
    if suffix in SHEET_SUFFIXES:
        found = [_definition({key: row[key] for key in row.cells}) for row in _glossary_rows(data)]
    elif suffix in JSON_LINES:
        found = list(map(_definition, json_records(data, _TEXT, _TERM | _OTHER_NAMES)))
    elif suffix == ".txt":
        found = definitions_in_text(documents.text_as_given(data, suffix))
    else:
        found = definitions_in_blocks(documents.parse_content(data, suffix).blocks)
    found = [definition for definition in found if any(map(str.isalpha, definition.text))]
    if not found:
        raise UnreadableError("it holds no definition and no whole sentence; add some")
    language = detect_language("\n".join(definition.text for definition in found))
    return name_entries(found, language)


def _glossary_rows(data: bytes) -> list[Row]:
    """A file of two columns needs no header."""
    try:
        return read_sheet(data, _TERM | _TEXT, _OTHER_NAMES).rows
    except UnreadableError as error:
        if not str(error).startswith("no column"):
            raise
        for separator in "\t;,":
            headed = f"term{separator}definition\n{decode_text(data)}".encode()
            rows = read_sheet(headed, _TERM | _TEXT).rows
            is_whole = not any(row.damage for row in rows)
            if is_whole and 2 * sum(bool(row["definition"]) for row in rows) > len(rows):
                return rows
        try:
            return read_sheet(data, _TEXT).rows
        except UnreadableError:
            raise error from None


def _definition(record: Mapping[str, str]) -> Definition:
    others = re.split(r"[;,|\n]", ";".join(record.get(key, "") for key in _OTHER_NAMES))
    return Definition(
        clean_text(record.get("term", "")),
        clean_text(record.get("definition", "")),
        tuple(filter(None, map(clean_text, others))),
    )
