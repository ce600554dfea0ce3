"""Each question's answer on the demo, against the same thing worked out from the plain tables."""

from statistics import mean

import pytest

from resources.support.bundled import bundled_path
from resources.warehouse.queries import query_warehouse
from tests.support.homes import ask

EXAMPLES = bundled_path("sql") / "examples"
TEST_SCORES = """
    select scores.value from scores join reports using (report_id)
    where metric = 'fns_rouge2' and language = 'en' and reports.split = 'test' and method = '{}'
    order by words
"""


@pytest.fixture
def answer(demo):
    def rows(name, **wanted):
        found = query_warehouse(demo.home, (EXAMPLES / f"{name}.sql").read_text())
        named = [dict(zip(found.columns, row, strict=True)) for row in found.rows]
        return [row for row in named if wanted.items() <= row.items()]

    return rows


@pytest.fixture
def scores(demo):
    """Of the English test reports, the shortest first."""
    return {
        method: [value for (value,) in ask(demo.home, TEST_SCORES.format(method))]
        for method in ("ranked", "prototype", "lead")
    }


def test_each_example_has_its_test_here():
    names = [path.stem for path in EXAMPLES.glob("*.sql")]
    assert names
    assert [name for name in names if f"test_{name}" not in globals()] == []


def test_best_method(answer, scores):
    best = answer("best_method")[0]
    assert (best["language"], best["method"], best["rank"]) == ("en", "ranked", 1)
    assert best["value"] == pytest.approx(max(map(mean, scores.values())))


def test_is_it_real(answer, scores):
    [row] = answer("is_it_real", language="en", method_a="ranked", method_b="lead")
    assert row["difference"] == pytest.approx(mean(scores["ranked"]) - mean(scores["lead"]))
    # Four wins in four come by chance, either way, twice in sixteen.
    assert (row["p_value"], row["is_significant"]) == (pytest.approx(2 / 16, abs=0.01), False)


def test_best_on_what(answer):
    [row] = answer("best_on_what", language="en", method="ranked")
    metrics = set(row["best_on"].split(", "))
    assert {"rouge1", "fns_rouge2"} <= metrics
    assert not {"words", "truncated"} & metrics


def test_by_report_length(answer, scores):
    rows = answer("by_report_length", language="en", method="lead")
    assert [(row["quarter"], row["value"]) for row in rows] == list(enumerate(scores["lead"], 1))


def test_worst_reports(answer, demo):
    query = """
        select report_id from scores where (method, metric) = ('ranked', 'fns_rouge2')
        order by value limit 10
    """
    rows = answer("worst_reports")
    assert [(row["report_id"],) for row in rows] == ask(demo.home, query)
    assert all(row["best_value"] >= row["value"] for row in rows)


def test_quality_over_time(answer, scores):
    [row] = answer("quality_over_time", language="en", method="lead")
    assert (row["value"], row["change"]) == (pytest.approx(mean(scores["lead"])), None)


def test_model_versions(answer, scores, demo):
    rows = answer("model_versions", language="en", is_current=True)
    assert {row["method"]: row["value"] for row in rows} == pytest.approx(
        {method: mean(scores[method]) for method in ("prototype", "ranked")}
    )
    assert all((demo.home.root / "models" / row["model_id"]).is_dir() for row in rows)


def test_rebuild_costs(answer, demo):
    [row] = answer("rebuild_costs")
    seconds = dict(ask(demo.home, "select asset, seconds from rebuilds"))
    assert row["seconds"] == pytest.approx(sum(seconds.values()))
    assert row["slowest_asset"] == max(seconds, key=seconds.get)
    assert "new file (25)" in row["cause"]


def test_swung_to_a_loss(answer):
    assert [(row["company"], row["prior"], row["value"]) for row in answer("swung_to_a_loss")] == [
        ("Farrowgate Stores plc", 2_341_000, -21_744_000),
        ("Marlpit Lane Studios plc", 2_014_000, -10_890_000),
        ("Tarnwell Cycles plc", 11_061_000, -7_555_000),
    ]


def test_going_concern(answer):
    rows = answer("going_concern")
    assert [row["company"] for row in rows] == [
        "Corvane Therapeutics plc",
        "Marlpit Lane Studios plc",
        "Ossery Marine Robotics plc",
    ]
    assert all("going concern" in row["text"] for row in rows)


def test_cash_burn(answer):
    *burning, rest = answer("cash_burn")
    assert [(row["company"], row["months"]) for row in burning] == [
        ("Ossery Marine Robotics plc", 3.0),
        ("Tarnwell Cycles plc", 6.5),
    ]
    # The samples in plain text print no cash flow statement.
    assert rest["not_judged"] == 21


def test_leverage(answer):
    *levered, rest = answer("leverage")
    assert [(row["net_debt"], row["debt_to_equity"]) for row in levered] == [
        (25_192_000, 0.69),
        (2_157_000, 0.52),
    ]
    assert rest["not_judged"] == 21


def test_falling_revenue(answer, demo):
    [row] = answer("falling_revenue", company="Tarnwell Cycles plc")
    assert (row["fiscal_year"], row["percent"]) == (2024, -11)
    [(unknown,)] = ask(demo.home, "select count(*) from financials where prior_revenue is null")
    assert answer("falling_revenue")[-1]["not_judged"] == unknown


def test_five_years(answer, demo):
    rows = answer("five_years")
    query = "select fiscal_year, revenue from financials where company ^@ 'Tarnwell' order by 1"
    assert [(row["fiscal_year"], row["revenue"]) for row in rows] == ask(demo.home, query)
    assert [(row["new_risks"], row["new_warnings"]) for row in rows] == [(0, 0), (2, 1)]


def test_new_warnings(answer):
    [row] = answer("new_warnings")
    assert (row["name"], row["warning"]) == ("Tarnwell Cycles plc", "covenant_breach")


def test_who_restated(answer):
    """No company of the demo did. The tests of the asset `changes` have one that did."""
    assert answer("who_restated") == []
