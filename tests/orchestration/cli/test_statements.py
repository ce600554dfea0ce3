import csv
import json

import pytest
from openpyxl import load_workbook

import pragsum
from orchestration.cli import main
from pragsum.errors import UnreadableError
from tests.pragsum.figures.reports import ACCOUNTS

LETTER = "We made and sold more kettles this year than in any year before it.\n" * 5
FORMULA = '=HYPERLINK("a","b") costs'


@pytest.fixture
def report(tmp_path):
    text = ACCOUNTS.replace("---", "").replace(" | ", "\t").replace("Depreciation", FORMULA)
    path = tmp_path / "kettles.txt"
    path.write_text(f"Kettles plc\nAnnual report 2024\n\n{LETTER}\n{text}", "utf-8")
    return path


def run(*arguments):
    return main(["statements", *map(str, arguments)])


def test_the_command_and_the_function_give_the_same(report, capsys):
    assert run(report, "--json") == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed == {"file": str(report), **pragsum.statements(report).to_dict()}
    assert printed["figures"]["debt"]["value"] == 7_200_000


def test_the_terminal_shows_the_figures_and_each_statement(report, capsys):
    assert run(report) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Debt £7.20m £8.42m -14% Borrowings + Borrowings" in lines
    assert {"Balance sheet (GBP thousands)", "Total assets 41,035 36,900 ✓"} <= set(lines)


def test_the_workbook_has_real_numbers_and_keeps_text_as_text(report, tmp_path):
    assert run(report, "--output", tmp_path / "out.xlsx") == 0
    book = load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == [
        "Figures",
        "Income statement",
        "Balance sheet",
        "Cash flow statement",
    ]
    label, amount, *_ = next(row for row in book.worksheets[3].rows if row[0].value == FORMULA)
    assert (label.data_type, amount.value, amount.number_format) == ("s", 2050, "#,##0_);(#,##0)")


def test_the_csv_file_has_a_row_for_each_line_and_period(report, tmp_path):
    assert run(report, "--output", tmp_path / "out.csv") == 0
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    found = [(row["period_end"], row["value"]) for row in rows if row["label"] == f"'{FORMULA}"]
    assert found == [("2024-03-31", "2050000.0"), ("2023-03-31", "1990000.0")]


def test_what_cannot_be_done_is_said_and_nothing_is_written(report, tmp_path, capsys):
    assert run(report, "--output", tmp_path / "out.pdf") != 0
    assert ".xlsx or .csv" in capsys.readouterr().err
    report.write_text(f"Kettles plc\nAnnual report 2024\n\n{LETTER * 20}")
    assert run(report, "--output", tmp_path / "out.csv") == 1
    assert "no financial statements" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [report]
    with pytest.raises(UnreadableError, match=r"absent\.pdf"):
        pragsum.statements(tmp_path / "absent.pdf")
