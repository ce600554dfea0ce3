import csv
import json
import os

from assets.graph import planner_for
from orchestration.cli import main
from pragsum.llm.runs import dry_run
from resources.operations.judge_estimate import estimate_judging
from resources.planning.pipeline import open_pipeline
from resources.warehouse.publishing import Warehouse
from tests.support.homes import ask, configure, record, settle
from tests.support.llm_server import Refusal, choice, scripted_server

JUDGED = "select count(*), count(value) from scores where metric = 'summqq_focus'"
CHEAP = "select count(*), sum(value::numeric) from scores where metric not like 'su%'"


def test_a_costly_metric_fails_alone_and_is_computed_once_for_each_summary(home):
    cheap = record(home, CHEAP)
    configure(home, 'scores.metrics = ["summqq_focus"]\nscores.test_only = true')
    with scripted_server([Refusal(401)]) as server:
        os.environ.update(server.environment)
        settle(home)
        assert (record(home, JUDGED), record(home, CHEAP)) == ([(75, 0)], cheap)

    with scripted_server([choice("4", top=[{"4": 0.5, "5": 0.5}])]) as server:
        os.environ.update(server.environment)
        with open_pipeline(home) as pipeline, dry_run() as estimate:
            estimate_judging(planner_for(pipeline))
        assert (estimate.calls, server.requests) == (15, [])
        assert settle(home)["scores"] == 15
        assert record(home, JUDGED) == [(75, 15)]

        # With no cached replies, only the record can spare the calls.
        for reply in (home.state / "cache").rglob("llm/*.json"):
            reply.unlink()
        server.requests.clear()
        (folder := home.root / "systems" / "theirs" / "test").mkdir(parents=True)
        (folder / "orrisdale_tools_2023.txt").write_text("The toolmaker had a good year.")
        settle(home)
        assert (len(server.requests), record(home, JUDGED)) == (1, [(76, 16)])

    configure(home, "")
    assert settle(home)["scores"] == 2 * 76  # with supported_figures
    assert record(home, "select count(*) from task_failures") == [(0,)]


def test_ratings_reach_the_meta_evaluation_and_stay_with_the_text_that_was_rated(
    home, tmp_path, capsys
):
    sheet, in_home = tmp_path / "ana.csv", ["--home", str(home.root)]
    assert main(["ratings", "export", str(sheet), "--reports", "16", *in_home]) == 0
    assert main(["ratings", "export", str(sheet), *in_home]) == 2
    header, *rows = csv.reader(sheet.read_text("utf-8-sig").splitlines(keepends=True))
    methods = dict(
        record(home, "select item, method from sheet_items join summaries using (summary_id)")
    )
    assert len(rows) == 48
    assert len({methods[row[0]] for row in rows[::3]}) > 1
    assert not {cell for row in rows for cell in row} & set(methods.values())

    # The summaries are replaced while the sheet is out. Its rater likes long ones.
    configure(home, "summaries.words = 100")
    with sheet.open("w", newline="") as file:
        rated = ([*row[:5], 1 + len(row[4].split()) / 100] for row in rows)
        csv.writer(file, delimiter=";").writerows([header, *rated])
    (folder := home.root / "ratings").mkdir(exist_ok=True)
    records = (
        {"doc_id": d, "system": s, "summary": "Sales rose. " * s, "brevity": -s}
        for d in range(5)
        for s in (1, 2, 3)
    )
    (folder / "own.jsonl").write_text("\n".join(map(json.dumps, records)))
    settle(home)
    for more in ([], [], ["--rater", "Ben"]):
        assert main(["ratings", "import", str(sheet), *more, *in_home]) == 0
    assert "48 ratings by ana; 0 new or changed" in capsys.readouterr().out
    assert "scores" not in settle(home)
    assert settle(home) == {}

    with open_pipeline(home) as pipeline:
        Warehouse(home).publish(pipeline.database)
    stored = ask(home, "select rater, summary, is_current from ratings")
    assert sorted(stored) == sorted(
        (name, row[4], False) for row in rows for name in ("ana", "Ben")
    )
    query = "select dataset, round(spearman, 9) from meta_evaluation where metric = 'words'"
    assert sorted(ask(home, query)) == 2 * [("imported/report", 1)] + 2 * [("own", -1)]
    query = (
        "select distinct reason from meta_evaluation where dataset = 'own' and metric = 'rouge2'"
    )
    assert ask(home, query) == [("there is no reference",)]
