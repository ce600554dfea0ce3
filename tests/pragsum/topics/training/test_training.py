import tarfile

import pytest
from safetensors.numpy import load_file

from pragsum.topics.model import RISKS, Role
from pragsum.topics.network import Network
from pragsum.topics.training import __main__ as training
from pragsum.topics.training.fitting import Recipe
from pragsum.topics.training.labels import Label, LabelledReport, place_of, read_labels
from tests.pragsum.topics.reports import LOSS, REPORT, RISK


def test_the_labels_are_places_and_grades():
    reports = read_labels()
    assert len(reports) == 468
    assert {label.grade for report in reports for label in report.labels.values()} == {0, 1, 2, 3}
    assert not any("validation" in report.name for report in reports)


def test_a_facts_sentences_are_on_one_topic():
    for report in read_labels():
        facts = {(label.fact, label.topic) for label in report.labels.values() if label.fact >= 0}
        assert len(facts) == len({fact for fact, _ in facts})


def test_a_place_survives_spacing_and_case_but_not_another_year():
    assert place_of("Sales rose in 2031.") == place_of("• SALES  rose in 2031")
    assert place_of("Sales rose in 2031.") != place_of("Sales rose in 2030.")


def test_a_network_trained_from_archives_learns_its_labels(tmp_path, monkeypatch):
    (tmp_path / "fns").mkdir()
    (tmp_path / "report.md").write_text(REPORT.replace("\n", "\n\n"), "utf-8")
    with tarfile.open(tmp_path / "fns/one.tar.xz", "w:xz") as archive:
        archive.add(tmp_path / "report.md", "training/1.md")
        archive.add(tmp_path / "report.md", "training/2.md")
    risk = Label(3, RISKS, role=Role.CONCENTRATION, fact=0)
    labels = {place_of(RISK): risk, place_of(LOSS): Label(0, 0)}
    reports = [LabelledReport(f"training/{number}.md", number, labels) for number in (1, 2)]
    monkeypatch.setattr(training, "read_labels", lambda: reports)
    examples = training.read_examples(tmp_path)
    tally = training.train(examples, tmp_path / "weights", Recipe(networks=2, epochs=80, unread=1))
    reading = examples[0].reading
    worth = Network(load_file(tmp_path / "weights")).score(reading).worth[:, Role.CONCENTRATION]
    assert reading.texts[worth.argmax()] == RISK
    assert worth.max() > 0.5
    assert "risks: 1.00 of 2 facts" in str(tally)


def test_missing_reports_stop_the_training(tmp_path):
    with pytest.raises(SystemExit, match="only 0 of the 468"):
        training.read_examples(tmp_path)
