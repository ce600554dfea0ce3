from queue import SimpleQueue

from resources.home.arrivals import on_arrival
from resources.home.folders import LocalFolder, RemoteFolder
from resources.home.layout import Home


def test_a_report_is_told_of_but_not_a_temporary_file_or_the_homes_own(tmp_path):
    for folder in ("home", "2024"):
        (tmp_path / folder).mkdir()
    told, report = SimpleQueue(), tmp_path / "2024" / "acme.pdf"
    with on_arrival(Home(tmp_path / "home"), LocalFolder(tmp_path), lambda: told.put(True)):
        (tmp_path / "home" / "brief.md").write_text("Revenue rose.")
        report.with_suffix(".part").write_text("Revenue rose.")
        report.with_suffix(".part").rename(report)
        assert told.get(timeout=60)
    assert told.empty()


def test_a_folder_that_cannot_be_watched_is_left_to_the_sensors_looks(tmp_path):
    told = []
    for folder in (LocalFolder(tmp_path / "missing"), RemoteFolder("memory://reports")):
        with on_arrival(Home(tmp_path), folder, lambda: told.append(True)):
            (tmp_path / "acme.txt").write_text("Revenue rose.")
    assert not told
