import os
from datetime import UTC, datetime, timedelta

import dagster as dg

from orchestration.instance import open_instance
from orchestration.launch import launch
from resources.instance.runs import forget_old_runs, runs_in_flight
from resources.planning.pipeline import open_pipeline
from resources.store import locks, runs


@dg.job
def nothing():
    pass


def test_a_run_is_in_flight_only_while_it_lives_or_may_yet_start(home):
    with open_pipeline(home) as pipeline, open_instance(home, pipeline.database) as instance:
        database, started = pipeline.database, dg.DagsterRunStatus.STARTED
        alive, dead, starting = (
            instance.create_run_for_job(nothing, status=started).run_id for _ in range(3)
        )
        locks.take(database, alive)
        for run_id in (alive, dead):
            runs.begin(database, run_id, "nothing", "a test")

        assert {run.run_id for run in runs_in_flight(instance, database)} == {alive, starting}
        assert instance.get_run_by_id(dead).is_failure
        assert runs.last_run(database).outcome == "died"
        assert [run.run_id for run in runs_in_flight(instance, database, timedelta())] == [alive]

        runs.begin(database, "from cron", "nothing", runs.COMMAND_LINE)
        runs.mark_stopped(database, died_before=dead)
        outcomes = [runs.find(database, each).outcome for each in (alive, dead, "from cron")]
        assert outcomes == ["stopped", "died", "died"]


def test_old_runs_lose_their_logs_but_not_their_rebuilds_and_each_asset_keeps_its_latest(home):
    with open_pipeline(home) as pipeline, open_instance(home, pipeline.database) as instance:
        database, first = pipeline.database, runs.last_run(pipeline.database).run_id
        *_, last = (launch(pipeline, ["key_figures"]).run_id for _ in range(3))

        forget_old_runs(instance, database, datetime.now(UTC) - timedelta(days=1))
        assert instance.get_runs_count() == 4
        forget_old_runs(instance, database, datetime.now(UTC) + timedelta(days=1))

        logged = database.rows(f"select distinct run_id from {database.schema}_dagster.event_logs")
        assert {run_id for (run_id,) in logged} == {first, last}
        assert database.scalar("select count(distinct run_id) from rebuilds") == 4
        assert set(instance.get_run_ids()) == {first, last}
        assert instance.get_latest_materialization_event(dg.AssetKey("ranker"))


def test_every_kind_of_tick_and_the_servers_log_are_bounded(home):
    (log := home.state / "postgres.log").write_bytes(b"ERROR: again\n" * 2**18)
    with open_pipeline(home) as pipeline, open_instance(home, pipeline.database) as instance:
        kept = instance.get_settings("retention")
    for kind in ("sensor", "schedule"):
        days = kept[kind]["purge_after_days"]
        assert all(0 < days[tick] <= 90 for tick in ("skipped", "started", "failure", "success"))
    assert log.stat().st_size < 2**20


def test_failed_inputs_and_assets_are_recorded_and_told_of_once(home):
    (home.root / "pragsum.toml").write_text('alerts.command = "cat >> told"')
    (empty := home.root / "inbox" / "empty.txt").touch()
    os.utime(empty, (1e9, 1e9))
    with open_pipeline(home) as pipeline:
        for _ in range(2):
            # The word limit is new, so `scores` would be made from stale summaries.
            launched = launch(pipeline, ["reports", "scores"])
        last = runs.last_run(pipeline.database)
    assert (last.outcome, last.launched_by) == ("failed", "command line")
    assert last.faults == launched.faults
    heading, *lines = (home.root / "told").read_text().splitlines()
    assert heading.startswith("pragsum has 2 new failures")
    assert [line.split(": ")[:2] for line in lines] == [
        ["Failed input", "empty.txt"],
        ["Failed asset", "scores"],
    ]
