import pytest
from playwright.sync_api import expect

from orchestration.cli import main
from tests.support.browser import chromium, watched_page
from tests.support.homes import ask, record

SYSTEM = "<img src=x onerror=alert(1)> <b>%{y}"
MARKUP = "</script><script>alert(2)</script> Ωμέγα &amp; <!-- sold <i>well</i>."
REPORT = "test/orrisdale_tools_2023"


@pytest.fixture
def page():
    with chromium() as browser, watched_page(browser, offline=True) as page:
        yield page


def write_dashboard(home, *options):
    return main(["dashboard", "--home", str(home.root), *map(str, options)])


def test_the_dashboard_works_offline_and_shows_users_text_as_text(home, page, tmp_path):
    assert write_dashboard(home) == 0
    pages = "select report_id, xmin::text from dashboard_pages"
    before = set(record(home, pages))
    [(last_sentence,)] = record(
        home,
        r"select substring(text from '[^\n]*$') from documents where report_id = :id",
        id=REPORT,
    )
    (folder := home.root / "systems" / SYSTEM).mkdir(parents=True)
    (folder / "orrisdale_tools_2023.txt").write_text(f"{last_sentence}\n\n{MARKUP}")
    (folder / "pennyroyal_care_2024.txt").write_text("The homes were full.")
    assert main(["run", "--home", str(home.root)]) == 0
    file = tmp_path / "elsewhere" / "results.html"
    assert write_dashboard(home, "--output", file) == 0
    assert len(set(record(home, pages)) - before) == 2

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())

    [(value, low, high)] = ask(
        home,
        """
        select value, low, high from leaderboard
        where (method, language, metric) = ('ranked', 'en', 'fns_rouge2')
        """,
    )
    best = page.locator("#leaderboard tbody tr").first
    expect(best).to_contain_text(f"{value:.3f}{low:.3f} to {high:.3f}")
    expect(page.locator("#leaderboard tbody tr").last).to_contain_text(SYSTEM)
    expect(page.locator("#leaderboard-chart .errorbar")).to_have_count(4)
    expect(page.locator("#leaderboard-chart .ytick").last).to_contain_text("<b>%{y}")
    expect(page.locator("#comparisons tbody tr")).to_have_count(6)
    expect(page.locator("#history .scatterlayer .point")).to_have_count(3 + 4)
    page.select_option("#split", "all")
    expect(page.locator("#distributions .point")).to_have_count(16 * 3 + 2)

    page.locator("#distributions .point").last.click(force=True)
    expect(page.locator("#summaries-tabs [aria-pressed=true]")).to_have_text(SYSTEM)
    page.fill("#search", "ORRISDALE")
    page.locator("#reports button").click()
    expect(page.locator("#report-facts")).to_contain_text(REPORT)
    expect(page.locator(".track")).to_have_count(4 + 2)
    page.locator("#summaries-tabs button").last.click()
    expect(page.locator("#summaries-text")).to_contain_text(MARKUP)
    expect(page.locator("#references-text")).to_contain_text("Selected results")
    starts = "marks => marks.map(mark => parseFloat(mark.style.left))"
    assert page.locator("#summaries-track-3 i").evaluate_all(starts)[0] > 90
    lead = page.locator(".strip", has_text="lead").locator("i").evaluate_all(starts)
    assert (lead[0], max(lead) < 35) == (0, True)

    page.select_option("#language", "el")
    expect(page.locator("#no-leaderboard")).to_be_visible()
    expect(page.locator("#distributions .point")).to_have_count(3)
    assert requests == [file.as_uri()]
    assert page.locator("body img, body b").count() == 0


def test_the_dashboard_overwrites_no_other_kind_of_file_and_is_not_taken_for_a_report(demo, capsys):
    for target, named in (("pragsum.toml", ".html"), ("inbox/page.html", "reports folder")):
        assert write_dashboard(demo.home, "--output", demo.home.root / target) == 2
        assert named in capsys.readouterr().err
