"""One company's reports come, change and go."""

import json
import shutil

import pytest

from pragsum import brief
from pragsum.errors import PragsumError
from resources.home.layout import Home
from resources.support.bundled import bundled_path
from tests.support.company_years import DOUBT, USUAL_RISKS, amounts, annual_report
from tests.support.homes import ask, configure, pragsum, record, settle

QUICK = 'summaries.methods = ["ranked"]\n'
WITH_FERRY = (*USUAL_RISKS, "ferry")
SOLD = "The comparatives have been restated to show the kiln as a discontinued operation."


class Years:
    def __init__(self, root):
        self.home = Home(root)
        self._made = set()
        (root / "inbox").mkdir()
        configure(self.home, QUICK)

    def land(self, **texts):
        for name, text in texts.items():
            (self.home.root / "inbox" / f"{name}.txt").write_text(text)
        settle(self.home)
        return self.redone()

    def redone(self):
        """The reports whose changes were worked out since this was last asked."""
        query = "select report_id, made_at from lineage where task = 'changes'"
        before, self._made = self._made, set(record(self.home, query))
        return sorted(report for report, _ in self._made - before)

    def places(self):
        query = "select report_id, company_id, is_counted, previous_report_id from company_reports"
        return {report: tuple(place) for report, *place in record(self.home, query)}

    def with_change(self, kind):
        query = "select distinct report_id from changes where kind = :kind order by 1"
        return [report for (report,) in record(self.home, query, kind=kind)]


@pytest.fixture
def years(tmp_path):
    return Years(tmp_path)


def test_a_late_replaced_or_removed_year_redoes_only_its_neighbor(years):
    home = years.home
    years.land(
        y2020=annual_report(2020, number="01234567"),
        y2022=annual_report(2022),
        y2023=annual_report(
            2023, "Fell plc", number="01234567", before={"revenue": 55_111}, note=SOLD
        ),
        other=annual_report(2022, "Tarnwick Timber Ltd", size=0.3),
    )
    assert years.places() == {
        "y2020": ("fell", True, None),
        "y2022": ("fell", True, "y2020"),
        "y2023": ("fell", True, "y2022"),
        "other": ("tarnwick-timber", True, None),
    }
    assert "## Since 2020" in home.brief_file("y2022").read_text()
    assert "## Since" not in home.brief_file("y2020").read_text()

    assert years.land(y2021=annual_report(2021)) == ["y2021", "y2022"]
    assert "## Since last year" in home.brief_file("y2022").read_text()

    assert years.land(y2021=annual_report(2021, risks=WITH_FERRY)) == ["y2021", "y2022"]
    assert years.with_change("dropped_risk") == ["y2022"]
    assert "island depot" in home.brief_file("y2022").read_text()
    inbox = home.root / "inbox"
    assert "island depot" in pragsum("brief", inbox / "y2022.txt", "--home", home.root).stdout
    assert brief(inbox / "y2020.txt", home=home.root).since is None

    assert pragsum("remove", "y2021", "--home", home.root).returncode == 0
    assert years.redone() == ["y2022"]
    assert "## Since 2020" in home.brief_file("y2022").read_text()
    assert brief(inbox / "y2022.txt", home=home.root).to_dict()["since"]["title"] == "Since 2020"
    for file in home.root.rglob("*"):
        if file.is_file() and file.parent.name != "inbox":
            assert b"island depot" not in file.read_bytes(), file
    assert ask(home, "from companies") == [
        ("fell", "Fell plc", 2020, 2023, 3),
        ("tarnwick-timber", "Tarnwick Timber Ltd", 2022, 2022, 1),
    ]
    examples = bundled_path("sql") / "examples"
    [restated] = ask(home, (examples / "who_restated.sql").read_text())
    assert (restated[:2], restated[-1]) == (("Fell plc", 2023), SOLD)
    assert restated[2].startswith("revenue, operating_profit")
    five_years = ask(home, (examples / "five_years.sql").read_text())
    assert [row[1] for row in five_years] == [2020, 2022, 2023]


def test_since_last_year_is_never_stale_and_comes_back_if_its_file_is_lost(years):
    home = years.home
    later = home.root / "inbox" / "y2022.txt"
    years.land(y2021=annual_report(2021, risks=WITH_FERRY), y2022=annual_report(2022))
    shutil.rmtree(home.state / "since")
    years.land()
    assert "island depot" in str(brief(later, home=home.root).since)

    years.land(y2021=annual_report(2015, "Kielder Sawmills plc"))
    assert brief(later, home=home.root).since is None
    assert "## Since" not in home.brief_file("y2022").read_text()

    years.land(y2021=annual_report(2021, risks=WITH_FERRY))
    assert years.with_change("dropped_risk") == ["y2022"]
    assert pragsum("remove", "y2021", "--home", home.root).returncode == 0
    assert brief(later, home=home.root).since is None
    for file in home.root.rglob("*"):
        if file.is_file() and file.parent.name != "inbox":
            assert b"island depot" not in file.read_bytes(), file


def test_a_comparison_that_fails_leaves_no_earlier_one_standing(years, monkeypatch):
    def fail(old, new):
        raise PragsumError("out of memory")

    years.land(y2021=annual_report(2021, risks=WITH_FERRY), y2022=annual_report(2022))
    monkeypatch.setattr("pragsum.changes.finding.find_changes", fail)
    years.land(y2021=annual_report(2021))
    assert years.with_change("dropped_risk") == []
    assert "## Since" not in years.home.brief_file("y2022").read_text()
    assert brief(years.home.root / "inbox" / "y2022.txt", home=years.home.root).since is None


def test_an_amendment_counts_in_place_of_its_original_and_the_sheet_joins_and_parts(years):
    lower = {"revenue": amounts(2022)["revenue"] - 1_500}
    years.land(
        y2021=annual_report(2021),
        y2022=annual_report(2022),
        amended=annual_report(2022, now=lower, cover="Amended annual report\n\n"),
        y2015=annual_report(2015, "Kielder Sawmills plc"),
    )
    as_found = {
        "y2021": ("tarnwick-timber", True, None),
        "y2022": ("tarnwick-timber", False, None),
        "amended": ("tarnwick-timber", True, "y2021"),
        "y2015": ("kielder-sawmills", True, None),
    }
    assert years.places() == as_found

    sheet = years.home.root / "reports.csv"
    sheet.write_text("report_id,Company ID\ny2015,tarnwick-timber\namended,Tarnwick Copy\n")
    years.land()
    assert years.places() == {
        "y2015": ("tarnwick-timber", True, None),
        "y2021": ("tarnwick-timber", True, "y2015"),
        "y2022": ("tarnwick-timber", True, "y2021"),
        "amended": ("tarnwick-copy", True, None),
    }
    assert years.with_change("figure") == ["y2021", "y2022"]

    sheet.unlink()
    years.land()
    assert years.places() == as_found


def test_a_new_warning_is_told_once_and_only_on_request(years):
    told = years.home.root / "told"
    settings = QUICK + 'alerts.command = "printenv PRAGSUM_ALERT >> told"\n'
    configure(years.home, settings)
    years.land(y2021=annual_report(2021), y2022=annual_report(2022, note=DOUBT))
    assert not told.exists()

    configure(years.home, settings + "alerts.new_warnings = true\n")
    years.land(y2023=annual_report(2023, note=DOUBT))
    years.land(y2024=annual_report(2024))
    [alert] = map(json.loads, told.read_text().splitlines())
    [warning] = alert["warnings"]
    assert (warning["kind"], warning["subject"]) == ("warning", "y2022 (going_concern)")
    assert warning["cause"].startswith("Tarnwick Timber plc, 2022. Doubt about going concern")
