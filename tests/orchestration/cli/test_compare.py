import pragsum as library
from pragsum.corpus.sample import SAMPLE_PDFS
from tests.support.homes import json_lines, pragsum

OLD, NEW = (SAMPLE_PDFS / f"tarnwell_cycles_{year}.pdf" for year in (2023, 2024))


def test_each_change_is_an_object_with_its_pages_as_python_gives_it():
    printed = json_lines(pragsum("compare", OLD, NEW, "--json"))
    assert printed == [change.to_dict() for change in library.compare(OLD, NEW)]
    pages = {row["kind"]: (row["old_page"], row["new_page"]) for row in printed}
    assert pages.pop("figure")[0] in (5, 6, 7)
    assert pages == {
        "new_warning": (None, 3),
        "auditor": (4, 4),
        "new_risk": (None, 3),
        "dropped_risk": (3, None),
        "outlook": (2, 5),
    }


def test_a_report_against_its_own_text_in_another_format():
    result = pragsum("compare", NEW, SAMPLE_PDFS.with_name("sources") / "tarnwell_cycles_2024.md")
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "No changes were found.")


def test_the_wrong_order_and_a_missing_file_get_a_message():
    swapped, missing = pragsum("compare", NEW, OLD, "--json"), pragsum("compare", OLD, "gone.pdf")
    assert (swapped.stdout, missing.stdout) == ("", "")
    assert swapped.returncode and "Name the earlier report first." in swapped.stderr
    assert missing.returncode and "gone.pdf: " in missing.stderr
