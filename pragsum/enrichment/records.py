"""JSON Lines, read as the rows of a sheet are."""

from pragsum.documents.decoding import decode_text
from pragsum.documents.jsonl import json_values
from pragsum.documents.sheets import Columns
from pragsum.errors import UnreadableError

JSON_LINES = (".jsonl", ".ndjson")


def json_records(data: bytes, required: Columns, optional: Columns) -> list[dict[str, str]]:
    """Each wanted key by its own name, whichever synonym the line uses; "" where it has none."""
    records = []
    for number, fields in json_values(decode_text(data)):
        if not isinstance(fields, dict):
            raise UnreadableError(f"line {number} is not a JSON object; write one object a line")
        given = {key.strip().casefold(): value for key, value in fields.items()}
        record = {}
        for name, synonyms in {**required, **optional}.items():
            keys = (key for key in map(str.casefold, (name, *synonyms)) if key in given)
            value = given.pop(next(keys, ""), None) or ""
            record[name] = ";".join(map(str, value)) if isinstance(value, list) else str(value)
        records.append(record)
    for name in required:
        if not any(record[name] for record in records):
            raise UnreadableError(f'no line has a "{name}"; add it')
    return records
