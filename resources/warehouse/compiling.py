"""The SQL of the marts and their tests, as dbt compiles it.

Loading dbt takes seconds, so it runs once for each version of the project, and its SQL is kept.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from graphlib import TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from pragsum.errors import PragsumError
from pragsum.runtime.atomic import write_text
from resources.warehouse.dbt_project import PROJECT_FOLDER, check_name, project_version

# The process is short, and collecting garbage costs a fifth of its time.
_RUN_DBT = "import gc; gc.disable(); from dbt.cli.main import cli; cli()"

Nodes = dict[str, dict[str, Any]]


class WarehouseError(PragsumError):
    """The tables could not be built, or a test of them failed."""


class Query(msgspec.Struct, frozen=True):
    name: str
    sql: str
    # What it reads, also through staging models: tables of the record, and marts.
    sources: frozenset[str]
    marts: frozenset[str]


class Model(Query, frozen=True):
    description: str
    columns: dict[str, str]
    # A report's rows depend on that report's rows alone, so they can be replaced alone.
    by_report: bool


class DataTest(Query, frozen=True):
    """Its SQL selects the rows that fail it."""

    mart: str
    check: str
    only_warns: bool
    # It compares only rows of one report, so the rows of others pass it as they did before.
    by_report: bool


class Project(msgspec.Struct, frozen=True):
    version: str
    # Each after those that it reads.
    models: list[Model]
    tests: list[DataTest]


def compiled_project(work: Path) -> Project:
    kept = work / "compiled.json"
    with suppress(OSError, msgspec.DecodeError):
        found = msgspec.json.decode(kept.read_bytes(), type=Project)
        if found.version == project_version():
            return found
    project = _read_manifest(_compile(work))
    write_text(kept, msgspec.json.encode(project).decode())
    return project


def _compile(work: Path) -> Nodes:
    """dbt opens an empty database to compile, in a folder of its own."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("DBT_")}
    options = [f"--{option}-dir={PROJECT_FOLDER}" for option in ("project", "profiles")]
    # Unit tests check the SQL, not the data, so the project's own test suite runs those.
    options += ["--exclude=resource_type:unit_test", "--no-use-colors", "--quiet"]
    options += ["--no-populate-cache", "--no-partial-parse", "--log-level-file=none"]
    with TemporaryDirectory(dir=work / "scratch", ignore_cleanup_errors=True) as folder:
        options += [f"--target-path={folder}", f"--log-path={folder}"]
        dbt = subprocess.run(
            [sys.executable, "-P", "-c", _RUN_DBT, "compile", *options],
            cwd=folder,
            env=inherited | {"DO_NOT_TRACK": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if dbt.returncode:
            said = (dbt.stdout + dbt.stderr).strip()[-2000:]
            raise WarehouseError(f"dbt failed, so metrics.duckdb stays as it was.\n{said}")
        nodes: Nodes = json.loads(Path(folder, "manifest.json").read_bytes())["nodes"]
    return nodes


def _read_manifest(nodes: Nodes) -> Project:
    models = {
        node["name"]: Model(
            *_query(node, nodes),
            node["description"],
            {name: column["description"] for name, column in node["columns"].items()},
            bool(node["config"]["meta"].get("by_report")),
        )
        for node in nodes.values()
        if node["resource_type"] == "model" and not _is_staging(node)
    }
    order = TopologicalSorter({name: sorted(models[name].marts) for name in sorted(models)})
    tests = [_test(node, nodes) for node in nodes.values() if node["resource_type"] == "test"]
    return Project(project_version(), [models[name] for name in order.static_order()], tests)


def _test(node: dict[str, Any], nodes: Nodes) -> DataTest:
    name, sql, sources, marts = _query(node, nodes)
    mart = nodes[node["attached_node"]]["name"] if node.get("attached_node") else min(marts)
    kind = node.get("test_metadata", {}).get("name", name)
    only_warns = node["config"]["severity"].lower() == "warn"
    check = check_name(kind, node.get("column_name"))
    by_report = kind == "grain" and "report_id" in node["test_metadata"]["kwargs"]["columns"]
    return DataTest(name, sql, sources, marts, mart, check, only_warns, by_report)


def _query(node: dict[str, Any], nodes: Nodes) -> tuple[str, str, frozenset[str], frozenset[str]]:
    sources, marts, inputs = set(), set(), list(node["depends_on"]["nodes"])
    for key in inputs:
        if key not in nodes:
            sources.add(key.rpartition(".")[2])
        elif _is_staging(nodes[key]):
            inputs += nodes[key]["depends_on"]["nodes"]
        else:
            marts.add(nodes[key]["name"])
    return node["name"], node["compiled_code"], frozenset(sources), frozenset(marts)


def _is_staging(node: dict[str, Any]) -> bool:
    return bool(node["config"]["materialized"] == "ephemeral")
