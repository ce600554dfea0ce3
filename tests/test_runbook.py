import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from sqlalchemy import create_engine

from assets.graph import planner_for
from pragsum.errors import UnavailableError
from pragsum.runtime.programs import POSTGRES
from resources.home.layout import Home
from resources.home.setup import home_id, prepare_home
from resources.planning.pipeline import open_pipeline
from resources.postgres.database import open_database
from resources.postgres.server import PrivateServer
from resources.support.bundled import bundled_path
from tests.support.homes import pragsum
from tests.support.inboxes import letter, put

RUNBOOK = (Path(__file__).parents[1] / "docs" / "reference" / "runbook.md").read_text()
FIRST_ROWS = """
insert into files values ('reports', 'a.txt', '1 2 3', 'hash', '1', null, false, 'run');
insert into reports (report_id, path, bucket, split, text_hash, language, company, fiscal_year)
values ('a', 'a.txt', 7, 'train', 'hash', 'en', 'Acme plc', 2024);
insert into documents values ('a', 'Revenue rose.', '{}');
insert into reference_summaries values ('a_1.txt', 'a', 'hash', 'Revenue rose.', 'Revenue rose.');
insert into summaries
    (report_id, preset, method, is_default, text, words, version, run_id, replaced_at)
values ('a', 'report', 'ranked', false, 'Revenue fell.', 2, 'v1', 'run', now()),
    ('a', 'report', 'ranked', true, 'Revenue rose.', 2, 'v2', 'run', null);
insert into passages values (2, 0, 4, 'Highlights', 'Revenue rose.', '{paragraph}');
insert into scores values (2, 'rouge2', 0.5);
insert into key_figures values ('a', 'revenue', 10, 9, 'GBP', 4, 'Turnover');
insert into models values ('ranker-1', 'ranker', '{}', '{a}', 'run');
insert into lineage (task, report_id, inputs, version, run_id)
values ('summaries/ranked', 'a', '{}', 'v2', 'run');
insert into rebuilds (run_id, asset, data_version, input_versions, reason, rows_changed, seconds)
values ('run', 'summaries', 'v', '{}', 'new report', 1, 0.5);
"""


def follow(heading, folder, home, url="", **variables):
    [command] = re.findall(rf"### {heading}\n.*?```sh\n(.*?)```", RUNBOOK, re.DOTALL)
    names = {"PRAGSUM_HOME": str(home.root), "PRAGSUM_DATABASE_URL": url, **variables}
    path = f"{POSTGRES.ensure() / 'bin'}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(command, shell=True, check=True, cwd=folder, env=names | {"PATH": path})


def standing(home):
    """What is still to do, and how much the record and Dagster's storage hold."""
    with open_pipeline(home) as pipeline:
        database = pipeline.database
        listed = "select schemaname || '.' || tablename from pg_tables where schemaname ^@ :schema"
        tables = [name for (name,) in database.rows(listed, schema=database.schema)]
        counts = {name: database.scalar(f"select count(*) from {name}") for name in tables}
        # A restored file has new times, and noting those is itself logged.
        del counts[f"{database.schema}.table_changes"]
        texts = database.rows("select * from summaries order by summary_id")
        return planner_for(pipeline).plan().assets, counts, texts


def test_a_home_is_restored_whole_and_moves_whole_to_another_postgres(home, tmp_path, monkeypatch):
    before, restored = standing(home), Home(tmp_path / "restored")
    assert before[0] == []
    follow("Back up the home", tmp_path, home)
    follow("Restore the home", tmp_path, restored)
    assert (
        (tmp_path / "home.tar.gz").stat().st_mode & 0o77 == restored.root.stat().st_mode & 0o77 == 0
    )
    assert standing(restored) == before

    with open_pipeline(home) as pipeline:
        follow(
            "Back up your own Postgres", tmp_path, home, pipeline.database.url.render_as_string()
        )
    assert (tmp_path / "record.dump").stat().st_mode & 0o77 == 0
    shutil.rmtree(restored.state / "postgres")
    with pytest.raises(UnavailableError, match=r"\.state/postgres, is not there"):
        standing(restored)
    with PrivateServer(tmp_path).running() as url:
        monkeypatch.setenv("PRAGSUM_DATABASE_URL", url.render_as_string())
        with pytest.raises(UnavailableError, match="has no schema"):
            standing(restored)
        follow("Restore your own Postgres", tmp_path, restored, url.render_as_string())
        assert standing(restored) == before

        shutil.rmtree(restored.state)
        with pytest.raises(UnavailableError, match="write that ID"):
            standing(restored)
        follow("Find the record again", tmp_path, restored, ID=home_id(home))
        assert standing(restored)[1:] == before[1:]


@pytest.mark.skipif(os.geteuid(), reason="only root can act as another user")
def test_a_group_reads_each_new_warehouse_and_the_summaries_and_nothing_else(home, tmp_path):
    def reads(name, group):
        # From inside the home, as the test's folders above it are closed.
        as_user = {"user": 65534, "group": group, "extra_groups": [], "cwd": home.root}
        return subprocess.run(["cat", name], capture_output=True, **as_user).returncode == 0

    follow("Share the warehouse with a group", tmp_path, home, GROUP="4321")
    first = home.metrics.resolve()
    put(home.root / "inbox", {"new/a.txt": letter("anvils")})
    assert pragsum("run", "--home", home.root).returncode == 0

    assert home.metrics.resolve() != first
    for name in ("metrics.duckdb", "summaries/new/a.md"):
        assert (reads(name, 4321), reads(name, 4322)) == (True, False)
    for name in ("pragsum.toml", "inbox/new/a.txt", "models/in-use.json", ".state/id"):
        assert not reads(name, 4321)


def test_a_record_of_the_first_migration_is_upgraded_whole(tmp_path):
    settings = prepare_home(home := Home(tmp_path))
    schema, first = f"pragsum_{home_id(home)}", bundled_path("sql") / "migrations/001_record.sql"
    with PrivateServer(home.state).running() as url:
        engine = create_engine(url.set(drivername="postgresql+psycopg"))
        with engine.begin() as old:
            script = old.connection.driver_connection.execute
            script(f"create schema {schema}; set search_path = {schema}")
            script(first.read_text() + FIRST_ROWS)
            script("create table migrations (name text primary key)")
            script("insert into migrations values (%s)", [first.name])
            tables = set(re.findall(r"insert into (\w+)", FIRST_ROWS))
            query = "select to_jsonb(each) from {} as each order by each::text"
            before = {table: script(query.format(table)).fetchall() for table in tables}
        engine.dispose()

        with open_database(home, settings) as database:
            after = {table: database.rows(query.format(table)) for table in tables}
            applied = database.scalar("select count(*) from migrations")
    assert applied == len(list(first.parent.glob("*.sql")))
    before["lineage"][0][0]["task"] = "summaries/by/ranked"
    for table, rows in before.items():
        for (was,) in rows:
            assert any(now | was == now for (now,) in after[table]), (table, was)
