import json

import pytest

from pragsum.errors import UsageError
from pragsum.metrics.pairing import pair_files


def test_each_document_from_a_file_of_several_gets_its_own_references(tmp_path):
    references = {
        "in/news.jsonl#1": "news#1.txt",
        "in/news.jsonl#2": "news#2_1.txt",
        "in/box.mbox#a@b.com": "box#a@b.com.txt",
        "in/no #3.pdf": "no #3.txt",
    }
    (gold := tmp_path / "gold").mkdir()
    for name in (*references.values(), "news.txt"):
        (gold / name).write_text("A reference.")
    lines = (json.dumps({"file": name, "text": "Ours."}) for name in references)
    (printed := tmp_path / "out.jsonl").write_text("\n".join(lines))

    cases = pair_files(printed, [gold], None)

    assert {str(case.summary): case.references for case in cases} == {
        document: (gold / name,) for document, name in references.items()
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"file": "a.pdf", "text": "Ours."}\n{"file": ', "line 2 is not valid JSON"),
        ('{"file": "a.pdf", "summary": "Ours."}', 'needs "file" and "text"'),
        (2 * '{"file": "a.pdf", "text": "Ours."}\n', "several summaries of one file"),
    ],
)
def test_printed_summaries_that_will_not_do_are_explained(tmp_path, text, message):
    (tmp_path / "out.jsonl").write_text(text)
    with pytest.raises(UsageError, match=message):
        pair_files(tmp_path / "out.jsonl", [], None)
