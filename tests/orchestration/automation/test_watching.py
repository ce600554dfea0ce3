import os
import shutil

import dagster as dg
import pytest
from pydantic import ValidationError

from orchestration.assembly import build_definitions
from orchestration.automation.watching import build_trigger
from orchestration.instance import open_instance
from pragsum.settings import Settings
from pragsum.settings.intake import Watch
from resources.dagster_internals.daemon import TickError
from resources.home.folders import LocalFolder
from resources.planning.pipeline import open_pipeline
from resources.postgres.database import open_database
from tests.support.homes import configure, pragsum
from tests.support.inboxes import letter, put


def test_the_sensor_asks_for_one_run_for_many_files_and_says_why_it_skips(home, monkeypatch):
    configure(home, "watch.quiet_seconds = 0")
    os.environ["PRAGSUM_HOME"] = str(home.root)
    sensor, schedule = build_trigger(Watch()), build_trigger(Watch(cron="0 2 * * *"))
    assert (sensor.default_status.value, schedule.default_status.value) == ("RUNNING", "RUNNING")
    repository = build_definitions(home, on_cluster=False).get_repository_def()
    with open_database(home, Settings()) as database, open_instance(home, database) as instance:
        context = dg.build_sensor_context(instance=instance, repository_def=repository)
        sensor(context)  # the copied home's files all have new times
        monkeypatch.setattr(LocalFolder, "load", None)
        assert sensor(context).skip_message == "Nothing has changed."

        put(home.root / "inbox", {f"{number}.txt": letter(number) for number in range(1000)})
        with open_pipeline(home):
            assert "A run is at work" in sensor(context).skip_message
        request = sensor(context)
        assert {"reports", "summaries", "warehouse"} <= {k.path[0] for k in request.asset_selection}
        assert request.run_key is None
        assert "tried again in 30 s" in sensor(context).skip_message

        on_time = dg.build_schedule_context(instance=instance, repository_def=repository)
        [scheduled] = schedule.evaluate_tick(on_time).run_requests
        assert set(scheduled.asset_selection) == set(request.asset_selection)

        # A time that falls within a run is made up for after it, and several times by one run.
        with open_pipeline(home):
            [waiting] = schedule.evaluate_tick(on_time).run_requests
            assert waiting.asset_selection is None
            instance.add_run(dg.DagsterRun("refresh", tags=waiting.tags))
            assert "waiting for its turn" in schedule.evaluate_tick(on_time).skip_message

        configure(home, "watch.seconds = 0")
        with pytest.raises(TickError, match=r"watch\.seconds should be"):
            sensor(context)


def test_a_vanished_folder_fails_each_tick_once_a_run_has_noted_it(home):
    shutil.rmtree(home.root / "inbox")
    assert pragsum("run", "--home", home.root).returncode == 1
    with open_database(home, Settings()) as database, open_instance(home, database) as instance:
        sensor, context = build_trigger(Watch()), dg.build_sensor_context(instance=instance)
        assert "inbox" in sensor(context).skip_message
        with pytest.raises(TickError, match="inbox"):
            sensor(context)
        key = dg.AssetCheckKey(dg.AssetKey("reports"), "every_file_can_be_read")
        assert not instance.get_latest_asset_check_evaluation_record(key).evaluation.passed


def test_the_sensor_says_when_there_is_no_home(tmp_path):
    os.environ["PRAGSUM_HOME"] = str(tmp_path / "none")
    with pytest.raises(TickError, match="There is no home"):
        build_trigger(Watch())(dg.build_sensor_context())


@pytest.mark.parametrize("cron", ["daily", "61 * * * *", "0 0 30 2 *", "* * * * * *"])
def test_a_cron_expression_that_would_never_run_is_refused(cron):
    with pytest.raises(ValidationError, match="minute, hour, day"):
        Watch(cron=cron)
