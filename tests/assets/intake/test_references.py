from dataclasses import replace

from orchestration.launch import launch
from resources.planning.pipeline import open_pipeline
from resources.planning.planner import Planner
from resources.store import references
from tests.support.inboxes import empty_home, letter, put, read_folders


def test_a_folder_that_is_away_for_a_moment_withdraws_no_reference(tmp_path, monkeypatch):
    home, survey = empty_home(tmp_path), Planner.survey
    put(home.root / "inbox", {"a.txt": letter("anvils")})
    put(home.root / "references", {"a_1.txt": "Anvils sold well.", "a_2.txt": "So they did."})
    read_folders(home)
    (home.root / "references" / "a_2.txt").unlink()

    def away_once(planner, folder):
        monkeypatch.undo()
        return replace(survey(planner, folder), vanished=["a_1.txt", "a_2.txt"], present=0)

    with open_pipeline(home) as pipeline:
        monkeypatch.setattr(Planner, "survey", away_once)
        assert not launch(pipeline, {"reference_summaries"}).faults
        assert references.paths(pipeline.database, "a") == ["a_1.txt"]
