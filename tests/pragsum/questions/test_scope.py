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
        ("h22", "Green Valley Farms plc", 2022, None, None),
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
        ("Alder revenue FY2021Q4", "a21"),
        ("Alder's debt on 2021-12-31", "a21"),
        ("What is Alder's Eastern sales office?", "a18 a21 a22"),
        ("How does B&B's margin compare with Target's?", "b22 d22"),
        ("What did AMW pay to Target?", "a18 a21 a22 d22"),
        ("What does Alder forecast for 2019?", "a18"),
        ("green energy", ALL),
        ("green revenue in 2022", "h22"),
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
        "Searched the reports of Alder Micro Works, Inc. for 2021, going by the question."
    )
    assert scope_of("revenue").note is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("What was Birchby's FY2022 revenue?", "Birchby"),
        ("Coke revenue 2022", "Coke"),
        ("birchby revenue 2022", None),
        ("zinc revenue", None),
        ("the smelter's revenue", None),
        ("What is the capex of Northern Power? Answer in USD millions.", "Northern Power"),
        ("Is QRX a capital-intensive business in FY22?", "QRX"),
        ("Which lawsuits does Hale & Orme face?", "Hale & Orme"),
        ("Wie hoch war der Umsatz von Hubwerk?", "Hubwerk"),
        ("Quel est le chiffre d'affaires de Valmont ?", "Valmont"),
        ("Compare Alder and Birchby by revenue", "Birchby"),
        ("Is Alder's margin above Birchby's?", "Birchby"),
        ("What was Alder Mining's revenue?", "Alder Mining"),
        ("What was Alder Inc's revenue?", None),
        ("What did Alder pay for Birchby?", None),
        ("What were the sales in Peru?", None),
        ("What were China revenues in Q4, by the 10-K?", None),
        ("What is the Chairman's pay?", None),
        ("Management's view of inflation", None),
        ("Supply Chain Disruption", None),
        ("Welche Risiken entstehen durch Hochwasser?", None),
        ("¿Cuál fue la facturación anual?", None),
    ],
)
def test_a_name_that_the_home_does_not_know_gets_a_note(text, name):
    said = [gap.partition(" was not recognized")[0] for gap in scope_of(text).gaps()]
    assert said == ([f'"{name}"'] if name else [])
    assert scope_of(text, report="a22").gaps() == []


@pytest.mark.parametrize(
    ("text", "gaps", "with_values"),
    [
        ("Alder revenue in 2022", [], "a22"),
        ("Alder revenue in 2020", ["There is no report for 2020."], "a21"),
        ("Alder revenue in 2023", ["There is no report for 2023."], ""),
        ("Alder revenue in 2009", ["There is no report for 2009."], ""),
        ("revenue in 2031", ["There is no report for 2031."], ""),
        (
            "Alder and Target sales in 2021",
            ["There is no report of Target Ltd for 2021."],
            "a21 d22",
        ),
    ],
)
def test_a_year_that_the_home_lacks_is_named_and_no_other_years_values_stand_in(
    text, gaps, with_values
):
    scope = scope_of(text)
    assert scope.gaps() == gaps
    assert [r.report_id for r in scope.reports if scope.may_show_values(r)] == with_values.split()


def test_filters_win_over_the_question():
    def ids(**filters):
        return [each.report_id for each in scope_of("Alder's sales in 2021", **filters).reports]

    assert ids(year=2018) == ["a18"]
    assert ids(company="target") == ["d22"]
    assert ids(report="a22") == ["a22"]


def test_the_latest_report_is_preferred_unless_it_does_not_reach_back_far_enough():
    assert scope_of("Alder 2021 against 2022").preferred == {"a22"}
    assert scope_of("Alder's guidance for 2022, in its 2021 report").preferred == {"a21"}
    assert scope_of("Alder 2018 against 2022").preferred == {"a18", "a22"}
