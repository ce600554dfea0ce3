import re

import pytest

from orchestration.cli import main
from orchestration.cli.commands import COMMANDS


def test_no_command_is_a_wrong_call_that_lists_the_commands(capsys):
    assert main([]) == 2
    out, err = capsys.readouterr()
    assert (out, "a report to read:\n  brief " in err) == ("", True)


def test_the_help_lists_every_command_once_and_fits_a_terminal(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--help"])
    out = capsys.readouterr().out
    assert re.findall(r"^  (\w+)  ", out, re.MULTILINE) == list(COMMANDS)
    assert max(map(len, out.splitlines())) < 80


def test_the_version_is_printed(capsys):
    assert main(["--version"]) == 0
    assert re.fullmatch(r"pragsum \d+\.\d+\.\d+\n", capsys.readouterr().out)


def test_a_home_before_the_command_is_told_where_it_goes(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["--home", "mine", "status"])
    assert "--home follows the command" in capsys.readouterr().err
