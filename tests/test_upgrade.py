"""A home that the released version made must open whole, whatever changes later."""

import csv
import io
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from pragsum.corpus.sample import SAMPLE_REFERENCES, SAMPLE_REPORTS
from pragsum.profile import models_in_use
from resources.home.layout import Home
from tests.support.homes import ask, configure, json_lines, pragsum
from tests.support.inboxes import letter, put

RELEASE = "72cd4f3"
TRAINED_ON = ("alderwick_brewery_2024", "brindlemoor_wind_2023")
# In small chunks, two reports give enough labels to train on.
SETTINGS = "chunks = {size = 256, minimum = 64}\nembedder.max_steps = 5\nranker.epochs = 1\n"
KEPT_WHOLE = (
    "select report_id, path, split, first_seen_at::text from reports",
    "select report_id, method, summary, rater, question, rating from ratings",
    "select path, report_id from reference_files",
)
HISTORIES = (
    "select report_id, method, text from summary_history",
    "select asset, model_id, decision, reason, training_reports, is_in_use from models",
)
_MAIN = """
import sys
from orchestration import cli
assert cli.__file__.startswith(sys.argv[1]), cli.__file__
sys.exit(any(cli.main(command.split()) for command in sys.argv[2:]))
"""


@pytest.fixture
def released(tmp_path):
    """Runs commands of the release, in one process."""
    git, code = ["git", "-C", Path(__file__).parents[1]], tmp_path / "released"
    if not shutil.which("git") or subprocess.run([*git, "cat-file", "-e", RELEASE]).returncode:
        pytest.skip(f"this checkout has no git history back to {RELEASE}")
    archive = subprocess.run([*git, "archive", RELEASE], capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(code, filter="data")

    def run(home, *commands):
        result = subprocess.run(
            [sys.executable, "-c", _MAIN, code, *commands],
            env=os.environ | {"PYTHONPATH": str(code), "PRAGSUM_HOME": str(home.root)},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stderr

    return run


def fill(home):
    put(home.root / "inbox", {"secret.txt": letter("secrets")})
    (home.root / "references").mkdir()
    for name in TRAINED_ON:
        shutil.copy(SAMPLE_REPORTS / f"{name}.txt", home.root / "inbox")
        for reference in SAMPLE_REFERENCES.glob(f"{name}_*"):
            shutil.copy(reference, home.root / "references")
    configure(home, SETTINGS)


def rate(sheet):
    header, *rows = csv.reader(io.StringIO(sheet.read_text("utf-8-sig")))
    with sheet.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerow(header)
        for row in rows:
            cells = zip(header, row, strict=True)
            csv.writer(file).writerow(4 if name.startswith("Q") else cell for name, cell in cells)


def test_a_released_home_opens_with_its_ratings_its_removal_and_its_models(released, tmp_path):
    fill(home := Home(tmp_path / "home"))
    released(home, "run", "ratings export ana.csv")
    rate(tmp_path / "ana.csv")
    released(home, "ratings import ana.csv", "remove secret", "dashboard")
    before = [sorted(ask(home, query), key=str) for query in KEPT_WHOLE]
    histories, in_use = [ask(home, query) for query in HISTORIES], models_in_use(home.root)
    assert all(before)
    assert len(ask(home, "from models where is_in_use and decision = 'promoted'")) == 2
    edited = home.summary_file(TRAINED_ON[0])
    edited.write_text(with_a_note := edited.read_text() + "My note.\n")

    # So that every summary file is written anew.
    configure(home, SETTINGS + "summaries.words = 200")
    for command in ("run", "dashboard"):
        result = pragsum(command, "--home", home.root)
        assert result.returncode == 0, result.stderr

    assert [sorted(ask(home, query), key=str) for query in KEPT_WHOLE] == before
    for history, query in zip(histories, HISTORIES, strict=True):
        assert set(history) <= set(ask(home, query))
    assert models_in_use(home.root) == in_use
    [status] = json_lines(pragsum("status", "--json", "--home", home.root))
    assert (status["ok"], status["counts"]["reports"], status["counts"]["removed"]) == (True, 2, 1)
    assert [path.read_text() for path in home.root.rglob("*.kept*")] == [with_a_note]
    assert not home.summary_file("secret").exists()
    assert home.metrics.stat().st_mode & 0o044, "analysts who could read it still can"
