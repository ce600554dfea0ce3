"""Writes the pages that follow from the code: `make docs`."""

import json
from collections.abc import Sequence
from pathlib import Path

from pragsum.settings import Settings
from resources.warehouse.dbt_project import marts

_REFERENCE = Path(__file__).with_name("reference")
_SETTINGS = """\
# Settings

A home's settings are in its `pragsum.toml`, which starts with every key commented out. To change
one, remove its `#`, or paste a snippet at the end: a heading may be repeated. The next run remakes
only what depends on it. An unknown key or a bad value stops the command with a message that says
what is allowed. A relative path starts at the home.

| Environment variable | What it sets |
|---|---|
| `PRAGSUM_HOME` | The home of a command that needs one, unless you give `--home` |
| `PRAGSUM_DATABASE_URL` | `database.url` |
| `PRAGSUM_REDIS_URL` | `cluster.redis_url` |
| `PRAGSUM_LLM_URL`, `PRAGSUM_LLM_MODEL`, `PRAGSUM_LLM_API_KEY` | The LLM's server, model and key |
"""
_TABLES = """\
# Tables

These are the tables of a home's `metrics.duckdb`, which you can [query with SQL](sql.md).
"""


def settings_page() -> str:
    parts = [_SETTINGS]
    for name, table in Settings():
        rows = [
            (f"`{key}`", f"`{json.dumps(getattr(table, key))}`", str(field.description))
            for key, field in type(table).model_fields.items()
        ]
        parts.append(f"## [{name}]\n\n{_table(('Key', 'Default', 'Meaning'), rows)}")
    return "\n".join(parts)


def tables_page() -> str:
    listed = sorted(marts(), key=lambda mart: mart.name)
    index = [(f"[`{mart.name}`](#{mart.name})", mart.description) for mart in listed]
    parts = [_TABLES, _table(("Table", "Rows"), index)]
    for mart in listed:
        rows = [(f"`{column}`", meaning) for column, meaning in mart.columns.items()]
        parts.append(f"## {mart.name}\n\n{_table(('Column', 'Meaning'), rows)}")
    return "\n".join(parts)


def _table(header: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    cells = (
        [" ".join(cell.replace("|", r"\|").split()) for cell in row] for row in (header, *rows)
    )
    head, *body = (f"| {' | '.join(row)} |\n" for row in cells)
    return head + "|---" * len(header) + "|\n" + "".join(body)


PAGES = {
    _REFERENCE / "settings.md": settings_page,
    _REFERENCE / "tables.md": tables_page,
}

if __name__ == "__main__":
    for path, page in PAGES.items():
        path.write_text(page(), "utf-8")
