"""The pages in a real browser, on one `pragsum serve` of a copy of the demo's home."""

import io
import re
import shutil
from dataclasses import dataclass

import openpyxl
import pdfplumber
import pytest
from playwright.sync_api import expect

from orchestration.pages.addresses import REPORTS, SOURCE, address
from pragsum.corpus.sample import SAMPLE_PDFS
from resources.home.layout import Home
from tests.support.browser import chromium, sticks_out, watched_page
from tests.support.company_years import annual_report
from tests.support.homes import configure, pragsum
from tests.support.servers import NOT_WATCHING, serving

TARNWELL = "pdf/tarnwell_cycles_2024"
MARKUP = "=1+1 <img src=x onerror=alert(1)> & Co"
AWKWARD = "new/50% #1? ü"
BOXES = """marks => marks.map(({style}) => [style.left, style.top, style.width, style.height]
    .map(share => parseFloat(share) / 100))"""


@dataclass
class Served:
    home: Home
    url: str
    link: str
    browser: object


@pytest.fixture(scope="module")
def served(demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages") / "home"
    home = Home(shutil.copytree(demo.home.root, folder, symlinks=True))
    configure(home, NOT_WATCHING)
    with chromium() as browser, serving(home) as (url, link, _):
        yield Served(home, url, link, browser)


@pytest.fixture
def page(served):
    with watched_page(served.browser, base_url=served.url) as page:
        page.goto(served.link)
        yield page


def highlighted(page, file, number):
    """The words under the highlights, as another library reads them from the PDF."""
    expect(page.locator("#source")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#source .title")).to_contain_text(file[-4:])
    expect(page.get_by_label("Page", exact=True).first).to_have_value(str(number))
    with pdfplumber.open(SAMPLE_PDFS / f"{file}.pdf") as pdf:
        sheet = pdf.pages[number - 1]
        w, h = sheet.width, sheet.height
        return " ".join(
            word["text"]
            for x, y, width, height in page.locator(".sheet mark").evaluate_all(BOXES)
            for word in sheet.extract_words()
            if x < (word["x0"] + word["x1"]) / 2 / w < x + width
            and y < (word["top"] + word["bottom"]) / 2 / h < y + height
        )


def test_the_first_link_opens_the_companies_which_sort_and_filter_by_their_address(served, page):
    assert page.url == f"{served.url}/companies"
    names = page.locator("tbody th")
    row = page.get_by_role("row", name="Tarnwell")
    expect(row).to_have_text(
        re.compile(r"2024\s+Covenant breach\s+£127m\s+-11%\s+-£7.56m\s+£4.81m")
    )

    page.get_by_role("link", name="Growth").press("Enter")
    expect(names.first).to_contain_text("Skerrywick")
    page.keyboard.press("Enter")
    expect(names.first).to_contain_text("Corvane")
    page.get_by_label("Warnings").select_option("going_concern")
    expect(names).to_have_text([re.compile(name) for name in ("Corvane", "Marlpit", "Ossery")])
    page.get_by_label("Filter by name").fill("ÖSSERY marine")
    expect(names).to_have_count(1)
    page.reload()
    expect(names).to_have_count(1)
    page.go_back()
    expect(page.get_by_label("Warnings")).to_have_value("")
    expect(page.locator("[aria-sort=ascending]")).to_have_text("Growth")
    expect(names.nth(20)).to_be_visible()

    page.get_by_role("link", name="Pipeline").click()
    page.get_by_role("link", name="Read the reports").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Companies")


def test_each_sentence_and_figure_of_a_report_opens_its_page_with_that_text_marked(page):
    file = "tarnwell_cycles_2024"
    page.goto(f"/reports/{TARNWELL}")
    expect(page.locator(".sheet img")).to_have_attribute("alt", "Page 1")
    assert "ranked" not in page.locator("body").inner_text()
    sentences = page.locator("ul:not(.since) > li > a.cite").all()
    assert len(sentences) >= 5
    for sentence in sentences:
        text, number = re.fullmatch(r"(.*) \(page (\d+)\)", sentence.inner_text()).groups()
        sentence.press("Enter")
        assert highlighted(page, file, int(number)) == text
        expect(sentence).to_be_focused()

    page.get_by_role("rowheader", name="Debt").click()
    debt = "Borrowings (4,000) (2,000) Borrowings (26,000) (18,000)"
    assert highlighted(page, file, 6) == debt
    page.keyboard.press("j")
    assert highlighted(page, file, 6) == "Total assets 99,511 99,345"
    page.get_by_label("Next page").click()
    assert highlighted(page, file, 7) == ""
    page.go_back()
    assert highlighted(page, file, 6).startswith("Total assets")
    page.reload()
    expect(page.locator(".figures [aria-current]")).to_have_text("£99.5m")
    expect(page.locator(".sheet mark")).to_have_count(1)

    page.get_by_role("link", name="Statements").click()
    page.get_by_role("link", name="Product recall costs").click()
    assert highlighted(page, file, 5).startswith("Product recall costs (11,800)")
    page.get_by_role("link", name="Summary").click()
    (sentence := page.locator(".summary a.cite").first).press("Enter")
    number = re.search(r"page=(\d+)", sentence.get_attribute("href"))[1]
    assert highlighted(page, file, int(number)) == sentence.inner_text()
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile(r"\?tab=summary$"))


def test_a_company_shows_its_years_and_each_change_in_both_reports(page):
    page.get_by_role("link", name="Tarnwell Cycles plc").click()
    expect(page.locator(".years thead th")).to_have_text(["2024", "2023", "2022*"])
    expect(page.get_by_role("row", name="Revenue").locator("td")).to_have_text(
        ["£127m", "£143m", "£118m"]
    )
    expect(page.locator("figure", has_text="Net profit").locator("i.loss")).to_have_count(1)
    auditor = page.locator(".changes li", has_text="The auditor is now").get_by_role("link")
    auditor.first.press("Enter")
    assert "Ashgrove Whitlock" in highlighted(page, "tarnwell_cycles_2024", 4)
    auditor.last.click()
    assert "Pellam & Royde" in highlighted(page, "tarnwell_cycles_2023", 4)
    page.locator(".changes").get_by_role("link", name="paint").press("Enter")
    assert "paint" in highlighted(page, "tarnwell_cycles_2023", 3)


def test_a_hit_opens_its_page_and_a_report_without_pages_its_text(page):
    page.goto("/search")
    page.keyboard.type("Tarnwell's largest customer in 2023\n")
    page.locator(".hits a.cite").first.press("Enter")
    assert "Parcelwick, our largest customer" in highlighted(page, "tarnwell_cycles_2023", 3)

    page.goto(address("/search", q='"school uniform"', report="test/farrowgate_stores_2023"))
    page.locator(".hits a.cite").first.press("Enter")
    expect(page.locator(".excerpt mark", has_text="school uniform")).to_be_in_viewport()
    page.goto(address("/search", q="?!"))
    expect(page.locator("main")).to_contain_text("Search for 1 to")


def test_every_view_fits_400_pixels_in_the_dark_and_asks_nothing_of_the_network(served):
    options = {"viewport": {"width": 400, "height": 800}, "color_scheme": "dark"}
    with watched_page(served.browser, base_url=served.url, **options) as page:
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(served.link)
        tabs = [
            f"/reports/{TARNWELL}?tab={tab}" for tab in ("statements", "summary", "changes", "")
        ]
        others = ["/companies", "/companies/tarnwell-cycles", "/search?q=recall", "/methods"]
        for path in (*others, *tabs):
            assert page.goto(path).ok
            assert not sticks_out(page), path
            background = page.evaluate("getComputedStyle(document.body).backgroundColor")
            assert max(map(int, re.findall(r"\d+", background))) < 60

        (warning := page.locator(".warning a")).press("Enter")
        expect(page.locator(".sheet mark")).to_be_in_viewport()
        expect(page.get_by_label("Close")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("#source")).to_be_hidden()
        expect(warning).to_be_focused()
        assert all(url.startswith((served.url, "data:")) for url in asked)


def test_the_methods_page_follows_its_address_and_names_no_false_winner(page):
    page.get_by_role("link", name="Methods").click()
    expect(page.locator("#to-quote")).to_contain_text("quote fns_rouge2")
    page.fill("#search", "tarnwell")
    (listed := page.locator("#reports button", has_text="Tarnwell Cycles plc, 2024")).press("Enter")
    expect(page.locator("#findings")).to_contain_text("Loan covenant breached or waived · page 3")
    expect(page.locator("#findings")).to_contain_text("£127m")
    expect(page.locator("#summaries-text .place").first).to_contain_text("page 2")
    expect(listed).to_be_focused()
    page.locator("#summaries-tabs button").last.press("Enter")
    expect(page.locator("#summaries-tabs [aria-pressed=true]")).to_be_focused()
    expect(page.locator("#summaries-text .heading", has_text="Highlights")).to_be_visible()

    # A report of another language than the menus' keeps up with the metric too.
    page.fill("#search", "verreries")
    page.locator("#reports button").click()
    expect(page.locator("#report-title")).to_contain_text("Verreries")
    score = page.locator(".strip > span").first
    before = score.inner_text()
    page.select_option("#metric", "words")
    expect(score).to_have_text(re.compile(r"^\d{2,3}(\.0)?$"))
    expect(page.locator("#comparisons")).to_have_text(re.compile("^This metric ranks nothing"))
    page.go_back()
    expect(page.locator("#metric")).to_have_value("fns_rouge2")
    expect(score).to_have_text(before)

    # With no scores by references in Greek, the metric gives way, and then comes back.
    page.select_option("#metric", "rouge1")
    page.evaluate("""tables.scores.filter(row => row.metric.includes("rouge")).forEach(row => {
        row.reports = row.reports.map(at => tables.reports[at].language === "el" ? -1 : at)})""")
    page.select_option("#language", "el")
    expect(page.locator("#metric")).not_to_have_value("rouge1")
    page.select_option("#language", "en")
    expect(page.locator("#metric")).to_have_value("rouge1")

    page.set_viewport_size({"width": 400, "height": 800})
    for p_holm, verdict in ((0.09, "may be chance"), (0.04, "real")):
        row = {"p_value": 0.03, "is_significant": True, "reports": 30, "p_holm": p_holm}
        page.evaluate("to => { tables.comparisons.forEach(row => Object.assign(row, to)) }", row)
        page.evaluate("showAll()")
        expect(shown := page.locator(".verdict").first).to_have_text(verdict)
        assert shown.bounding_box()["x"] + shown.bounding_box()["width"] < 400


def test_a_downloaded_brief_prints_on_one_a4_page_and_keeps_its_look_without_its_head(page):
    page.goto(f"/reports/{TARNWELL}")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download").click()
    text = saved.value.path().read_text()
    assert not re.search(r"<script|<link rel=.style|https?:|ranked", text)
    page.goto("about:blank")
    page.set_content(text)
    with pdfplumber.open(io.BytesIO(page.pdf(prefer_css_page_size=True))) as pdf:
        [sheet] = pdf.pages
        assert (round(sheet.width), round(sheet.height)) == (595, 842)
        assert "Since last year" in sheet.extract_text()
    page.set_content(text.partition("</head>")[2])
    expect(page.locator(".warning")).to_have_css("background-color", "rgb(253, 238, 236)")
    expect(page.get_by_role("cell", name="£127m")).to_have_css("text-align", "right")


def test_only_reports_are_served_and_only_by_their_ids(served, page):
    for path in (
        "/reports/pdf/tarnwell_cycles_2024.pdf",
        "/reports/%00",
        "/companies/nobody",
        "/downloads/pdf/..%2Fpragsum.toml",
        "/downloads/pdf/test/farrowgate_stores_2023",
        address(SOURCE, source="../.state/serve-token"),
        "/pages/..%2Fvisits.py",
    ):
        assert page.request.get(path).status == 404, path
    for odd in ("page=99999", "page=-1&quote=%00", "line=999&statement=cash_flow", "figure=x&at=x"):
        assert page.request.get(f"/source?source={TARNWELL}&{odd}").ok, odd
    assert page.request.get(f"/downloads/pdf/{TARNWELL}").body().startswith(b"%PDF")
    with watched_page(served.browser) as stranger:
        for path in ("/companies", f"/downloads/pdf/{TARNWELL}", f"/source?source={TARNWELL}"):
            assert stranger.request.get(served.url + path).status == 401


def test_new_failed_and_vanished_files_show_without_a_restart_and_their_text_stays_text(
    served, page
):
    inbox = served.home.root / "inbox"
    (inbox / "new").mkdir()
    body = "".join(f"<p>{line}</p>" for line in annual_report(2024, "Quoin plc").splitlines())
    script = "<script>alert(2)</script><p>We sell &lt;script&gt;alert(3)&lt;/script&gt; blocks.</p>"
    (inbox / f"{AWKWARD}.html").write_text(f"<html><body>{script}{body}</body></html>")
    (inbox / "cut.pdf").write_bytes((inbox / f"{TARNWELL}.pdf").read_bytes()[:3000])
    (inbox / "pdf" / "ballyfarrow_seeds_2024.pdf").unlink()
    (served.home.root / "reports.csv").write_text(f'report_id,company\n"{AWKWARD}","{MARKUP}"\n')
    expect(page.locator("#pending")).to_contain_text(f"{AWKWARD}.html")

    assert pragsum("run", "--home", served.home.root).returncode == 1
    expect(page.locator("#failed")).to_contain_text("cut.pdf: the PDF is truncated")
    page.get_by_role("row", name=MARKUP).get_by_role("link", name="2024").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{MARKUP}, 2024")
    expect(page.locator(".excerpt")).to_contain_text("We sell <script>alert(3)</script> blocks.")
    assert page.locator("body img, body script").count() == 0

    page.goto(address(REPORTS, "pdf/ballyfarrow_seeds_2024"))
    page.get_by_role("link", name="€222m").click()
    expect(page.locator(".excerpt mark")).to_have_text(["Revenue", "221,873", "204,518"])
    expect(page.locator("#source .notice")).to_contain_text("has gone or changed")

    book = openpyxl.load_workbook(io.BytesIO(page.request.get("/downloads/companies").body()))
    assert (book["Companies"]["A4"].value, book["Companies"]["A4"].data_type) == (MARKUP, "s")
