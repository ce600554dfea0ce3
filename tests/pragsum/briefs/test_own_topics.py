import pytest

from pragsum.briefs.own_topics import OwnTopic, read_topics
from pragsum.errors import UsageError

EXAMPLES = ("Our café’s emissions fell by a tenth over the year.", "We buy “green” power.")


def home_with(tmp_path, files):
    (tmp_path / "topics").mkdir()
    for name, data in files.items():
        (tmp_path / "topics" / name).write_bytes(data)
    return tmp_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("gap", ["\n", "\r\n", "\r", " ", "\n\n# a remark\n"])
def test_a_topic_reads_the_same_however_it_was_saved(tmp_path, encoding, gap):
    home = home_with(tmp_path, {"climate.txt": gap.join(EXAMPLES).encode(encoding)})
    assert read_topics(home) == (OwnTopic("climate", EXAMPLES),)


def test_wrapped_lines_doubled_endings_and_editors_files_are_understood(tmp_path):
    wrapped = "\n".join(EXAMPLES).replace("fell ", "fell\n").encode()
    strays = dict.fromkeys([".DS_Store", "._a.txt", "~$a.txt", "a.txt~", "a.bak"], b"\0")
    home = home_with(tmp_path, {"Green power.TXT.txt": wrapped, **strays})
    assert read_topics(home) == (OwnTopic("Green power", EXAMPLES),)


def test_a_home_without_topics_has_none(tmp_path):
    assert read_topics(tmp_path) == read_topics(None) == ()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b"", "empty|no text"),
        ("a.txt", b"# only a remark\n", "no text"),
        ("a.txt", rb"{\rtf1 Sales rose.}", "plain text"),
        ("a.docx", b"PK", "plain text"),
        ("a.txt", b"Sales rose. " * 10_000, "a few example sentences"),
        ("Risks.txt", b"Storms may come.", "has a topic Risks already"),
    ],
    ids=["empty", "remarks", "rtf", "word", "huge", "taken"],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(tmp_path, name, data, cause):
    with pytest.raises(UsageError, match=f"{name} can't be used: .*({cause})"):
        read_topics(home_with(tmp_path, {name: data}))
