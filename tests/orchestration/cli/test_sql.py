import pytest

from orchestration.cli import main
from tests.support.homes import json_lines, pragsum


def test_json_has_an_object_a_row_and_loses_no_column(demo):
    query = "select 1.5 as a, 'é' as a, null as b, 'nan'::double as c, date '2024-03-01' as d"
    result = pragsum("sql", query, "--json", "--home", demo.home.root)
    assert json_lines(result) == [{"a": 1.5, "a:1": "é", "b": None, "c": None, "d": "2024-03-01"}]


def test_every_table_prints_both_ways(demo):
    tables = json_lines(pragsum("sql", "show tables", "--json", "--home", demo.home.root))
    query = " union all by name ".join(f"(from {table['name']} limit 1)" for table in tables)
    for form in ([], ["--json"]):
        assert "ranked" in pragsum("sql", query, *form, "--home", demo.home.root).stdout


def test_a_value_cannot_send_escapes_to_the_terminal(demo):
    result = pragsum("sql", "select chr(27) || '[2J' as text", "--home", demo.home.root)
    assert result.stdout.split() == ["text", "----", "[2J"]


def test_a_wrong_query_or_a_write_is_a_wrong_call(demo):
    for query, named in (("selec 1", "syntax"), ("drop table reports", "read-only"), ("", "empty")):
        result = pragsum("sql", query, "--home", demo.home.root)
        assert (result.returncode, named in result.stderr) == (2, True), result.stderr


def test_a_home_that_never_ran_says_what_to_do(tmp_path):
    assert "pragsum run" in pragsum("sql", "select 1", cwd=tmp_path).stderr
    assert list(tmp_path.iterdir()) == []


def sql(demo, capsys, *arguments):
    status = main(["sql", *map(str, arguments), "--home", str(demo.home.root)])
    return status, *capsys.readouterr()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_runs_as_editors_save_it(demo, capsys, tmp_path, encoding):
    text = "-- Société\r\nset threads = 1;\r\nselect 'Société, £' as name, -1.5 as n;\r\n-- end\r\n"
    (file := tmp_path / "My Query.SQL").write_bytes(text.encode(encoding))
    for form in ([file], ["--file", file]):
        assert sql(demo, capsys, *form, "--json") == (0, '{"name":"Société, £","n":-1.5}\n', "")


def test_a_missing_file_is_named_and_a_query_may_end_like_one(demo, capsys):
    status, _, message = sql(demo, capsys, "best methd.sql")
    assert (status, "No such file" in message, "best_method" in message) == (2, True, True)
    assert sql(demo, capsys, f"select 1 as a -- {'long ' * 100} as in mine.sql")[0] == 0


def test_csv_is_safe_in_a_spreadsheet(demo, capsys):
    query = """select '=1+1' as "@a", -2.5 as b, 'Κυμοθόη' as c, null as d"""
    assert sql(demo, capsys, query, "--csv")[1] == "\ufeff'@a,b,c,d\r\n'=1+1,-2.5,Κυμοθόη,\r\n"
