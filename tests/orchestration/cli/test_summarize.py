import shutil

import pytest

import pragsum as api
from pragsum.corpus.sample import SAMPLE_REPORTS
from tests.support.homes import json_lines, pragsum
from tests.support.inboxes import letter, put

REPORT = sorted(SAMPLE_REPORTS.glob("*.txt"))[0]


def test_json_is_what_the_python_api_gives():
    [row] = json_lines(pragsum("summarize", REPORT, "--json", "--words", 150))
    assert row == {"file": str(REPORT), **api.summarize(REPORT, words=150).to_dict()}
    assert row["method"] == "ranked"
    assert 0 < row["words"] == len(row["text"].split()) <= 150
    assert list(row["figures"]) == ["revenue", "net_profit", "eps", "dividend_per_share"]


def test_a_bad_file_fails_alone_and_in_its_place(tmp_path):
    shutil.copyfile(REPORT, tmp_path / "b.txt")
    (tmp_path / "a.txt").touch()
    (tmp_path / ".hidden.txt").touch()
    result = pragsum("summarize", tmp_path, tmp_path / "absent.pdf", "--json")
    assert result.returncode == 1
    assert ["error" in row for row in json_lines(result)] == [True, False, True]


def test_a_folder_names_each_file_that_is_skipped_and_leaves_out_a_homes_own(tmp_path):
    unsupported = ["a.doc", "b.rtf", "c.xlsx", "d", "e.png"]
    own = ["pragsum.toml", "summaries/f.md", "dashboard.html", "references/f_1.txt"]
    put(tmp_path, dict.fromkeys([*unsupported, "summaries/g.md"], letter("gears")))
    put(tmp_path / "home", dict.fromkeys([*own, "inbox/f.txt"], letter("forks")))
    result = pragsum("summarize", ".", "--json", cwd=tmp_path)
    assert [row["file"] for row in json_lines(result)] == ["home/inbox/f.txt", "summaries/g.md"]
    assert [line.partition(":")[0] for line in result.stderr.splitlines()] == [
        f"Skipped {name}" for name in unsupported
    ]


def test_summarizing_needs_no_heavy_library_and_writes_nothing(tmp_path):
    result = pragsum("summarize", REPORT, cwd=tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"torch", "dagster", "sqlalchemy", "psycopg", "sentence_transformers"}
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("option", "value", "allowed"),
    [
        ("--method", "best", "ranked, prototype, lead"),
        ("--words", 49, "50 to 5000"),
        ("--words", 5001, "50 to 5000"),
        ("--preset", "poem", "report"),
        ("--home", "nowhere", "pragsum.toml"),
    ],
)
def test_a_wrong_call_says_what_is_allowed(option, value, allowed):
    result = pragsum("summarize", REPORT, option, value)
    assert (result.returncode, result.stdout) == (2, "")
    assert allowed in result.stderr


def test_the_python_api_raises_an_error_that_names_the_file(tmp_path):
    with pytest.raises(api.PragsumError, match=r"absent\.txt: the file can't be read"):
        api.summarize(tmp_path / "absent.txt")


def test_the_documents_of_one_file_keep_their_order_and_their_exact_ids(tmp_path):
    ids = [f"https://post.example/{number}/" for number in range(5)]
    lines = [f'{{"id": "{key}", "text": "Ferry {key[-2]} is late."}}' for key in ids]
    (path := tmp_path / "news.jsonl").write_text("\n".join([*lines, "{"]))
    result = pragsum("summarize", path, "--preset", "news", "--json")
    *rows, bad = json_lines(result)
    assert [row["file"] for row in rows] == [f"{path}#{key}" for key in ids]
    assert [row["text"] for row in rows] == [f"Ferry {number} is late." for number in range(5)]
    assert result.returncode == 1
    assert "line 6" in bad["error"]
