import sys
from pathlib import Path

import pytest

from orchestration.cli.file_commands import show_outcomes
from orchestration.cli.preview import show_preview
from pragsum.documents.model import Content
from pragsum.summarizers.file_jobs import Source
from pragsum.summarizers.rehearsal import tiny_report

FILES = [Path("in/acme.pdf"), Path("in/bolt.pdf")]


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_a_bar_and_it_names_each_file(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    outcomes = ((Source(file), "made") for file in FILES)
    show_outcomes(outcomes, FILES, lambda *_: None, as_json=False)
    said = capsys.readouterr().err
    assert ("acme.pdf" in said and "bolt.pdf" in said) if is_terminal else not said


def test_a_preview_is_a_message_that_claims_no_figures_and_no_all_clear(capsys):
    show_preview(Content(tiny_report().blocks))
    printed, said = capsys.readouterr()
    assert not printed
    assert "not yet checked for warnings" in said
    assert "Revenue rose by 25%" in said
    assert "Key figure" not in said
