"""Lets a settings file repeat a heading, as it does once a snippet is pasted at its end."""

import re
import tomllib
from typing import Any

_HEADING = re.compile(r"\s*\[ *([a-z][\w.]*) *\]\s*(?:#.*)?")
_TRIPLE_QUOTE = re.compile(r"\"{3}|'{3}")
_LINE_NUMBER = re.compile(r"(?<=\(at line )\d+")


def join_tables(text: str) -> str:
    """TOML allows a heading once, so the keys under its repeats move up to the first."""
    return "\n".join(line for _, line in _joined_lines(text))


def parse_tables(text: str) -> dict[str, Any]:
    """Raises a ValueError that gives the line at fault as the user's file has it."""
    lines = _joined_lines(text)
    try:
        return tomllib.loads("\n".join(line for _, line in lines))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(
            _LINE_NUMBER.sub(lambda found: str(lines[int(found[0]) - 1][0]), str(error))
        ) from None


def _joined_lines(text: str) -> list[tuple[int, str]]:
    """Each with its number in `text`."""
    tables: dict[str, list[tuple[int, str]]] = {}
    table, is_in_string = "", False
    for number, line in enumerate(text.replace("\r\n", "\n").split("\n"), start=1):
        if not is_in_string and (heading := _HEADING.fullmatch(line)):
            table = heading[1]
            if table in tables:
                continue
        tables.setdefault(table, []).append((number, line))
        is_in_string ^= len(_TRIPLE_QUOTE.findall(line)) % 2 == 1
    return [line for lines in tables.values() for line in lines]
