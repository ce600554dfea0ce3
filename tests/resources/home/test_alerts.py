import json

import psutil
import pytest

from pragsum.errors import UnavailableError
from pragsum.settings.runtime import Alerts
from resources.home.alerts import alert, alerting
from resources.home.layout import Home
from resources.support.processes import is_alive
from tests.support.servers import wait_until

APPEND = Alerts(command="cat >> told")


def told(home):
    path = home.root / "told"
    lines = path.read_text().splitlines() if path.exists() else []
    path.unlink(missing_ok=True)
    return lines[1:]


def test_a_failure_is_told_once_and_again_only_if_it_comes_back_or_changes(tmp_path):
    home = Home(tmp_path)
    steps = [
        ({"a.pdf": "cut at byte 10"}, ["Failed input: a.pdf: cut at byte 10"]),
        ({"a.pdf": "cut at byte 20"}, []),
        ({"a.pdf": "cut at byte 20", "b.pdf": "empty"}, ["Failed input: b.pdf: empty"]),
        ({"b.pdf": "locked"}, ["Failed input: b.pdf: locked"]),
        ({"a.pdf": "cut at byte 20", "b.pdf": "locked"}, ["Failed input: a.pdf: cut at byte 20"]),
    ]
    for standing, expected in steps:
        alert(home, APPEND, {"input": standing})
        assert told(home) == expected


def test_an_asset_that_a_run_left_out_is_not_taken_to_be_mended(tmp_path):
    home, broken = Home(tmp_path), {"asset": {"ranker": "no memory"}}
    alert(home, APPEND, broken)
    assert told(home)
    for tried, is_news in ((["reports"], False), (["ranker"], True)):
        alert(home, APPEND, {"asset": {}}, recovered={"asset": tried})
        alert(home, APPEND, broken)
        assert bool(told(home)) == is_news


def test_names_reach_the_command_as_data_and_thousands_make_one_call(tmp_path):
    name = "$(touch made)`touch made`'; touch made\n~!touch made\x1b[2J\0.pdf"
    command = Alerts(command='cat >> told; printf %s "$PRAGSUM_ALERT" >> json')
    standing = {name: "é" * 9000} | {f"{number}.pdf": "empty" for number in range(3000)}
    alert(Home(tmp_path), command, {"input": standing})
    assert not (tmp_path / "made").exists()
    lines = told(Home(tmp_path))
    assert len(lines) == 3001
    assert all(line.startswith("Failed input: ") and line.isprintable() for line in lines)
    found = json.loads((tmp_path / "json").read_text())
    assert (found["count"], len(found["failures"])) == (3001, 20)
    assert found["failures"][0]["subject"].startswith("$(touch made)")


def test_a_command_that_hangs_is_ended_with_what_it_started(tmp_path, capsys):
    hanging = Alerts(command="sleep 600 & echo $! > pid; wait", timeout_seconds=2)
    alert(Home(tmp_path), hanging, {"input": {"a.pdf": "empty"}})
    assert "alerts.timeout_seconds" in capsys.readouterr().err
    pid = int((tmp_path / "pid").read_text())
    wait_until(lambda: not psutil.pid_exists(pid) or not is_alive(psutil.Process(pid)))


def test_what_stops_a_command_is_told_and_still_raised(tmp_path):
    home = Home(tmp_path)
    (tmp_path / "pragsum.toml").write_text('alerts.command = "cat >> told; exit 3"')
    for expected in ([f"Failed home: {tmp_path}: no Postgres"], []):
        with pytest.raises(UnavailableError), alerting(home):
            raise UnavailableError("no Postgres")
        assert told(home) == expected
