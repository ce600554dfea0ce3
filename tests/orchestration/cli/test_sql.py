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
