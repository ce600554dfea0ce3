import json
import shutil
from hashlib import sha256

import pytest

from assets.graph import planner_for
from orchestration.cli import main
from pragsum.llm import ledger
from pragsum.runtime.paths import report_cache
from resources.planning.pipeline import open_pipeline
from resources.store import runs
from tests.support.homes import ask, record, settle
from tests.support.inboxes import letter, put, read_folders

# The sample's first report, which is trained on and shown in previews, and a word of its alone.
REPORT, MARKER = "alderwick_brewery_2024", b"Alderwick"


@pytest.fixture
def command(home, capsys):
    def call(*arguments):
        capsys.readouterr()
        status = main([*arguments, "--home", str(home.root)])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments else out + err

    return call


def test_status_fails_for_what_is_new_and_retry_reads_bad_files_again(home, command, monkeypatch):
    status, shown = command("status", "--json")
    assert (status, shown["counts"]["reports"], shown["pending"]["assets"]) == (0, 25, [])
    assert {model["asset"] for model in shown["models"]} == {"embedder", "prototype", "ranker"}
    assert shown["last_run"]["outcome"] == "succeeded"

    home.summary_file(REPORT).unlink()
    assert "summaries" in command("status", "--json")[1]["pending"]["assets"]
    put(home.root / "inbox", {"bad.pdf": "no PDF"})
    assert "files to read: 1" in command("status")[1]
    read_folders(home)
    with open_pipeline(home) as pipeline:
        runs.begin(pipeline.database, "killed", "refresh", "command line")
        pipeline.database.commit()
        assert "a run is at work" in command("status")[1]
    status, shown = command("status", "--json")
    assert (status, [each["subject"] for each in shown["failures"]]) == (
        1,
        ["run killed", "bad.pdf"],
    )
    assert command("status", "--acknowledge")[0] == 0
    assert "(acknowledged)" in command("status")[1]

    (home.root / "inbox" / "bad.pdf").touch()
    with open_pipeline(home) as pipeline:
        assert not planner_for(pipeline).survey("reports").to_read
        pipeline.database.execute(
            "update reports set skipped_pages = '{3}' where report_id = :id", id=REPORT
        )
        pipeline.database.commit()
    monkeypatch.setattr("orchestration.cli.retry.bring_up_to_date", lambda _: 0)
    command("retry", REPORT)
    assert command("status", "--json")[1]["pending"]["files_to_read"] == 1
    command("retry")
    assert command("status", "--json")[1]["pending"]["files_to_read"] == 2

    put(home.root / "inbox", {"bad.pdf": "still no PDF"})
    read_folders(home)
    assert command("status")[0] == 1
    shutil.rmtree(home.root / "references")
    status, shown = command("status", "--acknowledge")
    assert (status, "references: the folder can't be read" in shown) == (1, True)


def test_trace_leads_from_a_summary_to_its_file_models_settings_and_runs(home, command):
    path = home.root / "inbox" / f"{REPORT}.txt"
    path.write_text(letter("ale"))
    settle(home)

    _, trace = command("trace", path.name, "--json")

    assert sha256(path.read_bytes()).hexdigest().startswith(trace["content_hash"])
    default = trace["summaries"][0]
    assert default["method"] == "ranked"
    assert default["why"] == "reports changed (file changed)"
    assert "demand for ale" in " ".join(passage["text"] for passage in default["passages"])
    assert default["settings"] == {"summaries.words": 400}
    models = {model["model_id"]: model for model in trace["models"]}
    assert default["models"]["ranker"] in models
    [by_prototype] = [each for each in trace["summaries"] if each["method"] == "prototype"]
    assert REPORT in models[by_prototype["models"]["embedder"]]["trained_on"]
    assert [run["outcome"] for run in trace["runs"]] == ["succeeded", "succeeded"]
    assert "this one among them" in command("trace", REPORT)[1]
    assert command("trace", REPORT[1:]) == (
        2,
        f"pragsum: There is no report {REPORT[1:]!r}. Did you mean {REPORT!r}?\n",
    )


def test_remove_leaves_no_text_in_the_home_until_it_is_undone(home, command):
    inbox, cache = home.root / "inbox", report_cache(home.root, REPORT)
    for folder in (cache, report_cache(home.root)):
        put(folder, {"llm/answer.json": MARKER.decode()})
    ledger.enter(home.root, ledger.Call("1", "2025-01-01", None, REPORT, "summary", "a model"))
    assert command("dashboard", "--output", str(home.root / "shared.html"))[0] == 0
    mine = ["warehouse/mine.duckdb", "warehouse/metrics_2024.duckdb", "summaries/.draft-memo.md"]
    put(home.root, dict.fromkeys([*mine, "dashboard.html", f"summaries/{REPORT}.md"], "Mine."))
    assert "kept as" in command("dashboard")[1]
    assert "kept as" not in command("dashboard")[1]
    mine += ["dashboard.kept.html", f"summaries/{REPORT}.kept.md"]
    held = "select count(*) from reference_summaries where report_id = :id"

    status, said = command("remove", REPORT)

    assert (status, "ranker-" in said) == (0, True)
    assert [
        path.relative_to(home.root)
        for path in home.root.rglob("*")
        if path.is_file()
        and not {"inbox", "references"} & set(path.parts)
        and MARKER in path.read_bytes()
    ] == []
    assert not (home.root / "shared.html").exists()
    assert {(home.root / name).read_text() for name in mine} == {"Mine."}
    assert f"{REPORT}.kept.md has your own text" in said
    assert ask(home, "select count(distinct report_id) from summary_history") == [(24,)]
    for table in ("chunks", "report_pages", "page_terms", "llm_calls", "dashboard_pages"):
        assert record(home, f"select from {table} where report_id = :id", id=REPORT) == []

    shutil.copy(inbox / f"{REPORT}.txt", inbox / "again.txt")
    put(home.root / "references", {f"{REPORT}_3.txt": "One more."})
    read_folders(home)
    assert record(home, "select count(*) from reports") == [(24,)]
    assert record(home, "select count(*) from reference_summaries") == [(40,)]

    assert command("remove", "--undo", f"{REPORT}.txt")[0] == 0
    assert ask(home, "select report_id, aliases from reports where len(aliases) > 0") == [
        (REPORT, ["again.txt"])
    ]
    assert record(home, held, id=REPORT) == [(3,)]
