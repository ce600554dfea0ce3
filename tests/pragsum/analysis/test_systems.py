import pytest

from pragsum.analysis.systems import Placement, match_summary_files, method_name, read_summary
from pragsum.errors import UnreadableError

IDS = {name: name for name in ("test/acme", "2023/bolt", "2024/bolt", "cork.v2", "news#7")}


@pytest.mark.parametrize(
    ("path", "report_id"),
    [
        ("mine/test/acme.txt", "test/acme"),
        ("mine/ACME.docx", "test/acme"),
        ("mine/2024/bolt.md", "2024/bolt"),
        ("mine/cork.v2.txt", "cork.v2"),
        ("mine/news#7.txt", "news#7"),
    ],
)
def test_a_file_finds_the_one_report_that_its_name_fits(path, report_id):
    assert match_summary_files([path], IDS) == {path: Placement("mine", report_id)}


@pytest.mark.parametrize(
    ("path", "problem"),
    [
        ("acme.txt", "into a folder"),
        ("mine/bolt.txt", "2023/bolt or of 2024/bolt"),
        ("mine/2022/bolt.txt", "no readable report"),
        ("mine/acme.md", "mine/test/acme.txt is this system's"),
    ],
)
def test_a_file_that_is_left_out_says_why(path, problem):
    placed = match_summary_files([path, "mine/test/acme.txt"], IDS)
    assert (placed[path].report_id, problem in placed[path].problem) == (None, True)
    assert placed["mine/test/acme.txt"].report_id == "test/acme"


def test_no_system_passes_for_one_of_our_methods():
    names = list(map(method_name, ["Lead", "abstractive:big", "leader"]))
    assert names == ["Lead (outside)", "abstractive:big (outside)", "leader"]


def test_text_is_taken_as_given_in_any_encoding():
    text = "Page 3\r\nRevenue rose to £4m, and the divi-\r\ndend was held.\r\n"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        assert read_summary(text.encode(encoding), ".txt") == text
    with pytest.raises(UnreadableError, match="no text"):
        read_summary(b" \n", ".txt")
