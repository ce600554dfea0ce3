import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from unittest import mock

import pytest

from benchmarks.crashes import change, differences, kill, results, run
from orchestration.instance import open_instance
from orchestration.launch import launch
from resources.home.layout import Home
from resources.planning.pipeline import open_pipeline
from resources.postgres.database import open_database
from resources.store import lineage
from resources.store.numbering import reset_sequences
from tests.support.homes import PRAGSUM, processes_in, record
from tests.support.inboxes import empty_home, letter, put

TEXT = {"capture_output": True, "text": True}


@pytest.fixture(scope="module")
def clean(demo, tmp_path_factory):
    """What a run that nothing disturbs makes of some changed files."""
    folder = tmp_path_factory.mktemp("clean") / "home"
    change(shutil.copytree(demo.home.root, folder, symlinks=True))
    run(folder)
    return results(folder)


@contextmanager
def small_disk(folder):
    """Gives the folder's path as this process reaches it, and the way in for a command."""
    folder.mkdir()
    script = 'mount -t tmpfs -o size=512m none "$0" && echo mounted && read _'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["unshare", "--mount", "sh", "-c", script, folder], **pipes) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user may not mount a tmpfs in a namespace of its own")
        yield Path(f"/proc/{holder.pid}/root{folder}"), ["nsenter", f"-t{holder.pid}", "--mount"]


def results_on(home, outside):
    """DuckDB can't open a file through another namespace."""
    shutil.rmtree(outside, ignore_errors=True)
    for folder in ("briefs", "summaries"):
        shutil.copytree(home / folder, outside / folder)
    shutil.copyfile(home / "metrics.duckdb", outside / "metrics.duckdb")
    return results(outside)


def test_after_three_kills_two_runs_at_once_make_a_clean_runs_tables(home, clean):
    def has_made(asset):
        return lambda: f"\n{asset} " in "\n" + (home.root / "killed-run.log").read_text()

    change(home.root)
    assert kill(home.root, "the run", (home.state / "postgres/postmaster.pid").exists)
    assert kill(home.root, "Postgres", has_made("reports"))
    assert "Traceback" not in (said := (home.root / "killed-run.log").read_text())
    assert "Postgres stopped the work" in said
    assert kill(home.root, "everything", has_made("summaries"))
    (home.summaries / ".draft-0123456789ab").write_text("half a summary")

    command = [PRAGSUM, "run", "--home", home.root]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    said = sorted(each.communicate()[0].split(".")[0] for each in both)

    assert said == ["Nothing to do", "Up to date"]
    assert differences(clean, results(home.root)) == []
    outcomes = record(home, "select outcome from runs order by started_at")
    # A run that loses its Postgres before Dagster has it can't record its own failure.
    assert outcomes[-3] in [("failed",), ("died",)]
    assert outcomes[-2:] == [("died",), ("succeeded",)]
    assert processes_in(home) == []


def test_a_run_that_dies_between_filing_a_file_and_recording_its_report_loses_nothing(tmp_path):
    put((home := empty_home(tmp_path)).root / "inbox", {"new.txt": letter("pumps")})
    dying = mock.patch("resources.store.reports.set_overrides", side_effect=RuntimeError)
    with open_pipeline(home) as pipeline:
        with dying:
            assert launch(pipeline, {"reports"}).faults
        assert not launch(pipeline, {"reports"}).faults
        assert "new" in lineage.versions(pipeline.database, "reports")


def test_a_full_disk_is_named_and_loses_nothing(demo, clean, tmp_path):
    with small_disk(tmp_path / "disk") as (disk, inside):
        change(home := shutil.copytree(demo.home.root, disk / "home", symlinks=True))
        before = results_on(home, tmp_path / "copy")
        command = [*inside, PRAGSUM, "run", "--home", tmp_path / "disk" / "home"]
        with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
            while filler.write(bytes(2**20)):
                pass
        # With no room to start Postgres, and then with too little to finish.
        for freed in (0, 600_000):
            with (disk / "filler").open("r+b") as filler:
                filler.truncate(filler.seek(0, 2) - freed)
            stopped = subprocess.run(command, **TEXT)
            assert stopped.returncode == 1, stopped.stderr
            assert "is full: free some space" in stopped.stderr
            assert "Traceback" not in stopped.stderr, stopped.stderr
            assert results_on(home, tmp_path / "copy")["summaries"] == before["summaries"]

        (disk / "filler").unlink()
        finished = subprocess.run(command, **TEXT)
        assert finished.returncode == 0, finished.stderr
        assert differences(clean, results_on(home, tmp_path / "copy")) == []


def test_dagsters_tables_are_made_whole_where_a_first_run_was_killed_among_them(tmp_path):
    home = Home(tmp_path)
    with open_pipeline(home) as pipeline:
        database = pipeline.database
        open_instance(home, database).dispose()
        database.execute(f"drop table {database.schema}_dagster.run_tags")
        database.execute("delete from dagster_storage")
        with open_instance(home, database) as instance:
            assert instance.get_run_tag_keys() == []

        database.execute("update dagster_storage set version = '1.0.0'")
        with open_instance(home, database) as instance:
            assert instance.get_runs_count() == 0
        assert database.scalar("select version from dagster_storage") != "1.0.0"


def test_numbers_that_a_crash_used_up_are_given_out_again(tmp_path):
    draw = "select nextval(pg_get_serial_sequence('snapshots', 'snapshot_id'))"
    with open_pipeline(home := Home(tmp_path)) as pipeline:
        assert [pipeline.database.scalar(draw) for _ in range(3)] == [1, 2, 3]
        with open_database(home, pipeline.settings) as other:
            reset_sequences(other)
        assert pipeline.database.scalar(draw) == 1
