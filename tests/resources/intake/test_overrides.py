import pytest

from pragsum.errors import UnreadableError
from resources.intake.overrides import read_overrides

IDS = {"a": "a", "a.pdf": "a", "2024/b": "2024/b"}


def read(text):
    return read_overrides(text.encode(), IDS)


@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-31", "2024/3/31", "2024-03-31 00:00:00", "20240331", "45382", "31/03/2024"),
        *("3/31/24", "31.3.2024", "31-Mar-24", "March 31, 2024", "March 2024"),
    ],
)
def test_a_period_end_is_read_as_spreadsheets_write_it_and_gives_the_year(cell):
    values = read(f"id;period end\na;{cell}").by_report["a"]
    assert values == {"period_end": "2024-03-31", "fiscal_year": 2024}


def test_a_date_that_reads_two_ways_is_refused_unless_its_column_settles_the_order():
    [fault] = read("id,period_end\na,05/04/2024").faults
    assert "day and month can't be told apart" in fault
    for other, date in (("31/12/2024", "2024-04-05"), ("12/31/2024", "2024-05-04")):
        found = read(f"id,period_end\na,05/04/2024\n2024/b,{other}")
        assert found.by_report["a"]["period_end"] == date


@pytest.mark.parametrize("year", ["2024", "2024.0", "FY2024", "2023/24", "2023-2024", "2,024"])
@pytest.mark.parametrize("language", ["de", "DE", "de-AT", "German"])
def test_years_and_languages_are_read_as_people_write_them(year, language):
    found = read(f"File;Year;Language\n2024\\b;{year};{language}")
    assert found.by_report == {"2024/b": {"fiscal_year": 2024, "language": "de"}}


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,24,,", "row 2: fiscal_year is '24'"),
        ("a,,2024,", "row 2: period_end is '2024'; write a date"),
        ("a,,31 March,", "row 2: period_end is '31 March'; write a date"),
        ("a,,,zz", "row 2: language is 'zz'"),
        ("a,2023,,\na.pdf,2024,,", "row 3: an earlier row gives a.pdf other values"),
    ],
)
def test_a_bad_row_is_named_and_the_others_count(row, cause):
    found = read(f"id,year,period_end,language\n{row}\n2024/b,2020,,\nc,2020,,")
    assert [fault[: len(cause)] for fault in found.faults] == [cause]
    assert (found.in_doubt, found.by_report["2024/b"]) == ({"a"}, {"fiscal_year": 2020})
    assert "no report has the id c" in found.unmatched[0]


def test_a_sheet_that_overrides_nothing_is_refused():
    with pytest.raises(UnreadableError, match="none of the columns"):
        read("id,firm\na,Acme")
