import json
from pathlib import Path

import pytest

import pragsum
from pragsum.corpus.sample import SAMPLE_REPORTS

FIRST, SECOND = sorted(SAMPLE_REPORTS.glob("*.txt"))[:2]


def test_many_files_give_what_each_gives_alone_and_a_bad_one_its_error(tmp_path):
    paths = [SECOND, tmp_path / "absent.pdf", FIRST]
    outcomes = dict(pragsum.summarize_many(iter(paths), words=100))
    assert list(outcomes) == paths
    assert isinstance(outcomes.pop(paths[1]), pragsum.PragsumError)
    assert outcomes == {path: pragsum.summarize(path, words=100) for path in (FIRST, SECOND)}


@pytest.mark.parametrize("kind", [str, Path])
def test_a_lone_path_may_hold_several_documents(tmp_path, kind):
    lines = [json.dumps({"id": key, "text": FIRST.read_text()}) for key in "ab"]
    (path := tmp_path / "all.jsonl").write_text("\n".join(lines))
    assert [name.name for name, _ in pragsum.summarize_many(kind(path))] == [
        "all.jsonl#a",
        "all.jsonl#b",
    ]
    with pytest.raises(pragsum.PragsumError, match="holds 2 documents"):
        pragsum.summarize(kind(path))


def test_a_file_that_changes_between_calls_is_read_anew(tmp_path):
    for report in (FIRST, SECOND):
        (path := tmp_path / "report.txt").write_bytes(report.read_bytes())
        assert pragsum.summarize(path) == pragsum.summarize(report)
