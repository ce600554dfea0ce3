"""What we rely on in Dagster beyond its documented API. Run these before raising its pin."""

import re
import time
from pathlib import Path

import dagster as dg
import pytest
from dagster._annotations import is_public
from dagster._daemon.daemon import SensorDaemon
from dagster._daemon.types import DaemonHeartbeat
from dagster_postgres.utils import create_pg_connection
from packaging.version import Version
from sqlalchemy import create_engine

from orchestration.instance import open_instance
from resources.dagster_internals import storage
from resources.dagster_internals.celery_executor import (
    POLL_SECONDS,
    celery_app,
    register_step_task,
)
from resources.dagster_internals.events import failure_of, finished_steps, materialization_of
from resources.dagster_internals.jobs import asset_keys
from resources.dagster_internals.runs import (
    last_sensor_heartbeat,
    mark_canceled,
    mark_failed,
    trigger_of,
)
from resources.home.layout import Home
from resources.planning.pipeline import open_pipeline
from tests.resources.dagster_internals import jobs

ROOT = Path(__file__).parents[3]


@pytest.fixture
def instance():
    with dg.instance_for_test() as instance:
        yield instance


def test_dagster_is_pinned_to_the_minor_version_that_is_tested():
    major, minor, *_ = Version(dg.__version__).release
    pinned = rf'"dagster>={major}\.{minor}\.\d+,<{major}\.{minor + 1}"'
    assert re.search(pinned, (ROOT / "pyproject.toml").read_text())


def test_no_other_source_uses_a_private_module_or_an_undocumented_method_of_the_instance():
    files = [
        file
        for top in ("assets", "resources", "orchestration")
        for file in (ROOT / top).rglob("*.py")
    ]
    for file in (each for each in files if each.parent.name != "dagster_internals"):
        text = file.read_text()
        assert not re.search(
            r"dagster\._|from dagster_[\w.]+ import|asset_layer|event_specific_data", text
        ), file
        for name in re.findall(r"(?<!resources\.)(?<!orchestration\.)\binstance\.(\w+)\(", text):
            assert is_public(getattr(dg.DagsterInstance, name)), (file, name)


def test_a_job_has_the_keys_of_its_selected_assets():
    seen = []

    @dg.asset
    def chosen(context: dg.AssetExecutionContext):
        seen.append(asset_keys(context.job_def))

    dg.materialize([chosen, jobs.counted], selection=[chosen])
    assert seen == [{chosen.key}]
    assert asset_keys(jobs.failing) == set()


def test_events_tell_of_materializations_and_of_each_kind_of_failure(instance):
    events = dg.materialize([jobs.counted]).all_events
    [made] = filter(None, map(materialization_of, events))
    assert made.metadata["rows_changed"].value == 3
    assert not any(map(failure_of, events))

    result = jobs.failing.execute_in_process(instance=instance, raise_on_error=False)
    steps = dict(finished_steps(instance, result.run_id))
    assert steps["fine"] is None
    assert steps["explained"].description == "The cause."
    assert (steps["crashed"].message, steps["crashed"].description) == ("ValueError: Odd.", None)
    assert not steps["crashed"].is_interrupt
    assert failure_of(result.all_events[-1]) is not None

    result = jobs.stopped.execute_in_process(raise_on_error=False)
    assert any(each.is_interrupt for each in filter(None, map(failure_of, result.all_events)))


def test_a_run_whose_process_is_gone_can_be_ended(instance):
    for mark, status in ((mark_failed, "FAILURE"), (mark_canceled, "CANCELED")):
        run = instance.create_run_for_job(jobs.failing, status=dg.DagsterRunStatus.STARTED)
        mark(instance, run, "Gone.")
        assert instance.get_run_by_id(run.run_id).status.value == status


def test_a_runs_tags_name_its_trigger_and_the_daemon_has_a_heartbeat(instance):
    sensor = dg.SensorDefinition("watch", evaluation_fn=lambda: None, job=jobs.failing)
    schedule = dg.ScheduleDefinition("nightly", cron_schedule="0 0 * * *", job=jobs.failing)
    assert trigger_of(dg.DagsterRun.tags_for_sensor(sensor)) == "sensor watch"
    assert trigger_of(dg.DagsterRun.tags_for_schedule(schedule)) == "schedule nightly"
    assert last_sensor_heartbeat(instance) is None
    instance.add_daemon_heartbeat(DaemonHeartbeat(12.0, SensorDaemon.daemon_type(), None))
    assert last_sensor_heartbeat(instance) == 12.0


def test_the_instance_is_configured_makes_all_its_tables_and_pools_its_connections(tmp_path):
    with open_pipeline(home := Home(tmp_path)) as pipeline:
        database = pipeline.database

        def tables():
            query = "select tablename from pg_tables where schemaname = :schema"
            return set(database.column(query, schema=f"{database.schema}_dagster"))

        def connections():
            database.commit()
            return set(
                database.column("select pid from pg_stat_activity where query ~ 'FROM runs'")
            )

        with open_instance(home, database) as instance:
            assert type(instance.compute_log_manager).__name__ == "NoOpComputeLogManager"
            assert type(instance.run_coordinator).__name__ == "SyncInMemoryRunCoordinator"
            assert tables() >= {"runs", "event_logs", "asset_keys", "job_ticks"}
            storage.upgrade_tables(instance)
            storage.pool_connections(instance)
            instance.get_run_records()
            kept = connections()
            instance.get_run_records()
            assert kept & connections()
        storage.drop_tables_if_unused(database)
        assert tables() == set()


def test_a_postgres_that_is_gone_gives_known_messages_and_a_known_error(
    tmp_path, caplog, monkeypatch
):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    engine = create_engine(f"postgresql+psycopg2:///none?host={tmp_path}")
    with pytest.raises(storage.StorageError), create_pg_connection(engine):
        pass
    assert caplog.records
    assert all(map(storage.is_retry_message, caplog.records))


def test_the_celery_executor_sends_each_step_through_our_task_class(instance, monkeypatch):
    pauses = []
    monkeypatch.setattr("dagster_celery.core_execution_loop.time.sleep", pauses.append)
    jobs.SENT.clear()
    with dg.execute_job(dg.reconstructable(jobs.on_celery), instance) as result:
        assert result.success
    assert jobs.SENT == ["opened", ("fine", 0), ("after", -2), "closed"]
    assert [each.step_key for each in jobs.EVENTS if each.is_step_success] == ["fine", "after"]
    assert POLL_SECONDS in pauses


@pytest.mark.filterwarnings("ignore:Task name")
def test_a_worker_registers_the_task_that_the_executor_sends():
    register_step_task(app := celery_app(jobs.IN_MEMORY))
    assert "execute_plan" in app.tasks
