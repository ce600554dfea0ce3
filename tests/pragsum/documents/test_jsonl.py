import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.reading import parse_entries

TEXT = "Die Fähre fährt wieder.\u2028Die Karten kosten sechs Euro."
LINE = {"id": 7, "language": "de", "text": TEXT, "reference": "Sie fährt."}


def entries_of(*lines, encoding="utf-8", end="\n"):
    texts = [
        each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for each in lines
    ]
    return parse_entries(end.join(texts).encode(encoding), ".jsonl", as_report=False)


def test_a_line_gives_the_same_entry_however_it_is_saved_or_its_fields_are_named():
    [entry] = entries_of(LINE)
    assert (entry.key, entry.document.language, entry.references) == ("7", "de", ("Sie fährt.",))
    renamed = {"ID": "7", "Lang": "DE-at", "article": TEXT.split("\u2028"), "summary": "Sie fährt."}
    assert entries_of("", renamed, " ", encoding="utf-16", end="\r\n") == [entry]
    assert entries_of(json.dumps([LINE], indent=2), encoding="utf-8-sig") == [entry]
    [several] = entries_of(LINE | {"references": ["Wieder da.", "Sie fährt."]})
    assert several.references == ("Wieder da.", "Sie fährt.")


@pytest.mark.parametrize(
    ("bad", "key", "message"),
    [
        ('{"id": "b", "text": "cut', "line-2", "line 2 is not valid JSON"),
        ("[1]", "line-2", "not a JSON object"),
        ({"id": "b", "story": "x"}, "b", 'no "text", only id, story'),
        ({"id": "b", "text": " "}, "b", 'empty "text"'),
        ({"id": "b", "text": "Fine.", "reference": 4}, "b", "not text"),
    ],
)
def test_a_bad_line_fails_alone(bad, key, message):
    first, failed, last = entries_of(LINE, bad, LINE)
    assert (first.key, failed.key, last.key) == ("7", key, "7~2")
    assert message in str(failed.document)
    assert first.document == last.document


@pytest.mark.parametrize(
    ("ids", "keys"),
    [("7 7 7~2 7", "7 7~2 7~2~2 7~3"), ("7 7~2 7", "7 7~2 7~2~2")],
)
def test_an_id_that_looks_like_a_repeat_of_another_has_a_key_of_its_own(ids, keys):
    entries = entries_of(*(LINE | {"id": each} for each in ids.split()))
    assert [entry.key for entry in entries] == keys.split()


def test_a_line_without_an_id_keeps_its_key_when_lines_are_added():
    assert entries_of({"text": TEXT})[0].key == entries_of(LINE, {"text": TEXT})[1].key


values = st.none() | st.integers() | st.text(st.characters()) | st.lists(st.text(), max_size=2)


@given(st.lists(st.dictionaries(st.sampled_from([*LINE, "title"]), values), min_size=1))
def test_any_lines_give_an_entry_each_with_a_key_of_its_own_that_a_database_takes(lines):
    entries = entries_of(*map(json.dumps, lines))
    assert len({entry.key for entry in entries}) == len(lines)
    for entry in entries:
        assert b"\0" not in "".join([entry.key, *entry.references]).encode()
