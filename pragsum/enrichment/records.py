"""JSON Lines, read as the rows of a sheet are."""

from pragsum.documents.json_objects import read_objects
from pragsum.documents.sheets import Columns
from pragsum.errors import UnreadableError

JSON_LINES = (".jsonl", ".ndjson")


def json_records(data: bytes, required: Columns, optional: Columns) -> list[dict[str, str]]:
    """Each wanted key by its own name, whichever synonym the line uses; "" where it has none."""
    records = []
    for _, fields in read_objects(data):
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
