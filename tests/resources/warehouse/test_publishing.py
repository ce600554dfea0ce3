import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from resources.planning.pipeline import open_pipeline
from resources.store import lineage
from resources.warehouse.compiling import WarehouseError, compiled_project
from resources.warehouse.dbt_project import PROJECT_FOLDER, marts
from resources.warehouse.publishing import Warehouse
from tests.support.homes import ask


def test_a_failed_test_leaves_the_old_file_in_place(home):
    published = Warehouse(home).published()
    with open_pipeline(home) as pipeline:
        pipeline.database.execute("update reports set split = null")
        with pytest.raises(WarehouseError, match="not_null_scores_split"):
            Warehouse(home).publish(pipeline.database)
    assert [path.name for path in (home.root / "warehouse").glob("[!.]*")] == [published]
    assert ask(home, "select count(split) from reports") == [(21,)]


AWKWARD = 'a "quote", a \\ and a\r\nline\n\\.\né'


def everything(home):
    return {mart.name: ask(home, f"from {mart.name} order by all") for mart in marts()}


def publish(home, statements=()):
    with open_pipeline(home) as pipeline:
        for statement in statements:
            pipeline.database.execute(statement, text=AWKWARD)
        published = Warehouse(home).publish(pipeline.database)
        name, stamp = published.file_name, published.stamp
        lineage.record(pipeline.database, "warehouse", "", {}, "run", version=name, details=stamp)
        pipeline.database.commit()
    return published


def test_only_what_changed_is_built_and_the_file_equals_one_built_whole(home):
    first, second, third = (row[0] for row in ask(home, "select report_id from reports limit 3"))
    published = publish(
        home,
        [
            f"update reports set company = :text where report_id = '{first}'",
            f"delete from summaries where report_id = '{second}' and not is_default",
            f"""update passages set text = :text, section = '' where position = 1
            and summary_id in (select summary_id from summaries where report_id = '{third}')""",
            "delete from report_details",
        ],
    )
    assert published.whole_because is None
    assert not published.built.keys() & {"knowledge", "models", "statement_lines"}
    assert published.built["reports"].rows_changed == 1
    assert published.built["passages"].scope == {second, third}
    assert ask(home, "select distinct text from passages where section = ''") == [(AWKWARD,)]
    patched = everything(home)
    assert not any(one.rows_changed for one in publish(home).built.values())

    home.metrics.unlink()
    assert publish(home).whole_because
    assert everything(home) == patched


def test_a_file_that_was_written_to_is_not_built_on(home):
    with duckdb.connect(home.metrics.resolve()) as analyst:
        analyst.execute("delete from passages")
    assert "written to" in publish(home).whole_because
    assert ask(home, "select count(*) > 0 from passages") == [(True,)]


def test_each_of_dbts_tests_is_declared_as_a_check(demo):
    tests = compiled_project(demo.home.state / "dbt").tests
    declared = [(mart.name, check) for mart in marts() for check in mart.checks]
    assert sorted((test.mart, test.check) for test in tests) == sorted(declared)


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
    shutil.copyfile(demo.home.metrics, tmp_path / "metrics.duckdb")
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
