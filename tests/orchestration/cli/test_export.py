from datetime import datetime

import openpyxl

from orchestration.cli import main


def rows_of(book, sheet, company):
    header, *rows = book[sheet].iter_rows(min_row=3)
    named = [dict(zip((cell.value for cell in header), row, strict=True)) for row in rows]
    return [row for row in named if row["Company"].value.startswith(company)]


def test_the_workbook_has_numbers_dates_formats_and_pages(demo, tmp_path):
    file = tmp_path / "all.xlsx"
    assert main(["export", str(file), "--home", str(demo.home.root)]) == 0
    book = openpyxl.load_workbook(file)
    [company] = rows_of(book, "Companies", "Tarnwell")
    assert (company["Reports"].value, company["Revenue"].value) == (2, 126_904_000)
    assert company["Warnings"].value == "Loan covenant breached or waived"
    _, year = rows_of(book, "Financials", "Tarnwell")
    assert year["Period end"].value == datetime(2024, 12, 31)
    assert (year["Earnings per share"].value, year["Net debt"].value) == (-0.189, 25_192_000)
    assert ".000" in year["Earnings per share"].number_format
    assert "%" in year["Revenue growth"].number_format
    first, *_ = rows_of(book, "Figures", "Ossery")
    assert [first[key].value for key in ("Figure", "This year", "Page")] == ["Revenue", 7946e3, 5]
    [warning] = rows_of(book, "Warnings", "Ossery")
    assert (warning["Warning"].value, warning["Page"].value) == ("Doubt about going concern", 4)


def test_another_ending_or_a_home_without_tables_is_refused_with_the_fix(tmp_path, capsys):
    for name, fix in (("all.csv", "--csv"), ("all.xlsx", "pragsum run")):
        assert main(["export", str(tmp_path / name), "--home", str(tmp_path)]) == 2
        assert fix in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
