from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.companies.grouping import Member, group_reports
from pragsum.companies.identity import ReportIdentity
from pragsum.companies.years import counted_reports

FIGURES = {"revenue": 41_237, "net_profit": 3_119, "total_assets": 20_871, "equity": 9_943}


def amounts(year, size):
    return {name: int(v * size + 137 * (year - 2000)) * 1000.0 for name, v in FIGURES.items()}


def report(year, name="Tarn plc", size=1, number=None, **more):
    identifiers = {"registration_number": number} if number else {}
    made = ReportIdentity(
        name, year, True, "en", identifiers, "GBP", amounts(year, size), amounts(year - 1, size)
    )
    return replace(made, **more)


def ids(*reports):
    members = [one if isinstance(one, Member) else Member(one) for one in reports]
    placed = group_reports({f"r{number}": one for number, one in enumerate(members)})
    return [placed[f"r{number}"] for number in range(len(members))]


def test_spellings_join_across_a_gap_of_years():
    assert ids(report(2015, "TARN P.L.C."), report(2023, size=9), report(2019, "Tarn")) == 3 * [
        "tarn"
    ]


def test_an_identifier_or_the_comparatives_prove_a_change_of_name():
    by_number = report(2018, number="1234567"), report(2023, "Fell plc", 5, "1234567")
    assert ids(*by_number) == ids(report(2022), report(2023, "Fell plc")) == ["fell", "fell"]
    assert ids(report(2018), report(2023, "Fell plc")) == ["tarn", "fell"]


def test_a_report_without_a_name_has_a_company_only_by_proof():
    assert ids(report(2022), report(2023, None), report(2023, None, 7)) == ["tarn", "tarn", None]


def test_round_amounts_prove_nothing():
    small = dict.fromkeys(FIGURES, 2e6) | {"revenue": 5e6, "equity": 1e6}
    assert ids(report(2022, values=small), report(2023, "Fell plc", priors=small)) == [
        "tarn",
        "fell",
    ]


@pytest.mark.parametrize("name", ["Tarn Ltd", "Tarn Trading plc"])
@pytest.mark.parametrize("year", [2022, 2023])
def test_a_subsidiary_that_is_nearly_the_whole_group_stays_apart(name, year):
    subsidiary = report(year, name)
    subsidiary.values["equity"] = subsidiary.priors["equity"] = 7_777_000.0
    assert len(set(ids(report(2022), subsidiary))) == 2


def test_a_subsidiary_that_prints_its_parents_number_stays_apart():
    parent = [report(year, number="1234567") for year in (2022, 2023)]
    assert ids(*parent, report(2023, "Tarn Ltd", 0.4, "1234567")) == ["tarn", "tarn", "tarn-2"]


def test_a_name_without_a_form_does_not_bridge_two_companies():
    placed = ids(report(2016), report(2018, "Tarn", 2), report(2020, "Tarn Ltd", 3))
    assert placed[0] != placed[2]


def test_two_companies_of_one_name_are_told_apart_by_number_or_by_amounts():
    assert len(set(ids(report(2018, number="1234567"), report(2023, number="7654321")))) == 2
    assert len(set(ids(report(2022), report(2023, size=40)))) == 2


def test_a_misread_scale_does_not_part_a_company():
    in_units = {name: value / 1000 for name, value in amounts(2022, 1).items()}
    assert ids(report(2022), report(2023, priors=in_units)) == ["tarn", "tarn"]


def test_an_id_outlasts_a_new_name_and_the_report_that_proved_it():
    assert ids(Member(report(2021), "tarn"), report(2022, "Fell plc")) == ["tarn", "tarn"]
    without_link = Member(report(2020), "tarn"), Member(report(2023, "Fell plc"), "tarn")
    assert ids(*without_link) == ["tarn", "tarn"]


def test_of_two_companies_that_turn_out_to_be_one_the_older_keeps_its_id():
    older, newer = Member(report(2023, "Fell plc"), "fell"), Member(report(2021), "tarn")
    assert ids(older, newer, report(2022)) == 3 * ["fell"]


def test_a_newcomer_takes_no_id_that_is_in_use():
    assert ids(report(2023, "Tarn Ltd", 3), Member(report(2020), "tarn")) == ["tarn-2", "tarn"]
    assert group_reports({"r": Member(report(2023))}, {"tarn"}.__contains__) == {"r": "tarn-2"}


def test_a_given_id_joins_and_parts():
    assert ids(report(2015), Member(report(2023, "Fell plc"), given_id="tarn")) == ["tarn", "tarn"]
    assert ids(report(2022), Member(report(2023), given_id="other")) == ["tarn", "other"]


def test_a_later_report_follows_those_that_the_user_placed():
    placed = Member(report(2022, "Fell plc"), held_id="tarn", given_id="tarn")
    assert ids(placed, report(2023, "Fell plc")) == ["tarn", "tarn"]


@given(st.permutations([(year, size) for year in range(2019, 2023) for size in (1, 3, 11)]))
def test_ids_stay_in_whatever_order_reports_land(arrivals):
    names = {1: "Tarn plc", 3: "Tarn Ltd", 11: "Tarn Water plc"}
    held = {}
    for count in range(1, len(arrivals) + 1):
        members = {
            f"{size}/{year}": Member(report(year, names[size], size), held.get(f"{size}/{year}"))
            for year, size in arrivals[:count]
        }
        placed = group_reports(members)
        assert held.items() <= placed.items()
        held = placed
    assert len({(key.split("/")[0], company) for key, company in held.items()}) == 3
    assert len(set(held.values())) == 3


def test_one_report_counts_for_each_year():
    reports = {
        "2021": report(2021),
        "2021-letter": report(2021, values={}, is_amendment=True, characters=10**6),
        "2022": report(2022, characters=900),
        "2022-amended": report(2022, is_amendment=True),
        "2023-de": report(2023, language="de", characters=900),
        "2023-en": report(2023),
        "2024-half": report(2024, is_annual=False),
        "undated": report(2024, fiscal_year=None),
    }
    assert counted_reports(reports) == ["2021", "2022-amended", "2023-en"]
