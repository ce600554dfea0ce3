import json

import pytest

from orchestration.cli import main
from pragsum.metrics.registry import DEFAULT_METRICS

TEXT = "The brewery sold more beer. Its café opened in May."


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "ours/a.txt": TEXT.encode("utf-16"),
        "ours/deep/b.md": b"The ferry was late.",
        "ours/c.txt": b"",
        "gold/a_1.txt": b"Something else.",
        "gold/a_2.txt": TEXT.encode("cp1252"),
        "gold/c.txt": b"Sales rose.",
        "reports/a.html": f"<meta charset=utf-8><p>{TEXT}</p><p>{TEXT[::-1]}</p>".encode(),
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)

    def run(command):
        status = main(["score", *command.split()])
        out, err = capsys.readouterr()
        return status, list(map(json.loads, out.splitlines())) if "--json" in command else out, err

    return run


def test_folders_are_paired_by_id_and_what_lacks_a_partner_is_null(run):
    status, rows, _ = run("ours --reference gold --source reports --json")
    found = {(row["file"], row["metric"]): row["value"] for row in rows}
    assert (status, len(found)) == (0, 3 * len(DEFAULT_METRICS))
    assert [found["ours/a.txt", name] for name in ("rouge2", "coverage", "compression")] == [
        1,
        1,
        0.5,
    ]
    assert found["ours/c.txt", "rouge2"] == 0
    assert found["ours/deep/b.md", "rouge2"] is None
    assert all((row["value"] is None) == bool(row["reason"]) for row in rows)


def test_named_files_serve_every_summary_and_a_folder_gets_means(run):
    _, out, _ = run("ours --reference gold/a_2.txt --metric ROUGE-2 --metric words")
    assert [line.split() for line in out.splitlines()[-2:]] == [
        ["rouge2", "0.3333", "3"],
        ["words", "4.6667", "3"],
    ]


def test_what_summarize_prints_can_be_scored(run, tmp_path):
    printed = [{"file": "in/a.pdf", "text": TEXT}, {"file": "in/c.pdf", "error": "broken"}]
    (tmp_path / "out.jsonl").write_text("\n".join(map(json.dumps, printed)))
    _, [row], _ = run("out.jsonl --reference gold --metric rougeL --json")
    assert (row["file"], row["value"]) == ("in/a.pdf", 1)


def test_a_bad_file_or_model_fails_alone(run, tmp_path):
    (tmp_path / "ours" / "bad.pdf").write_bytes(b"%PDF-1.4 nothing")
    status, rows, err = run("ours --metric words --json")
    assert (status, [row.get("value") for row in rows]) == (1, [10, None, 0, 4])
    assert rows[1]["error"] in err

    status, rows, err = run(
        "ours/a.txt --reference gold --metric rouge1,bertscore --model gold --json"
    )
    assert (status, [row["value"] for row in rows]) == (1, [1, None])
    assert "holds no usable model" in rows[1]["reason"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("nowhere.txt", "no file or folder"),
        ("ours --metric bleu", "no metric 'bleu'"),
        ("ours --model gpt2", "goes with one --metric"),
        ("ours/deep/b.md --reference gold", "name it like b_1.txt"),
    ],
)
def test_a_wrong_call_says_what_to_do(run, command, message):
    status, _, err = run(command)
    assert status == 2
    assert message in err
