import json

import pytest

from pragsum.documents.json_objects import objects_or_faults, read_objects
from pragsum.errors import UnreadableError

A, B = {"id": "a"}, {"id": "b"}


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ('{"id": "a"}\r\n\r\n{"id": "b"}\r\n', 3),
        ('{"id": "a"},\r\ufeff{"id": "b"}', 2),
        ('{"id": "a"}{"id": "b"}', 1),
        (f"{json.dumps(A, indent=2)}\n{json.dumps(B, indent=2)}", 4),
        (json.dumps([A, B], indent=2), 2),
        ('[{"id": "a"}]\n[{"id": "b"}]', 2),
    ],
)
def test_objects_are_found_however_they_are_laid_out(text, second):
    assert list(read_objects(text.encode())) == [(1, A), (second, B)]


def test_a_typed_list_may_end_with_a_comma():
    assert list(read_objects(b'[\n{"id": "a"},\n{"id": "b"},\n]')) == [(2, A), (3, B)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"id": "a"}\n{"id": "cut\n{"id": "b"}', "line 2 is not valid JSON"),
        ('[\n  {\n    "id": "a",\n    "text": oops\n  }\n]', "line 4 is not valid JSON"),
        ('{"id": "a"}\n[1]', "line 2 is not a JSON object"),
        ("[" * 100_000, "line 1 is not"),
    ],
    ids=["cut", "indented", "list", "nested"],
)
def test_a_fault_is_named_by_its_line(text, message):
    with pytest.raises(UnreadableError, match=message):
        list(read_objects(text.encode()))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{\n{"id": "a"}\n{"id": "b"}', {1: None, 2: A, 3: B}),
        ('{\n "id": "a"\n}\n{\n "id": oops\n}\n{\n "id": "b"\n}', {1: A, 5: None, 7: B}),
    ],
    ids=["lines", "indented"],
)
def test_a_bad_object_fails_alone(text, expected):
    found = objects_or_faults(text.encode())
    assert {line: each if isinstance(each, dict) else None for line, each in found} == expected
