import os
import shutil
import subprocess
import sys

import pytest

from orchestration.cli import main
from pragsum.errors import UsageError
from resources.home.layout import Home
from resources.home.setup import prepare_home
from tests.support.inboxes import put

COMMANDS = [
    "run",
    "status",
    "retry",
    "remove a",
    "trace a",
    "search a",
    "ratings export",
    "retrain",
]
COMMANDS += ["rollback", "study", "serve", "dashboard"]
_RUN_ALL = """
import sys
from orchestration.cli import main
for command in sys.argv[2:]:
    print(main([*command.split(), "--home", sys.argv[1]]))
"""


def open_to_others(folder):
    return [path for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o77]


@pytest.mark.parametrize("umask", [0, 0o022, 0o002])
@pytest.mark.parametrize("there_before", [None, {}, {"pragsum.toml": "# a key"}])
def test_a_new_home_is_private(tmp_path, umask, there_before):
    os.umask(umask)
    home = Home(tmp_path / "home")
    if there_before is not None:
        home.root.mkdir()
        put(home.root, there_before)
    prepare_home(home)
    assert open_to_others(home.root) == []


def test_a_folder_with_other_uses_keeps_its_mode(tmp_path):
    put(folder := tmp_path / "project", {"notes.txt": "Mine."})
    prepare_home(Home(folder))
    assert open_to_others(folder) == [folder, folder / "notes.txt"]


def test_a_home_that_lost_its_state_is_refused_until_it_is_cleared(home, tmp_path, capsys):
    shutil.rmtree(home.state)
    before = sorted(home.root.rglob("*"))
    for command in COMMANDS:
        assert main([*command.split(), "--home", str(home.root)]) == 1, command
        assert "move models and warehouse out" in capsys.readouterr().err
    assert sorted(home.root.rglob("*")) == before

    for name in ("models", "warehouse"):
        (home.root / name).rename(tmp_path / name)
    prepare_home(home)
    assert (home.state / "id").exists()


def test_every_command_says_that_a_home_is_read_only(home):
    # Root heeds permissions only once it has given up the right to override them.
    prefix = [] if os.geteuid() else ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"]
    if prefix and subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("root may not give up its rights here")
    subprocess.run(["chmod", "-R", "a-w", home.root], check=True)
    command = [*prefix, sys.executable, "-c", _RUN_ALL, home.root, *COMMANDS]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    subprocess.run(["chmod", "-R", "u+w", home.root], check=True)
    assert result.stdout.split() == ["1"] * len(COMMANDS), result.stderr
    assert result.stderr.count("is read-only for this user") == len(COMMANDS), result.stderr


@pytest.mark.parametrize("folder", ["briefs", "briefs/new", "summaries", "summaries/new"])
def test_reports_cant_be_read_from_where_results_are_written(tmp_path, folder):
    (tmp_path / folder).mkdir(parents=True)
    with pytest.raises(UsageError, match="writes its results"):
        prepare_home(Home(tmp_path), reports=tmp_path / folder)
