import pytest

from pragsum.changes.view import sections_of
from tests.pragsum.changes.fiction import changes
from tests.support.company_years import amounts, annual_report

OLD = annual_report(2022)
LOWER = {"revenue": amounts(2022)["revenue"] - 1_500}
SOLD = (
    "The comparatives have been restated to show the fencing business as a discontinued operation."
)
ERROR = "The 2022 accounts have been restated to correct an error that overstated revenue."


@pytest.mark.parametrize("reason", [SOLD, ERROR, ""])
def test_each_changed_comparative_has_the_reports_reason_if_it_gives_one(reason):
    found = changes(OLD, annual_report(2023, before=LOWER, note=reason), "restated")
    assert [one.subject for one in found] == [
        "revenue", "operating_profit", "pretax_profit", "net_profit", "eps",
    ]  # fmt: skip
    assert found[0].statement == (
        "Revenue for 2022: now given as £58.9m, which is £1.50m less than first reported."
    )
    assert (found[0].old_value, found[0].new_value) == (60_375_000, 58_875_000)
    assert {(one.quotation, one.is_split) for one in found} == {(reason, False)}
    [section] = sections_of(found)
    assert [item.quotation for item in section.items if item.quotation] == [reason] * bool(reason)


def test_a_sentence_with_the_very_difference_is_the_reason_with_the_one_that_it_follows():
    reason = (
        "Haulage is now deducted from sales, as our peers do. "
        "This change resulted in a fall of £1.5 million in the sales of 2022."
    )
    found = changes(OLD, annual_report(2023, before=LOWER, note=reason), "restated")
    assert found[0].quotation == reason
    other = annual_report(2023, before=LOWER, note=reason.replace("1.5", "2.7"))
    assert changes(OLD, other, "restated")[0].quotation == ""


def test_a_reason_on_the_cash_flow_statement_explains_no_other():
    note = "The 2022 cash flow statement has been restated to correct an error in interest paid."
    found = changes(OLD, annual_report(2023, before=LOWER, note=note), "restated")
    assert found[0].quotation == ""


def test_wording_that_last_years_report_had_too_is_no_reason():
    reports = annual_report(2022, note=SOLD), annual_report(2023, before=LOWER, note=SOLD)
    assert {one.quotation for one in changes(*reports, "restated")} == {""}


@pytest.mark.parametrize(
    ("shares", "note", "named"),
    [
        (100_000, "In May we completed a 5-for-1 share split.", "reflects a 5-for-1 share split"),
        (30_000, "In May we completed a 3-for-2 share split.", "reflects a 3-for-2 share split"),
        (2_000, "", "matches a 1-for-10 share consolidation"),
    ],
)
def test_a_split_is_named_as_such(shares, note, named):
    new = annual_report(2023, now={"shares": shares}, before={"shares": shares}, note=note)
    [eps] = changes(OLD, new, "restated")
    assert (eps.subject, eps.is_split, eps.quotation) == ("eps", True, note)
    assert named in eps.statement


def test_a_small_change_in_the_shares_is_no_split():
    [eps] = changes(OLD, annual_report(2023, before={"shares": 21_300}), "restated")
    assert not eps.is_split


def test_an_amendment_compares_with_its_original():
    found = changes(OLD, annual_report(2022, now=LOWER), "restated", "figure", "outlook")
    assert {one.kind for one in found} == {"restated"}
    assert found[0].new_value == 58_875_000


def test_an_amount_that_fails_its_sum_is_not_called_restated():
    misprinted = annual_report(2023).replace("60,375", "60,875")
    assert changes(OLD, misprinted, "restated") == []
