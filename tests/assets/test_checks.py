from orchestration.instance import open_instance
from orchestration.launch import launch
from resources.planning.pipeline import open_pipeline
from tests.support.homes import record, settle

FAILED = "select task from lineage where error is not null order by task"
ASSETS = {"chunk_embeddings", "retrieved_chunks", "summaries", "scores", "hnsw_index"}


def run_checks(pipeline):
    launched = launch(pipeline, ASSETS)
    assert not launched.faults
    with open_instance(pipeline.home, pipeline.database) as instance:
        events = [entry.dagster_event for entry in instance.all_logs(launched.run_id)]
    kind = "ASSET_CHECK_EVALUATION"
    found = [e.event_specific_data for e in events if e and e.event_type_value == kind]
    return {check.check_name: check.passed for check in found}


def test_five_checks_run_with_their_assets_and_pass(home):
    with open_pipeline(home) as pipeline:
        assert list(run_checks(pipeline).values()) == [True] * 5
    assert record(home, FAILED) == []


def test_lost_rows_fail_their_checks_and_the_next_run_makes_them_again(home):
    with open_pipeline(home) as pipeline:
        database, one = pipeline.database, "report_id = 'larkhollow_foods_2023'"
        database.execute(f"delete from {pipeline.vectors().name} where {one} and position = 2")
        database.execute(f"delete from summaries where {one} and is_default")
        database.commit()
        launch(pipeline, {"chunk_embeddings", "retrieved_chunks", "summaries"})
    assert record(home, FAILED) == [
        ("checks/every_readable_report_has_a_summary",),
        ("checks/vectors_are_complete_and_finite",),
    ]
    settle(home)
    assert record(home, FAILED) == []
    assert record(home, "select count(*) from summaries where is_default") == [(25,)]


def test_a_poor_method_and_a_poor_graph_fail_their_checks(home):
    with open_pipeline(home) as pipeline:
        database, table = pipeline.database, pipeline.vectors()
        database.execute("update reports set split = 'test'")
        database.execute(
            """
            update scores set value = 0 where metric = 'fns_rouge2' and value is not null
                and summary_id in (select summary_id from summaries where is_default)
            """
        )
        # Dead entries crowd the live ones out of every answer.
        for shard in table.shards():
            database.execute(
                f"""
                insert into {shard.name}
                select report_id, -at, 0, 0, '', embedding * array(
                    select 1 + random() + 0 * at from generate_series(1, 128)
                )::halfvec, true
                from (select * from {shard.name} order by position limit 4) as few,
                    lateral generate_series(position * 100 + 1, position * 100 + 60) as at
                on conflict do nothing
                """
            )
        database.execute(f"delete from {table.name} where position < 0")
        database.commit()
        passed = run_checks(pipeline)
    assert {name for name in passed if not passed[name]} == {
        "quality_is_not_below_the_baseline",
        "recall_is_high",
        "no_test_report_was_trained_on",
    }
