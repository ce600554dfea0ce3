"""Reads a file of the ratings folder: JSON Lines or a sheet, a row for each rated summary."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

import msgspec

from pragsum.documents.json_objects import read_objects
from pragsum.documents.sheets import read_sheet
from pragsum.errors import UnreadableError
from pragsum.text.folding import snake_case
from pragsum.text.numbers import parse_typed_number

_MOST_SYSTEMS = 200
NO_RATING = frozenset(("", "-", "–", "?", "na", "n/a", "#n/a", "nan", "none", "null"))

_DOCUMENT = {"doc_id": ("document_id", "report_id", "document", "report", "doc", "id")}
_COLUMNS = {
    "system": ("method", "system_id", "model_id", "model"),
    "summary": ("candidate",),
    "source": ("text", "article"),
    "references": ("reference",),
    # For a row that holds one rating.
    "quality": ("question", "aspect", "criterion"),
    "rating": ("score", "value"),
}
# Columns that hold numbers but no ratings.
_NO_QUALITY = re.compile(
    r"(.*_)?(id|year|rater|annotator)|round|batch|row|index|no|number|words|comments?|notes?|"
)
Record = dict[str, Any]


class Rated(msgspec.Struct):
    document: str
    system: str
    summary: str
    # Every rater's ratings, by quality.
    ratings: dict[str, list[float]]


class Source(msgspec.Struct, frozen=True):
    text: str = ""
    references: tuple[str, ...] = ()


class RatingsFile(msgspec.Struct):
    rated: list[Rated]
    sources: dict[str, Source]


def parse_ratings(data: bytes, suffix: str) -> RatingsFile:
    records = dict(_json_records(data) if "json" in suffix.lower() else _sheet_records(data))
    has_systems = _check_columns(records.values())
    cells = {place: list(_rating_cells(record)) for place, record in records.items()}
    qualities = _qualities(cells)
    rated: dict[tuple[str, str], Rated] = {}
    sources: dict[str, Source] = {}
    for place, record in records.items():
        document = _name(record, "doc_id", place)
        known = sources.get(document, Source())
        if (source := _source(record, known)) != known:
            sources[document] = source
        if has_systems:
            entry = _entry(rated, document, record, place)
            for quality, cell in cells[place]:
                if quality in qualities:
                    entry.ratings.setdefault(quality, []).append(_rating(quality, cell, place))
    if not (qualities if has_systems else sources):
        raise UnreadableError(
            "it holds no ratings; give each row a doc_id, a system, a summary, and a number for "
            "each quality"
        )
    if (count := len({system for _, system in rated})) > _MOST_SYSTEMS:
        raise UnreadableError(f"it names {count:,} systems, and the limit is {_MOST_SYSTEMS}")
    return RatingsFile(list(rated.values()), sources)


def _check_columns(records: Collection[Record]) -> bool:
    """Whether the file names systems. One without them holds only sources."""
    if any("item" in record and "system" not in record for record in records):
        raise UnreadableError("this is a blind sheet; read it with `pragsum ratings import`")
    has_systems = any("system" in record for record in records)
    if not has_systems and any("summary" in record for record in records):
        raise UnreadableError("no column is named system; add one that says who wrote each summary")
    return has_systems


def _source(record: Record, known: Source) -> Source:
    given = record.get("references") or ()
    references = tuple(map(_text, given if isinstance(given, list | tuple) else [given]))
    return Source(_text(record.get("source")) or known.text, references or known.references)


def _entry(rated: dict[tuple[str, str], Rated], document: str, record: Record, place: str) -> Rated:
    """The summary that the record rates, added to `rated` if it is new."""
    key = document, _name(record, "system", place).casefold()
    summary = _text(record.get("summary"))
    entry = rated.setdefault(key, Rated(*key, summary, {}))
    entry.summary = entry.summary or summary
    if summary and summary.split() != entry.summary.split():
        raise UnreadableError(
            f"{place}: an earlier row has another summary of {key[0]} by {key[1]}; "
            "give one of them another system's name"
        )
    return entry


def _sheet_records(data: bytes) -> Iterator[tuple[str, Record]]:
    sheet = read_sheet(data, _DOCUMENT, _COLUMNS)
    return (
        (f"row {row.number}", {name: row[name] for name in sheet.columns}) for row in sheet.rows
    )


def _json_records(data: bytes) -> Iterator[tuple[str, Record]]:
    for count, (_, record) in enumerate(read_objects(data), start=1):
        named = {_snake(key): value for key, value in record.items()}
        for name, synonyms in (_DOCUMENT | _COLUMNS).items():
            if found := next((key for key in (name, *synonyms) if key in named), None):
                named[name] = named.pop(found)
        yield f"record {count}", named


def _rating_cells(record: Record) -> Iterator[tuple[str, object]]:
    if isinstance(record.get("ratings"), dict):
        cells = record["ratings"]
    elif (
        "quality" in record
        and "rating" in record
        and parse_typed_number(str(record["quality"])) is None
    ):
        cells = {str(record["quality"]): record["rating"]}
    else:
        texts = ("doc_id", "system", "summary", "source", "references")
        cells = {k: v for k, v in record.items() if k not in texts and not _NO_QUALITY.fullmatch(k)}
    for name, cell in cells.items():
        for each in cell if isinstance(cell, list) else [cell]:
            if str(each).strip().lower() not in NO_RATING:
                yield _snake(name), each


def _qualities(cells: dict[str, list[tuple[str, object]]]) -> set[str]:
    """The columns that hold numbers for the most part."""
    balance: Counter[str] = Counter()
    for name, cell in (each for row in cells.values() for each in row):
        balance[name] += -1 if parse_typed_number(str(cell)) is None else 1
    return {name for name, count in balance.items() if count >= 0}


def _rating(quality: str, cell: object, place: str) -> float:
    if (number := parse_typed_number(str(cell))) is None:
        raise UnreadableError(f"{place}: {quality} is {str(cell)[:40]!r}; write a number")
    return number


def _name(record: Record, key: str, place: str) -> str:
    if not (name := " ".join(_text(record.get(key)).split())):
        raise UnreadableError(f"{place} has no {key}; give every row one")
    return name


def _text(value: object) -> str:
    """A list is a text's sentences."""
    if isinstance(value, list):
        return " ".join(map(_text, value))
    text = "" if value is None else str(value).encode(errors="replace").decode()
    return unicodedata.normalize("NFC", text).replace("\0", "").strip()


def _snake(name: str) -> str:
    return snake_case(_text(name))
