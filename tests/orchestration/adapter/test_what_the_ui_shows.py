import dagster as dg
from dagster._core.definitions.data_version import CachingStaleStatusResolver, StaleStatus
from dagster._core.loader import LoadingContextForTest

from assets.graph import planner_for
from assets.warehouse.describing import RUN_LOG
from orchestration.adapter.keys import mart_key
from orchestration.definitions import defs
from orchestration.instance import open_instance
from orchestration.launch import launch
from resources.dagster_internals.staleness import synced_by
from resources.home.previews import read_preview
from resources.planning.pipeline import open_pipeline
from tests.support.inboxes import letter, put

GRAPH = defs.resolve_asset_graph()


def run(pipeline):
    return launch(pipeline, planner_for(pipeline).plan().assets)


def failed_checks(instance):
    records = map(instance.get_latest_asset_check_evaluation_record, GRAPH.asset_check_keys)
    return {record.key.to_user_string() for record in records if not record.evaluation.passed}


def unsynced(instance):
    resolver = CachingStaleStatusResolver(instance, GRAPH, LoadingContextForTest(instance))
    with synced_by(mart_key(RUN_LOG)):
        statuses = {key: resolver.get_status(key) for key in GRAPH.get_all_asset_keys()}
    return {key.to_user_string() for key in statuses if statuses[key] != StaleStatus.FRESH}


def test_a_new_and_a_broken_file_show_as_reasons_and_failed_checks(home, capsys):
    put(home.root / "inbox", {"new.txt": letter(1), "cut.pdf": "%PDF-1.7\n1 0 obj"})
    with open_pipeline(home) as pipeline, open_instance(home, pipeline.database) as instance:
        assert failed_checks(instance) == unsynced(instance) == set()
        launch(pipeline, {"reports"})
        assert "chunks" in unsynced(instance)
        run_id = run(pipeline).run_id

        assert unsynced(instance) == set()
        assert failed_checks(instance) == {
            "reports:every_file_can_be_read",
            "warehouse/failures:nothing_stands_failed",
        }
        events = instance.all_logs(run_id, dg.DagsterEventType.ASSET_MATERIALIZATION)
        made = {
            each.asset_key.path[-1]: {key: value.value for key, value in each.metadata.items()}
            for each in (event.asset_materialization for event in events)
        }
        on_the_jobs_page = dg.RunsFilter(tags={".dagster/repository": "__repository__@pragsum"})
        assert run_id in instance.get_run_ids(on_the_jobs_page)
    assert all(each["reason"] and "rows_changed" in each for each in made.values())
    assert (made["chunks"]["reason"], made["reports_table"]["rows_changed"]) == ("new report", 2)
    assert made["brief_passages"]["reason"] == "new report"
    assert made["reports_table"]["reason"].startswith("new file (2)")
    assert "knowledge_table" not in made
    for asset in ("summaries", "passages"):
        assert "new.txt" in read_preview(home, made[asset]["files"].rpartition("/")[2])
    printed = capsys.readouterr().err
    assert "new report" in printed
    assert "sentiment" not in printed


def test_a_failed_test_of_dbts_is_a_failed_check_of_its_table(home):
    put(home.root / "inbox", {"new.txt": letter(1)})
    with open_pipeline(home) as pipeline, open_instance(home, pipeline.database) as instance:
        pipeline.database.execute("alter table warnings drop constraint warnings_pkey")
        pipeline.database.execute("insert into warnings table warnings")
        pipeline.database.commit()
        [fault] = run(pipeline).faults
        assert "metrics.duckdb stays as it was" in fault
        assert failed_checks(instance) == {"warehouse/warnings:grain"}
