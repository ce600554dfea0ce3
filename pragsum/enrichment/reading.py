"""Reads a user's knowledge: glossaries as tables or JSON Lines, and documents."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import PurePath

from pragsum.documents import reading as documents
from pragsum.documents.cleaning import clean_text
from pragsum.documents.decoding import WESTERN_CODE_PAGES, decode_text
from pragsum.documents.sheets import SHEET_SUFFIXES, Row, read_sheet
from pragsum.enrichment.definitions import (
    definitions_in_blocks,
    definitions_in_paragraph,
    definitions_in_text,
    entries_as_list_items,
)
from pragsum.enrichment.entries import Entry
from pragsum.enrichment.records import JSON_LINES, json_records
from pragsum.enrichment.term_names import Definition, name_entries
from pragsum.errors import UnreadableError
from pragsum.text.language_detection import detect_language

_PASSAGES = ("text", "content", "sentence")
_TERM: dict[str, tuple[str, ...]] = {
    "term": (
        *("terms", "word", "name", "concept", "title", "jargon", "phrase", "acronym"),
        *("Begriff", "terme", "termine", "término", "όρος", "abbreviation"),
    )
}
_TEXT: dict[str, tuple[str, ...]] = {
    "definition": (
        *("definitions", "meaning", "explanation", "description", *_PASSAGES),
        *("Erklärung", "Bedeutung", "definizione", "definición", "ορισμός"),
    )
}
_OTHER_NAMES: dict[str, tuple[str, ...]] = {
    "synonyms": ("synonym", "aliases", "alias", "also"),
    "abbreviations": ("abbreviation", "acronyms", "acronym", "abbr", "Abkürzung"),
}
_ABOUT_THE_FOLDER = re.compile(r"(?:^|[\W_])(?:licen[cs]e|readme)$", re.IGNORECASE)


def is_knowledge(path: str) -> bool:
    """False for a glossary's license and its README."""
    return not _ABOUT_THE_FOLDER.search(PurePath(path).stem)


def parse_knowledge(data: bytes, suffix: str) -> list[Entry]:
    """The entries, without their source."""
    suffix = suffix.lower()
    if not data.strip():
        raise UnreadableError("the file is empty; put terms and their definitions in it")
    if suffix in SHEET_SUFFIXES:
        found = _definitions({key: row[key] for key in row.cells} for row in _glossary_rows(data))
    elif suffix in JSON_LINES:
        found = _definitions(json_records(data, _TEXT, _TERM | _OTHER_NAMES))
    elif suffix == ".txt":
        found = definitions_in_text(documents.text_as_given(data, suffix))
    else:
        data = entries_as_list_items(decode_text(data)).encode() if suffix == ".md" else data
        found = definitions_in_blocks(documents.parse_content(data, suffix).blocks)
    found = [each for each in found if _is_definition(each.text)]
    if not found:
        raise UnreadableError("it holds no definition and no whole sentence; add some")
    language = detect_language("\n".join(definition.text for definition in found))
    return name_entries(found, language)


def _glossary_rows(data: bytes) -> list[Row]:
    """A file of two columns needs no header."""
    # A header such as "Glossary term" or "Plain English definition" will do.
    text = decode_text(data, WESTERN_CODE_PAGES)
    cells = [cell.strip('" ') for cell in re.split(r"[,;\t\r\n]", text, maxsplit=30)]
    columns = {
        name: (*known, *(c for c in cells if re.fullmatch(rf"(?i)(\w+ ){{1,2}}{name}s?", c)))
        for name, known in (_TERM | _TEXT).items()
    }
    try:
        return read_sheet(data, columns, _OTHER_NAMES).rows
    except UnreadableError as error:
        if not str(error).startswith("no column"):
            raise
        with suppress(UnreadableError):
            return _passage_rows(data)
        for separator in "\t;,":
            headed = f"term{separator}definition\n{text}".encode()
            rows = read_sheet(headed, _TERM | _TEXT).rows
            is_whole = not any(row.damage for row in rows)
            if is_whole and 2 * sum(bool(row["definition"]) for row in rows) > len(rows):
                return rows
        raise


def _passage_rows(data: bytes) -> list[Row]:
    rows = read_sheet(data, {"text": _PASSAGES}).rows
    return [Row(row.number, {"definition": row["text"]}) for row in rows]


def _definitions(records: Iterable[Mapping[str, str]]) -> list[Definition]:
    """A text with no term is read as prose."""
    found: list[Definition] = []
    for record in records:
        term, text = (clean_text(record.get(key, "")) for key in ("term", "definition"))
        others = re.split(r"[;,|\n]", ";".join(record.get(key, "") for key in _OTHER_NAMES))
        if term:
            found.append(Definition(term, text, tuple(filter(None, map(clean_text, others)))))
        else:
            found += definitions_in_paragraph(text, detect_language(text))
    return found


def _is_definition(text: str) -> bool:
    """Whether the text is a definition, and not only a table's header."""
    headers = map(str.casefold, ("definition", "value", *_TEXT["definition"]))
    return any(map(str.isalpha, text)) and text.casefold() not in headers
