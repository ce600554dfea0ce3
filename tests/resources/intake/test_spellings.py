from unicodedata import normalize

import pytest

from resources.intake.spellings import names_by_path

NFC, NFD = (normalize(form, "2024/café.txt") for form in ("NFC", "NFD"))


@pytest.mark.parametrize(("first", "second"), [(NFC, NFD), (NFD, NFC)])
def test_each_of_two_spellings_keeps_the_path_that_it_first_had(first, second):
    assert names_by_path({first: "1 1"}, {}) == {NFC: first}
    both = names_by_path({second: "2 2", first: "1 1"}, {NFC: "1 1"})
    [marked] = both.keys() - {NFC}
    assert both == {NFC: first, marked: second}
    assert marked.startswith("2024/café~") and marked.endswith(".txt")

    recorded = {NFC: "1 1", marked: "2 2"}
    assert names_by_path({first: "2 3", second: "1 3"}, recorded) == both
    assert names_by_path({second: "2 2"}, recorded) == {marked: second}
