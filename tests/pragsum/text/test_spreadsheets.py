import csv
import io
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from pragsum.text.spreadsheets import to_csv, unguarded


def cells(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def test_formulas_become_text_in_headers_too_and_numbers_stay_numbers():
    risky = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1", "＝1", "\x00=1"]
    header, texts, numbers = cells(
        to_csv(["=h"], [risky, [-1.5, -3, Decimal("-2.50"), "-7", None]])
    )
    assert all(cell.startswith("'") for cell in header + texts)
    assert numbers == ["-1.5", "-3", "-2.50", "-7", ""]


def test_only_a_sheet_that_needs_the_byte_order_mark_has_it():
    assert to_csv(["company"], [["Κυμοθόη"]]).encode() == "company\r\nΚυμοθόη\r\n".encode(
        "utf-8-sig"
    )
    assert to_csv(["a", "b"], [["x, y", 1]]) == 'a,b\r\n"x, y",1\r\n'


@given(st.lists(st.text("=+-@' \t\r\n\",;1aΩ"), min_size=2, max_size=4))
def test_any_text_is_read_back_as_it_was(row):
    assert list(map(unguarded, cells(to_csv(["a"], [row]))[1])) == row
