import tarfile

import pytest
from safetensors.numpy import load_file

from pragsum.topics.model import RISKS
from pragsum.topics.network import Network
from pragsum.topics.training import __main__ as training
from pragsum.topics.training.fitting import Recipe
from pragsum.topics.training.labels import Label, LabelledReport, place_of, read_labels
from tests.pragsum.topics.reports import LOSS, REPORT, RISK


def test_the_labels_are_places_and_grades():
    reports = read_labels()
    assert len(reports) == 260
    assert {label.grade for report in reports for label in report.labels.values()} == {0, 1, 2, 3}
    assert not any("validation" in report.name for report in reports)


def test_a_place_survives_spacing_and_case_but_not_another_year():
    assert place_of("Sales rose in 2031.") == place_of("• SALES  rose in 2031")
    assert place_of("Sales rose in 2031.") != place_of("Sales rose in 2030.")


def test_a_network_trained_from_archives_learns_its_labels(tmp_path, monkeypatch):
    (tmp_path / "fns").mkdir()
    (tmp_path / "report.md").write_text(REPORT.replace("\n", "\n\n"), "utf-8")
    with tarfile.open(tmp_path / "fns/one.tar.xz", "w:xz") as archive:
        archive.add(tmp_path / "report.md", "training/1.md")
    labels = {place_of(RISK): Label(3, RISKS, False), place_of(LOSS): Label(0, 0, False)}
    monkeypatch.setattr(
        training, "read_labels", lambda: [LabelledReport("training/1.md", 0, labels)]
    )
    [example] = training.read_examples(tmp_path)
    training.train([example], tmp_path / "weights", Recipe(members=2, epochs=80, unread=1))
    worth = Network(load_file(tmp_path / "weights")).score(example.reading).worth[:, RISKS]
    assert example.reading.texts[worth.argmax()] == RISK
    assert worth.max() > 0.5


def test_missing_reports_stop_the_training(tmp_path):
    with pytest.raises(SystemExit, match="only 0 of the 260"):
        training.read_examples(tmp_path)
