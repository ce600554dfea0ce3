import textwrap

import pytest

from pragsum.changes.view import sections_of, since_last_year
from pragsum.errors import UsageError
from tests.pragsum.changes.fiction import changes, compared
from tests.support.company_years import DOUBT, USUAL_RISKS, amounts, annual_report

OLD, NEW = annual_report(2022), annual_report(2023)


def test_an_ordinary_year_has_only_figures_and_the_outlook():
    assert {change.kind for change in compared(OLD, NEW)} == {"figure", "outlook"}


def test_a_swing_to_a_loss_comes_first_and_revenue_is_never_left_out():
    moved = changes(OLD, annual_report(2023, now={"costs": 80_000, "loans": 20_000}), "figure")
    assert moved[0].subject == "net_profit"
    assert moved[0].text == "Net profit: -£5.98m, against £6.08m in 2022."
    assert {"revenue", "debt"} <= {change.subject for change in moved}
    assert len(moved) == 5


def test_a_figure_that_stood_still_is_no_change():
    assert "debt" not in [change.subject for change in changes(OLD, NEW, "figure")]


def test_after_a_gap_figures_are_set_against_the_earlier_report():
    comparison = compared(annual_report(2020), NEW)
    [revenue] = [change for change in comparison if change.subject == "revenue"]
    assert (revenue.old_value, revenue.new_value) == (41_237_000, amounts(2023)["revenue"] * 1000)
    assert {change.kind for change in comparison} == {"figure"}
    assert "3 years apart" in comparison.notes[0]
    assert since_last_year(comparison).title == "Since 2020"


def test_the_outlook_stands_beside_the_figure_that_it_names():
    [outlook] = changes(OLD, NEW, "outlook")
    assert outlook.statement.startswith("Revenue: £73.1m, against £60.4m in 2022 (+21%).")
    assert outlook.quotation.startswith("For 2023 we expect revenue to grow by about 17%")


def with_outlook(sentences):
    usual = "For 2023 we expect revenue to grow by about 17%, as the order book is at a record."
    return OLD.replace(usual, sentences)


@pytest.mark.parametrize(
    "sentence",
    [
        "We expect about 19% of our backlog to be converted to revenue in 2023.",
        "We expect revenue in the first quarter of 2023 to be about £15 million.",
        "We expect fencing sales to reach £9 million in 2023.",
        "We expect revenue from roof trusses to double in 2023.",
        "The market for timber is expected to show strong growth in 2023.",
        "We expect to open the new kiln at Kielder in May 2023.",
        "We expect revenue to reach £100 million by 2027.",
    ],
)
def test_only_a_forecast_of_the_whole_company_for_the_whole_year_is_an_outlook(sentence):
    old = with_outlook(f"The mill ran well, and its new saw is working at full speed. {sentence}")
    assert changes(old, NEW, "outlook") == []


def test_a_forecast_that_follows_a_segments_figure_gives_way_to_another():
    whole = "We expect revenue of about £70 million in 2023."
    part = "Revenue in this segment was £8 million. We expect revenue of £9 million in 2023."
    [outlook] = changes(with_outlook(f"{part}\n\n{whole}"), NEW, "outlook")
    assert outlook.quotation == whole


def test_an_outlook_that_names_no_figure_stands_beside_revenue_and_profit():
    hope = "The Board is confident of further progress in the year ahead."
    [outlook] = changes(with_outlook(hope), NEW, "outlook")
    assert outlook.quotation == hope
    assert "Revenue: £73.1m" in outlook.statement
    assert "Net profit:" in outlook.statement


def test_a_warning_is_new_then_standing_then_cleared():
    doubtful = [annual_report(year, note=DOUBT) for year in (2023, 2024)]
    kinds = "new_warning", "cleared_warning"
    [new] = changes(OLD, doubtful[0], *kinds)
    assert (new.kind, new.subject, new.quotation) == ("new_warning", "going_concern", DOUBT)
    assert changes(*doubtful, *kinds) == []
    relief = "With the new facility, the doubt about going concern has been alleviated."
    [cleared] = changes(doubtful[1], annual_report(2025, note=relief), *kinds)
    assert (cleared.kind, cleared.quotation) == ("cleared_warning", relief)


def test_a_letter_alone_clears_no_warning():
    comparison = compared(annual_report(2022, note=DOUBT), NEW.partition("Independent auditor")[0])
    assert "cleared_warning" not in [change.kind for change in comparison]
    assert "No warning counts as cleared" in comparison.notes[-1]


@pytest.mark.parametrize(
    ("before", "now", "count"),
    [
        ("Hale & Orme LLP", "Pike Lomas LLP", 1),
        ("KPMG Audit Plc", "KPMG LLP", 0),
        ("Hale & Orme", "Hale & Orme LLP", 0),
    ],
)
def test_an_auditor_is_new_only_if_the_firm_is(before, now, count):
    reports = annual_report(2022, auditor=before), annual_report(2023, auditor=now)
    assert len(changes(*reports, "auditor")) == count


def test_a_report_has_no_changes_from_itself_however_it_is_laid_out():
    report = annual_report(2023, note=DOUBT, risks=(*USUAL_RISKS, "beetle"))
    rewrapped = "\n\n".join(
        part if "   " in part else textwrap.fill(part, 50) for part in report.split("\n\n")
    )
    assert compared(report, report).changes == compared(report, rewrapped).changes == ()


def test_a_copy_whose_year_was_misread_is_still_the_same_report():
    numbers = " ".join(f"Depot {n} sold {1000 + 37 * n:,} loads." for n in range(300))
    report = annual_report(2023, note=numbers)
    misread = report.replace("year ended 31 December 2023", "year ended 31 December 2021")
    assert compared(report, misread).changes == ()


@pytest.mark.parametrize(
    ("new", "message"),
    [
        (annual_report(2021), "wrong order: old.txt is for the year to 2022-12-31, and new.txt"),
        (annual_report(2023, "Fell Slate plc", size=3), "two different companies: old.txt is of"),
        (annual_report(2023, "Tarnwick Timber Ltd", size=0.8), "two different companies"),
        (
            "Invoice 17\n\nTen loads of gravel, to be paid within thirty days.",
            "not an annual report",
        ),
    ],
)
def test_reports_that_cannot_be_compared(new, message):
    with pytest.raises(UsageError, match=message):
        compared(OLD, new)


def test_a_new_name_is_the_same_company_if_the_comparatives_match():
    assert compared(OLD, annual_report(2023, "Fell plc")).company == "Fell plc"


def test_a_brief_has_a_line_on_each_kind_and_the_view_a_section():
    comparison = compared(OLD, annual_report(2023, note=DOUBT, risks=("people", "beetle")))
    since = since_last_year(comparison)
    assert (since.title, since.lines[0]) == (
        "Since last year",
        "New warning: Doubt about going concern.",
    )
    assert any(line.startswith("New risk: “Bark beetle") for line in since.lines)
    assert sum(len(section.items) for section in sections_of(comparison)) == len(comparison)
