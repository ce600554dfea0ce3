import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from resources.planning.pipeline import open_pipeline
from resources.warehouse.dbt_project import PROJECT_FOLDER, marts
from resources.warehouse.publishing import Warehouse, WarehouseError
from tests.support.homes import ask


def test_a_failed_test_leaves_the_old_file_in_place(home):
    published = Warehouse(home).published()
    with open_pipeline(home) as pipeline:
        pipeline.database.execute("update reports set split = null")
        with pytest.raises(WarehouseError, match="not_null_scores_split"):
            Warehouse(home).publish(pipeline.database)
    assert [path.name for path in (home.root / "warehouse").iterdir()] == [published]
    assert ask(home, "select count(split) from reports") == [(21,)]


def test_the_file_holds_only_tables_and_every_column_is_described(demo):
    query = "select table_name, column_name, comment from duckdb_columns() where not internal"
    described = [(mart.name, *column) for mart in marts() for column in mart.columns.items()]
    assert sorted(ask(demo.home, query)) == sorted(described)
    assert ask(demo.home, "select view_name from duckdb_views() where not internal") == []


def test_a_duckdb_1_client_reads_every_table(demo, tmp_path):
    version = "1.1.3"
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*install, f"--target={tmp_path}", f"duckdb=={version}"], check=True)
    queries = [
        f"select count(*), sum(length(each::text)) > 0 from {mart.name} as each" for mart in marts()
    ]
    script = (
        "import duckdb, sys; client = duckdb.connect(sys.argv[1], read_only=True);"
        "print(duckdb.__version__, [client.sql(query).fetchall() for query in sys.argv[2:]])"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script, demo.home.metrics, *queries], cwd=tmp_path, text=True
    )
    assert printed.strip() == f"{version} {[ask(demo.home, query) for query in queries]}"


def test_dbts_unit_tests_pass(demo, tmp_path):
    (tmp_path / "scratch").mkdir()
    shutil.copyfile(demo.home.metrics, tmp_path / "scratch" / "metrics.duckdb")
    folders = [f"--{option}-dir={PROJECT_FOLDER}" for option in ("project", "profiles")]
    folders += [f"--{option}-path={tmp_path / option}" for option in ("target", "log")]
    result = subprocess.run(
        [Path(sys.executable).with_name("dbt"), "test", "--select=test_type:unit", *folders],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout
    results = json.loads((tmp_path / "target" / "run_results.json").read_text())["results"]
    assert {node["status"] for node in results} == {"pass"}
