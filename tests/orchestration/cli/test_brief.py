import json
import shutil
from pathlib import Path

import pytest

import pragsum
from orchestration.cli import main

SAMPLES = Path(pragsum.__file__).parent / "sample" / "reports"
REPORT = SAMPLES / "alderwick_brewery_2024.txt"


def test_the_command_and_the_function_agree(capsys):
    assert main(["brief", str(REPORT), "--json", "--words", "200"]) == 0
    row = json.loads(capsys.readouterr().out)
    assert row == {"file": str(REPORT), **pragsum.brief(REPORT, words=200).to_dict()}
    assert 100 < row["words"] <= 200


def test_a_folder_goes_into_one_file_and_a_bad_report_stops_no_other(tmp_path, capsys):
    (tmp_path / "in").mkdir()
    for name in (REPORT.name, "wendelbruck_pumpen_2023.txt"):
        shutil.copy(SAMPLES / name, tmp_path / "in")
    (tmp_path / "in" / "empty.txt").touch()
    assert main(["brief", str(tmp_path / "in"), "--output", str(tmp_path / "all.md")]) == 1
    assert "empty.txt" in capsys.readouterr().err
    assert (tmp_path / "all.md").read_text("utf-8").count("## What the company does") == 2


@pytest.mark.parametrize(
    ("output", "cause"), [("a.docx", "must end in"), ("a.md", "would replace")]
)
def test_an_output_that_is_unknown_or_the_report_itself_is_refused(tmp_path, capsys, output, cause):
    report = shutil.copy(REPORT, tmp_path / "a.md")
    assert main(["brief", str(report), "--output", str(tmp_path / output)]) == 2
    assert cause in capsys.readouterr().err
    assert Path(report).read_bytes() == REPORT.read_bytes()


def test_a_homes_topic_is_in_every_brief(tmp_path, capsys):
    (tmp_path / "topics").mkdir()
    (tmp_path / "topics" / "air_travel.txt").write_text("Our airline added twelve aircraft.")
    assert main(["brief", str(REPORT), "--home", str(tmp_path)]) == 0
    assert "Air travel\n----------\n\nNothing on this was found" in capsys.readouterr().out
