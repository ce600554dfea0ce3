"""What the dbt project says of itself: its models, their inputs and their descriptions.

dagster-dbt would give the same, but at a cost of seconds in every process that Dagster starts.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from resources.support.bundled import bundled_path
from resources.support.hashing import hash_files

PROJECT_FOLDER = bundled_path("dbt_project")
_REF = re.compile(r"""ref\(['"](\w+)['"]\)""")
_SOURCE = re.compile(r"""source\(['"]record['"], ['"](\w+)['"]\)""")


@dataclass(frozen=True)
class Mart:
    name: str
    description: str
    columns: dict[str, str]
    sql: str
    # The marts that it reads, and the assets behind the tables that it reads.
    marts: frozenset[str]
    assets: frozenset[str]
    # What each of its tests asks, by the name of the test's asset check.
    checks: dict[str, str]


def check_name(test: str, column: str | None) -> str:
    return f"{test}_{column}" if column else test


@cache
def project_version() -> str:
    return hash_files(PROJECT_FOLDER / name for name in ("dbt_project.yml", "models", "tests"))


@cache
def source_tables() -> dict[str, list[str]]:
    """Each table of the record that dbt reads, with the assets that write it."""
    return {
        table["name"]: table["config"]["meta"]["assets"]
        for path in sorted(PROJECT_FOLDER.glob("models/**/*.yml"))
        for source in _read_yaml(path).get("sources", ())
        for table in source["tables"]
    }


@cache
def marts() -> tuple[Mart, ...]:
    """Each after those that it reads."""
    from graphlib import TopologicalSorter

    folder = PROJECT_FOLDER / "models"
    staging = {path.stem: path.read_text("utf-8") for path in folder.glob("*/staging/*.sql")}
    found = {}
    described = [
        (path, model)
        for path in sorted(folder.glob("*/*.yml"))
        for model in _read_yaml(path).get("models", ())
    ]
    for path, model in described:
        sql = path.with_name(f"{model['name']}.sql").read_text("utf-8")
        refs = set(_REF.findall(sql))
        tables = _SOURCE.findall(sql + "".join(staging[name] for name in refs & staging.keys()))
        found[model["name"]] = Mart(
            model["name"],
            model["description"],
            {column["name"]: column["description"] for column in model["columns"]},
            sql,
            frozenset(refs - staging.keys()),
            frozenset(asset for table in tables for asset in source_tables()[table]),
            dict(_checks(model)),
        )
    order = TopologicalSorter({name: sorted(mart.marts) for name, mart in found.items()})
    return tuple(found[name] for name in order.static_order())


def _checks(model: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for column, owner in [(None, model), *((each["name"], each) for each in model["columns"])]:
        for test in owner.get("data_tests", ()):
            [(kind, given)] = test.items() if isinstance(test, dict) else [(test, {})]
            arguments = [f"{key}: {value}" for key, value in given.get("arguments", {}).items()]
            asked = f"dbt's test `{kind}`" + f" of `{column}`" * bool(column)
            yield check_name(kind, column), ", ".join([asked, *arguments])


@cache
def _read_yaml(path: Path) -> Any:
    import yaml

    return yaml.load(path.read_bytes(), yaml.CSafeLoader)
