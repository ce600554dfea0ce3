import shutil
import subprocess
import sys
import time

import psutil
import pytest

from resources.home.layout import Home
from tests.support.homes import PRAGSUM, ask, configure, json_lines, pragsum, processes_in, record

HOLD = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "read-only")
if sys.argv[2] == "read-write":
    connection.execute("delete from reports; create table mine as select 1")
print("open", flush=True)
sys.stdin.read()
"""
NOTE = "Chair's statement\n\nRevenue rose by a tenth, and the Board proposes a higher dividend.\n"


def test_a_second_run_launches_nothing_even_where_files_were_touched(home):
    result = pragsum("run", "--home", home.root, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (result.returncode, result.stdout.split(".")[0]) == (0, "Nothing to do")
    assert " dagster\n" not in result.stderr
    assert " torch\n" not in result.stderr


def test_a_dry_run_plans_for_the_folder_that_it_is_given_and_does_not_remember_it(home, tmp_path):
    (other := tmp_path / "other").mkdir()
    (other / "note.txt").write_text(NOTE)
    settings = (home.root / "pragsum.toml").read_text()

    result = pragsum("run", "--dry-run", "--reports", other, "--home", home.root)

    assert result.stdout.startswith("A run would make: reports")
    assert (home.root / "pragsum.toml").read_text() == settings
    assert pragsum("run", "--home", home.root).stdout.startswith("Nothing to do")


@pytest.mark.parametrize("mode", ["read-only", "read-write"])
def test_a_run_publishes_while_an_analyst_holds_the_file(home, mode):
    (home.root / "inbox" / "note.txt").write_text(NOTE)
    command = [sys.executable, "-c", HOLD, home.metrics, mode]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as analyst:
        assert analyst.stdout.readline() == b"open\n"
        assert pragsum("run", "--home", home.root).returncode == 0
        assert ask(home, "select count(*) from reports") == [(26,)]
    assert ask(home, "select count(*) from reports") == [(26,)]


def test_bad_files_fail_alone_and_the_folders_are_remembered(tmp_path):
    reports, references, home = tmp_path / "in", tmp_path / "refs", Home(tmp_path / "home")
    reports.mkdir(), references.mkdir()
    (reports / "good.TXT").write_text(NOTE, "utf-16")
    (reports / "good.md").write_text(NOTE)
    (reports / "empty.txt").touch()
    (reports / "cut.pdf").write_bytes(b"%PDF-1.7\n1 0 obj")
    (reports / "old.doc").write_bytes(b"\xd0\xcf")
    (references / "nobody_1.txt").write_text(NOTE)

    result = pragsum(
        "run", "--home", "home", "--reports", "in", "--references", "refs", cwd=tmp_path
    )

    assert result.returncode == 1
    for named in ("Failed: empty.txt", "Failed: cut.pdf", "nobody_1.txt", "Skipped old.doc"):
        assert named in result.stderr
    assert ask(home, "select report_id, status, error is null from reports") == [
        ("cut", "failed", False),
        ("empty", "failed", False),
        ("good", "ok", True),
        ("good.md", "ok", True),
    ]
    assert sorted(path.name for path in home.summaries.iterdir()) == ["good.md", "good.md.md"]
    again = pragsum("run", "--home", home.root)
    assert (again.returncode, again.stdout.split(".")[0]) == (0, "Nothing to do")
    assert "Failed earlier: empty.txt" in again.stderr


def test_the_leaderboard_counts_no_copy_and_nothing_that_was_trained_on(home):
    board = "select sum(reports) from leaderboard"
    before = ask(home, board)
    [(trained,)] = record(home, "select min(report_id) from training_reports")
    for report_id in (trained, f"test/{min((home.root / 'inbox/test').iterdir()).stem}"):
        name = f"test/copy of {report_id.removeprefix('test/')}.txt"
        # The same text in other bytes, which is no alias.
        text = (home.root / "inbox" / f"{report_id}.txt").read_text()
        (home.root / "inbox" / name).write_text(text, "utf-16")
        shutil.copy(home.root / f"references/{report_id}_1.txt", home.root / "references" / name)
    assert pragsum("run", "--home", home.root).returncode == 0
    assert ask(home, "select count(*) from reports where split = 'test'") == [(7,)]
    assert ask(home, board) == before


def test_deleted_results_are_made_again(home):
    summary = next(home.summaries.glob("*.md"))
    text = summary.read_text()
    summary.unlink(), home.metrics.unlink(), shutil.rmtree(home.root / "warehouse")
    assert pragsum("run", "--home", home.root).returncode == 0
    assert summary.read_text() == text
    assert ask(home, "select count(*) from summary_history") == [(75,)]


def test_a_plain_run_finishes_the_work_of_one_that_was_killed_with_its_postgres(home):
    before = ask(home, "select report_id, method, text from summaries where method = 'ranked'")
    configure(home, "labels.judging_threshold = 0.4\nindex.m = 16")
    with subprocess.Popen([PRAGSUM, "run", "--home", home.root], stderr=subprocess.PIPE) as run:
        assert run.stderr.readline().startswith(b"labelled chunks")
        server = int((home.state / "postgres" / "postmaster.pid").read_text().split()[0])
        for process in (*psutil.Process(run.pid).children(recursive=True), run):
            process.kill()
        psutil.Process(server).kill()

    assert pragsum("run", "--home", home.root).returncode == 0

    assert (
        ask(home, "select report_id, method, text from summaries where method = 'ranked'") == before
    )
    [(schema,)] = record(home, "select current_schema()")
    statuses = record(home, f"select status from {schema}_dagster.runs order by id")
    assert statuses == [("SUCCESS",), ("FAILURE",), ("SUCCESS",)]
    assert processes_in(home) == []


def test_a_run_that_is_asked_to_end_leaves_nothing_running(home):
    (home.root / "inbox" / "note.txt").write_text(NOTE)
    with subprocess.Popen([PRAGSUM, "run", "--home", home.root], stderr=subprocess.PIPE) as run:
        run.stderr.readline()
        time.sleep(0.1)
        run.terminate()
        assert b"Traceback" not in run.communicate()[1]
    assert run.returncode == 130
    assert processes_in(home) == []


def test_the_command_line_and_the_pipeline_give_the_same_text(demo):
    for method in ("ranked", "prototype", "lead"):
        inbox, where = demo.home.root / "inbox", f"where method = '{method}'"
        result = pragsum("summarize", inbox, "--home", demo.home.root, "--method", method, "--json")
        query = f"select path, text from summaries join reports using (report_id) {where}"
        stored = {str(inbox / path): text for path, text in ask(demo.home, query)}
        assert {row["file"]: row["text"] for row in json_lines(result)} == stored


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--reports", "nowhere"], "nowhere is not one"),
        (["--reports", ".", "--references", "."], "give each its own folder"),
    ],
)
def test_a_wrong_folder_is_a_wrong_call(tmp_path, arguments, named):
    result = pragsum("run", *arguments, cwd=tmp_path)
    assert result.returncode == 2
    assert named in result.stderr
