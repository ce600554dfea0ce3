import json
import subprocess
import sys
from dataclasses import replace

import pytest

from pragsum.briefs import make_brief
from pragsum.briefs.formats import brief_to_markdown, brief_to_terminal
from pragsum.errors import UsageError
from pragsum.profile import Profile
from pragsum.summary import RedFlag, Summary
from tests.pragsum.topics import reports
from tests.pragsum.topics.reports import REPORT, report


def test_its_object_has_a_summarys_keys_and_more():
    row = json.loads(json.dumps(make_brief(report(), Profile()).to_dict()))
    assert row.keys() == Summary("", None, None, None, ()).to_dict().keys() | {"missing", "details"}
    assert row["passages"][0].keys() == {"topic", "text", "page", "section"}
    assert row["figures"]["net_profit"]["value"] == -6_400_000
    assert row["missing"].keys() == {name for name, one in row["figures"].items() if not one}
    assert row["words"] == len(row["text"].split())


@pytest.mark.parametrize("words", [99, 2001])
def test_a_length_out_of_range_is_refused(words):
    with pytest.raises(UsageError, match="from 100 to 2000"):
        make_brief(report(), Profile(), words)


def test_a_passage_from_a_scanned_page_is_warned_of():
    assert (
        RedFlag("ocr", page=4) in make_brief(replace(report(), ocr_pages=(4,)), Profile()).warnings
    )


@pytest.mark.parametrize("render", [brief_to_markdown, brief_to_terminal])
def test_the_page_cites_each_line_and_says_what_is_missing_and_what_was_checked(render):
    brief = make_brief(report(REPORT.replace(reports.OUTLOOK, "")), Profile())
    brief = replace(brief, warnings=(RedFlag("covenant_breach", "The bank waived it.", 3),))
    page = " ".join(render(brief, "tarnwick.pdf").split())
    assert "Period end: 31 December 2031 · Currency: GBP" in page
    assert "Loan covenant breached or waived (page 3)" in page
    assert "material weakness, restatement." in page
    assert all(cell in page for cell in ("£48.3m", "£43.1m", "+12%"))
    assert f"{reports.RISK} (page 4)" in page
    assert page.count("Nothing on this was found in the report.") == 1


def test_a_brief_imports_neither_torch_nor_dagster():
    script = (
        "import pathlib, sys, pragsum;"
        "folder = pathlib.Path(pragsum.__file__).parent;"
        "assert pragsum.brief(folder / 'sample/reports/ivelford_homes_2023.txt').passages;"
        "assert not {'torch', 'dagster'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
