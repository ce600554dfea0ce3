"""The objects in a file of JSON Lines. One list of them, or indented ones in a row, will do too."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pragsum.documents.decoding import decode_text
from pragsum.errors import UnreadableError

_DECODER = json.JSONDecoder(strict=False)
_NEXT_VALUE = re.compile(r"[^\s,\ufeff]")
_INDENTED = re.compile(r'[\s\[]*\{ *\n\s*"')
_BEFORE_OBJECT = re.compile(r"\n(?=\{)")


def read_objects(data: bytes) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line's number. A bad line fails the file."""
    for number, value in objects_or_faults(data):
        if isinstance(value, str):
            raise UnreadableError(f"line {number} {value}; write one {{…}} a line")
        yield number, value


def objects_or_faults(data: bytes) -> Iterator[tuple[int, dict[str, Any] | str]]:
    """Each line's number, and its object or what is wrong with it. A list's items count from 1."""
    for number, value in _values(decode_text(data).replace("\r\n", "\n").replace("\r", "\n")):
        if isinstance(value, json.JSONDecodeError):
            yield number, f"is not valid JSON ({value.msg}, column {value.colno})"
            continue
        items = value if isinstance(value, list) and value else [value]
        if all(isinstance(item, dict) for item in items):
            yield from ((number, item) for item in items)
        else:
            yield number, "is not a JSON object"


def _values(text: str) -> Iterator[tuple[int, object]]:
    try:
        values = list(_one_after_another(text))
    except (ValueError, RecursionError):
        # `splitlines` would also break at U+2028, which JSON allows inside a string.
        return _each_alone(
            _BEFORE_OBJECT.split(text) if _INDENTED.match(text) else text.split("\n")
        )
    if len(values) == 1 and isinstance(items := values[0][1], list):
        return enumerate(items, 1)
    return iter(values)


def _one_after_another(text: str) -> Iterator[tuple[int, object]]:
    number, start, end = 1, 0, 0
    while found := _NEXT_VALUE.search(text, end):
        number += text.count("\n", start, found.start())
        start = found.start()
        value, end = _DECODER.raw_decode(text, start)
        yield number, value


def _each_alone(pieces: list[str]) -> Iterator[tuple[int, object]]:
    number = 1
    for piece in pieces:
        text = piece.rstrip().lstrip("\ufeff").removesuffix(",")
        if text.strip() not in ("", "[", "]"):
            try:
                yield number, _DECODER.decode(text)
            except (ValueError, RecursionError) as error:
                yield number + getattr(error, "lineno", 1) - 1, error
        number += piece.count("\n") + 1
