from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.corpus.rules import new_report_id, reports_of_references, split_of, why_not_learn


@given(st.lists(st.from_regex(r"[ab](\.(txt|pdf)){1,3}", fullmatch=True), unique=True))
def test_no_two_files_share_an_id(paths):
    taken = set()
    for path in paths:
        taken.add(new_report_id(path, taken))
    assert len(taken) == len(paths)


def test_the_file_seen_later_keeps_its_extension():
    assert new_report_id("2024/acme.v2.pdf", set()) == "2024/acme.v2"
    assert new_report_id("acme.pdf", {"acme"}) == "acme.pdf"


@pytest.mark.parametrize(
    ("path", "report_id"),
    [
        ("acme.txt", "acme"),
        ("acme_2.TXT", "acme"),
        ("acme_2024.txt", "acme_2024"),
        ("acme_2024_1.txt", "acme_2024"),
        ("acme_notes.txt", None),
        ("acme_2022.txt", None),
        ("test/acme_1.txt", None),
    ],
)
def test_an_exact_id_wins_over_a_numbered_one(path, report_id):
    assert reports_of_references([path], {"acme", "acme_2024"}).get(path) == report_id


@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_number_above_nine_counts_only_if_it_follows_on(width):
    numbered = [f"acme_{k:0{width}}.txt" for k in range(1, 13)]
    years = ["acme_22.txt", "acme_23.txt", "acme_2022.txt", "acme_20221231.txt", "acme_2022_1.txt"]
    assert reports_of_references(numbered + years, {"acme"}) == dict.fromkeys(numbered, "acme")


@pytest.mark.parametrize("path", ["acme", "v1.2/acme", "acme.2023", "Acme Inc. report"])
def test_a_name_with_no_extension_is_its_own_id(path):
    assert new_report_id(path, set()) == path


@pytest.mark.parametrize(
    ("has_test_folder", "shares"),
    [(False, {"train": 80, "validation": 10, "test": 10}), (True, {"train": 90, "validation": 10})],
)
def test_the_shares_of_the_splits(has_test_folder, shares):
    options = {"has_references": True, "has_test_folder": has_test_folder}
    assert Counter(split_of("a.txt", bucket, **options) for bucket in range(100)) == shares


def test_only_a_top_folder_is_the_test_split():
    options = {"has_references": False, "has_test_folder": True}
    assert split_of("Test/a.txt", 0, **options) == "test"
    assert split_of("2024/test/a.txt", 0, **options) is None


def test_learning_needs_references_that_quote_their_reports():
    assert "No report" in why_not_learn([])
    assert "paraphrases" in why_not_learn([40] + [0] * 9)
    assert "needs 10" in why_not_learn([3, 4])
    assert why_not_learn([5, 5, 0]) is None
