from assets.graph import planner_for
from resources.planning.pipeline import open_pipeline
from resources.store import lineage, lineage_changes

EARLIER, LATER = "pdf/tarnwell_cycles_2023", "pdf/tarnwell_cycles_2024"


def stale_results(planner):
    tasks = [task for asset in planner.graph.assets for task in planner.tasks(asset)]
    return {(task.name, stale.report_id) for task in tasks for stale in planner.stale(task)}


def test_a_look_at_the_changes_finds_what_a_look_at_everything_does(home):
    with open_pipeline(home) as pipeline:
        database, planner = pipeline.database, planner_for(pipeline)
        assert database.scalar("select count(*) from settled_tasks") > 10
        assert lineage_changes.changed_reports(database) == []

        changed = "update lineage set version = 'other' where task = 'briefs' and report_id = :id"
        database.execute(changed, id=EARLIER)
        lineage.forget_result(database, "chunks", "larkhollow_foods_2023")
        database.commit()
        found = stale_results(planner)
        assert {("changes", LATER), ("chunks", "larkhollow_foods_2023")} <= found

        planner.settle()
        assert stale_results(planner) == found
        database.execute("delete from settled_tasks")
        assert stale_results(planner) == found


def test_a_flood_of_changes_is_not_listed_and_leaves_a_short_log(home):
    with open_pipeline(home) as pipeline:
        database = pipeline.database
        flood = "insert into lineage_changes select 'chunks', n, 0 from generate_series(1, 9999) n"
        database.execute(flood)
        database.commit()
        assert lineage_changes.changed_reports(database) is None
        planner_for(pipeline).settle()
        assert lineage_changes.changed_reports(database) == []
        assert database.scalar("select pg_relation_size('lineage_changes')") < 50_000


def test_a_data_version_depends_on_the_results_and_not_on_their_history(home):
    with open_pipeline(home) as pipeline:
        database, versions = pipeline.database, []
        for change in ("version", "version || '!'", "rtrim(version, '!')"):
            database.execute(f"update lineage set version = {change} where task = 'chunks'")
            versions.append(lineage_changes.data_versions(database, ["chunks"]))
    assert versions[0] == versions[2] != versions[1]
