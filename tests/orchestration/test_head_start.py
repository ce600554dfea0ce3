import os
import signal

import pytest

from assets.definition import Asset
from assets.graph import planner_for
from orchestration.head_start import head_start
from orchestration.instance import open_instance
from orchestration.launch import launch
from pragsum.errors import UnavailableError
from resources.planning.pipeline import open_pipeline
from resources.store import runs
from tests.support.inboxes import letter, put


@pytest.fixture
def run_with(home, monkeypatch):
    """Runs on a new report. Gives the faults, the reasons, what was made here, and the log."""
    put(home.root / "inbox", {"new.txt": letter(1)})
    materialize, parent, made_here = Asset.materialize, os.getpid(), []

    def run(before_summaries):
        def watched(asset, step):
            made_here.append(asset.name)
            if asset.name == "summaries":
                before_summaries(step, os.getpid() == parent)
            return materialize(asset, step)

        monkeypatch.setattr(Asset, "materialize", watched)
        with open_pipeline(home) as pipeline:
            plan = planner_for(pipeline).plan()
            with head_start(pipeline, plan) as run_id:
                faults = launch(pipeline, set(plan.assets) - {"warehouse"}, run_id=run_id).faults
            with open_instance(home, pipeline.database) as instance:
                events = instance.all_logs(run_id)
        made = [each.asset_materialization for each in events if each.asset_materialization]
        reasons = {each.asset_key.path[0]: each.metadata["reason"].value for each in made}
        return faults, reasons, made_here, [each.user_message for each in events]

    return run


def test_dagster_records_what_the_head_start_made_and_logged(run_with):
    faults, reasons, made_here, log = run_with(lambda step, _: step.log.warning("A hint."))
    assert (faults, made_here) == ([], [])
    assert (reasons["reports"], reasons["summaries"]) == ("new file", "new report")
    assert "A hint." in log
    assert not {"meta_evaluation", "outside_summaries"} & reasons.keys()


def test_the_steps_do_what_a_head_start_that_died_has_left(run_with, home):
    faults, reasons, made_here, _ = run_with(
        lambda _, is_parent: is_parent or signal.raise_signal(signal.SIGKILL)
    )
    assert (faults, made_here[0], reasons["briefs"]) == ([], "summaries", "new report")
    assert home.summary_file("new").exists()


def test_a_fault_fails_its_step_once_and_the_other_assets_go_on(run_with):
    def fail(*_):
        raise UnavailableError("The server is down.")

    faults, reasons, made_here, _ = run_with(fail)
    assert (faults, made_here) == (["summaries failed: The server is down."], [])
    assert {"summaries", "scores", "word_index"} & reasons.keys() == {"word_index"}


def test_a_run_that_is_stopped_before_dagster_has_it_does_not_count_as_died(home):
    put(home.root / "inbox", {"new.txt": letter(1)})
    with open_pipeline(home) as pipeline:
        with pytest.raises(KeyboardInterrupt), head_start(pipeline, planner_for(pipeline).plan()):
            raise KeyboardInterrupt
        assert runs.last_run(pipeline.database).outcome == "stopped"
