import pytest

from pragsum.questions.collection import Report
from pragsum.questions.request import SearchRequest
from pragsum.questions.scope import filtered_scope, narrowed_scope

REPORTS = [
    Report(report_id, None, company, year, end or f"{year}-12-31", "en", ticker, True)
    for report_id, company, year, end, ticker in [
        ("a18", "Alder Micro Works, Inc.", 2018, None, "ALDR"),
        ("a21", "Alder Micro Works, Inc.", 2021, None, "ALDR"),
        ("a22", "Alder Micro Works, Inc.", 2022, None, "ALDR"),
        ("b22", "Brock & Brindle plc", 2022, "2023-01-29", None),
        ("c22", "The Cora-Luna Company", 2022, None, "COST"),
        ("d22", "Target Ltd", 2022, None, None),
        ("e22", "China Quarries Limited", 2022, None, None),
        ("f22", "FizzaCo, Inc.", 2022, None, None),
        ("g22", "Eastern Paper Supply plc", 2022, None, None),
        ("ZORVA_2020_10K", None, 2020, None, None),
    ]
]
ALL = " ".join(report.report_id for report in REPORTS)


def scope_of(text, **filters):
    request = SearchRequest(text, **filters)
    given = filtered_scope(request, REPORTS)
    return narrowed_scope(request, given, lambda words, _: words == ["china"])


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("What was Alder's FY2021 capex?", "a21"),
        ("alder micro works revenue fy22", "a22"),
        ("ALDR debt 2021/22", "a22"),
        ("Is AMW profitable?", "a18 a21 a22"),
        ("Alders Umsatz im GJ 2018", "a18"),
        ("Alder revenue from FY2018 to FY2022", "a18 a22"),
        ("Alder revenue in 2020", "a21"),
        ("What does Alder expect in 2023?", "a22"),
        ("Alder's guidance for 2022", "a22 a21"),
        ("Is Colu growing?", "c22"),
        ("Eastern Paper dividends", "g22"),
        ("Is Alder net zero by 2050?", "a18 a21 a22"),
        ("Brock and Brindle sales in 2023", "b22"),
        ("B&B's margin", "b22"),
        ("Did BnB pay a dividend?", "b22"),
        ("Who audits Brindle?", "b22"),
        ("CoraLuna and Cora Luna", "c22"),
        ("Compare COST with Fizza", "c22 f22"),
        ("Target's inventory", "d22"),
        ("Zorva headcount", "ZORVA_2020_10K"),
        ("dividends in 2018", "a18"),
        ("emissions target", ALL),
        ("cost of paper", ALL),
        ("Sales in China", ALL),
        ("Who has the highest EPS?", ALL),
        ("a fine of $2018 or 2021%", ALL),
    ],
)
def test_a_question_names_its_reports(text, ids):
    assert " ".join(report.report_id for report in scope_of(text).reports) == ids


def test_the_note_says_what_was_searched():
    assert scope_of("Alder revenue in 2020").note == (
        "Searched the reports of Alder Micro Works, Inc. for 2021, going by the question. "
        "There is no report for 2020."
    )
    assert scope_of("revenue").note is None


def test_filters_win_over_the_question():
    def ids(**filters):
        return [each.report_id for each in scope_of("Alder's sales in 2021", **filters).reports]

    assert ids(year=2018) == ["a18"]
    assert ids(company="target") == ["d22"]
    assert ids(report="a22") == ["a22"]


def test_the_latest_report_is_preferred_unless_it_does_not_reach_back_far_enough():
    assert scope_of("Alder 2021 against 2022").preferred == {"a22"}
    assert scope_of("Alder 2018 against 2022").preferred == {"a18", "a22"}
