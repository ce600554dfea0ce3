import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.sheets import read_sheet
from pragsum.errors import UnreadableError

REQUIRED, OPTIONAL = {"report_id": ["id", "report"]}, {"company": ["name"], "score": []}


def read(text, encoding="utf-8"):
    return read_sheet(text.encode(encoding), REQUIRED, OPTIONAL)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'report_id,company,score\na,"Müller, Söhne",4.5\n',
        "Report ID;Company;Score\r\n\r\n;;\r\na;Müller, Söhne;4,5\r\n;;\r\n",
        "Report\r\rID\t NAME \tscore\t\ra\t Müller, Söhne \t4.5\t\r",
        "sep=|\nreportId|company|score\na|Müller, Söhne|4.5",
        '"Our list, 2024",,\n\n,id,name,score\n,a, "Müller, Söhne" ,"4,5"\n,id,name,score\n',
    ],
)
def test_every_way_of_saving_a_sheet_gives_the_same_rows(text, encoding):
    sheet = read(text, encoding)
    assert sheet.columns == ("report_id", "company", "score")
    assert [(row["report_id"], row["company"], row.decimal("score")) for row in sheet.rows] == [
        ("a", "Müller, Söhne", 4.5)
    ]


def test_a_columns_own_name_wins_over_a_synonym_and_other_columns_are_kept():
    (row,) = read("ID,report_id,Rated By\n1,a,'=Ann\n").rows
    assert row.cells == {"id": "1", "report_id": "a", "rated_by": "=Ann"}
    assert (row["company"], row.decimal("score")) == ("", None)


def test_a_sheet_of_one_column_keeps_its_commas():
    assert [row["report_id"] for row in read('id\na, b\n"c; d"\n').rows] == ["a, b", "c; d"]


def test_a_bad_row_fails_alone_under_the_number_that_a_spreadsheet_shows():
    good, long, wordy = read('Title\nid,name,score\na,"two\nlines"\n\nb,x,y,1\nc,x,high\n').rows
    assert good["company"] == "two\nlines"
    with pytest.raises(UnreadableError, match="row 5: it has 4 cells"):
        long["company"]
    with pytest.raises(UnreadableError, match="row 6: score is 'high'"):
        wordy.decimal("score")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no column is named report_id"),
        ("company,score\nAcme,1\n", "no column is named report_id"),
        ("id,name,Name\na,b,c\n", "row 1: two columns are named company"),
        ('id,name\na,"open\nb,"shut"\n', "row 2: a cell opens a double quote"),
        ("PK\x03\x04", "workbook"),
    ],
)
def test_a_sheet_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read(text)


cells = st.text('ab1,;|\t\n" ').map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(cells, cells), max_size=5), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_saves_comes_back(rows, separator):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows([("id", "name"), *rows])
    assert [(row["report_id"], row["company"]) for row in read(saved.getvalue()).rows] == rows
