"""JSON Lines, read as the rows of a sheet are."""

import json
import re
from collections.abc import Iterator

from pragsum.documents.decoding import decode_text
from pragsum.documents.sheets import Columns
from pragsum.errors import UnreadableError

JSON_LINES = (".jsonl", ".ndjson")


def json_records(data: bytes, required: Columns, optional: Columns) -> Iterator[dict[str, str]]:
    """Each wanted key by its own name, whichever synonym the line uses."""
    for number, line in enumerate(re.split(r"\r\n?|\n", decode_text(data)), 1):
        if not line.strip():
            continue
        try:
            given = {key.strip().casefold(): value for key, value in json.loads(line).items()}
        except (ValueError, AttributeError, RecursionError):
            raise UnreadableError(
                f"line {number} is not a JSON object; write one whole object a line"
            ) from None
        record = {}
        for name, synonyms in {**required, **optional}.items():
            key = next((key for key in map(str.casefold, (name, *synonyms)) if key in given), None)
            if key is None and name in required:
                raise UnreadableError(f'line {number} has no "{name}"; add it')
            value = given.pop(key, None) or ""
            record[name] = ";".join(map(str, value)) if isinstance(value, list) else str(value)
        yield record
