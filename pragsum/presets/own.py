"""Reads a preset that a user wrote, and says what is wrong with it."""

import re
import tomllib
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import msgspec

from pragsum.documents.decoding import decode_text
from pragsum.documents.reading import load_bytes
from pragsum.errors import UnreadableError, UsageError
from pragsum.presets import Preset
from pragsum.presets.length import UNLIMITED, Length

# A preset's name stands in tables and in the names of files.
_NAME = re.compile(r"\w[\w -]*")
_NUMBERS = [field.name for field in fields(Length) if field.type is not bool]


def read_own_preset(path: Path) -> Preset:
    try:
        data = tomllib.loads(decode_text(load_bytes(path)))
        _check_keys(data)
        preset = msgspec.convert({**data, "name": path.stem.lower()}, Preset)
        _check_length(preset.length, data.get("length", {}))
        _check_name(preset)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"The preset {path} is not valid TOML: {error}.") from None
    except (UnreadableError, msgspec.ValidationError, ValueError) as error:
        cause = str(error).replace("`$.", "`").replace("Object missing required field", "it needs")
        raise UsageError(f"The preset {path} can't be used: {cause}.") from None
    return preset


def _check_keys(data: dict[str, Any]) -> None:
    top = [field.name for field in fields(Preset) if field.name != "name"]
    inner = [field.name for field in fields(Length)]
    length = data.get("length", {})
    if not isinstance(length, dict):
        raise ValueError("length should be a table, as in [length] with max_words = 100 below it")
    for table, allowed, others, place in (
        (data, top, inner, "under"),
        (length, inner, top, "above"),
    ):
        for key in table:
            if key in others:
                raise ValueError(f"{key} belongs {place} the line [length]")
            if key not in allowed:
                raise ValueError(f"unknown key {key}. Allowed there: {', '.join(allowed)}")


def _check_length(length: Length, given: dict[str, Any]) -> None:
    for key, value in asdict(length).items():
        if key in given and key in _NUMBERS:
            if not (value > 0 or (value == 0 and key.startswith("min_"))):
                raise ValueError(f"{key} should be above 0, not {value}")
            if key.endswith("percent") and (value > 100 or 0 < value < 1):
                raise ValueError(f"{key} should be from 1 to 100, not {value:g}")
    if length.max_words == length.max_characters == UNLIMITED and not length.max_percent:
        raise ValueError("under [length] it needs max_words, max_percent or max_characters")
    for unit in ("words", "percent"):
        if given.get(f"min_{unit}", 0) > given.get(f"max_{unit}", UNLIMITED):
            raise ValueError(f"min_{unit} is above max_{unit}")


def _check_name(preset: Preset) -> None:
    if not _NAME.fullmatch(preset.name):
        raise ValueError("name its file with letters, digits, hyphens and underscores only")
