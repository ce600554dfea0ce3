"""JSON Lines: a document a line, with its reference summaries."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from pragsum.documents.cleaning import clean_characters, clean_text, restore_minus_signs
from pragsum.documents.json_objects import objects_or_faults
from pragsum.errors import UnreadableError

# The names that public data sets give these fields, in the order in which they are tried.
_TEXT = ("text", "document", "article", "article_text", "body", "content", "source")
_REFERENCES = ("references", "reference", "summaries", "summary", "highlights", "abstract")
_LISTS_OF_SENTENCES = ("highlights", "abstract", "summary")
_ID = ("id", "_id", "doc_id", "document_id", "article_id")
_LONGEST_KEY = 120


@dataclass(frozen=True, slots=True)
class Record:
    key: str
    text: str | UnreadableError
    language: str | None = None
    references: tuple[str, ...] = ()


def read_records(data: bytes) -> Iterator[Record]:
    for number, value in objects_or_faults(data):
        key = f"line-{number}"
        try:
            fields = _fields(value)
            key = _key(fields) or key
            text = _text(fields)
            key = _key(fields) or _digest(text)
            yield Record(key, text, _language(fields), _references(fields))
        except UnreadableError as error:
            yield Record(key, UnreadableError(f"line {number} {error}"))


def _fields(value: dict[str, Any] | str) -> dict[str, Any]:
    if isinstance(value, str):
        raise UnreadableError(f'{value}; write each line as {{"id": "…", "text": "…"}}')
    return {key.strip().lower(): field for key, field in value.items() if field is not None}


def _key(fields: dict[str, Any]) -> str:
    key = clean_text(str(next((fields[name] for name in _ID if name in fields), "")))
    return key if len(key) <= _LONGEST_KEY else f"{key[: _LONGEST_KEY - 11]}-{_digest(key)}"


def _digest(text: str) -> str:
    """A key from the text. Unlike a line's number, it stays when lines are added."""
    return sha256(text.encode()).hexdigest()[:10]


def _text(fields: dict[str, Any]) -> str:
    name = next((name for name in _TEXT if name in fields), None)
    if name is None:
        found = clean_text(", ".join(fields))[:200] or "nothing"
        raise UnreadableError(f'has no "text", only {found}; put the document under that name')
    text = "\n".join(_strings(fields, name))
    if not text:
        raise UnreadableError(f'has an empty "{name}"; fill it in, or delete the line')
    title = fields.get("title")
    if isinstance(title, str) and (title := clean_text(title)) and not text.startswith(title):
        return f"{title}\n\n{text}"
    return text


def _references(fields: dict[str, Any]) -> tuple[str, ...]:
    references: list[str] = []
    for name in _REFERENCES:
        if name in fields and not (references and name != "reference"):
            texts = _strings(fields, name)
            references += ["\n".join(texts)] if texts and name in _LISTS_OF_SENTENCES else texts
    return tuple(dict.fromkeys(references))


def _strings(fields: dict[str, Any], name: str) -> list[str]:
    values = fields[name] if isinstance(fields[name], list) else [fields[name]]
    if not all(isinstance(value, str) for value in values):
        raise UnreadableError(
            f'has a "{name}" that is not text; give a string or a list of strings'
        )
    return [
        text for value in values if (text := clean_characters(restore_minus_signs(value)).strip())
    ]


def _language(fields: dict[str, Any]) -> str | None:
    """An ISO 639-1 code, from "en", "EN" or "en-GB". Anything else is left to be detected."""
    given = str(fields.get("language") or fields.get("lang") or "")
    code = given.strip().lower().replace("_", "-").partition("-")[0]
    return code if len(code) == 2 and code.isascii() and code.isalpha() else None
