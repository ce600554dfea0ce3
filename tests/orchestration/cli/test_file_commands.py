import sys
from pathlib import Path

import pytest

from orchestration.cli.file_commands import show_outcomes
from pragsum.summarizers.file_jobs import Source

FILES = [Path("in/acme.pdf"), Path("in/bolt.pdf")]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_a_bar_and_it_names_each_file(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    outcomes = ((Source(file), "made") for file in FILES)
    show_outcomes(outcomes, FILES, lambda *_: None, as_json=False)
    said = capsys.readouterr().err
    assert ("acme.pdf" in said and "bolt.pdf" in said) if is_terminal else not said
