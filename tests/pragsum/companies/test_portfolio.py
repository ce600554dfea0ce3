from pragsum.companies.portfolio import Portfolio, PublishedReport, sort_reports


def report(name, company_id, year, revenue=None, warnings=(), is_counted=True):
    about = name, company_id, company_id, year, is_counted, None, warnings
    return PublishedReport(*about, {"revenue": revenue}, {"revenue": revenue and 1.0}, {})


PORTFOLIO = Portfolio(
    [
        report("a24", "a", 2024, 5.0, ["ocr"]),
        report("a25-half", "a", 2025, is_counted=False),
        report("a21", "a", 2021, 3.0, ["going_concern"]),
        report("b23", "b", 2023, 9.0, ["restatement"]),
        report("nameless", None, None),
    ]
)


def ids(reports):
    return [one.report_id for one in reports]


def test_a_company_is_listed_by_its_latest_counted_report_and_filtered_by_that():
    assert ids(PORTFOLIO.select()) == ["a24", "b23", "nameless"]
    assert ids(PORTFOLIO.select(warning="any")) == ["b23"]
    assert ids(PORTFOLIO.select(warning="going_concern")) == []
    assert ids(PORTFOLIO.select("NAME", year=None)) == ["nameless"]


def test_a_missing_figure_sorts_last_either_way():
    orders = [sort_reports(PORTFOLIO.latest, "revenue", descending=way) for way in (True, False)]
    assert list(map(ids, orders)) == [["b23", "a24", "nameless"], ["a24", "b23", "nameless"]]


def test_a_year_without_a_report_comes_from_the_next_ones_comparatives():
    years = [(one.year, one.values["revenue"]) for one in PORTFOLIO.years_of("a")]
    assert years == [(2020, 1.0), (2021, 3.0), (2023, 1.0), (2024, 5.0)]
