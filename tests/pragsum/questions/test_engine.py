import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.model import Block, Document
from pragsum.documents.reading import read_document
from pragsum.errors import UsageError
from pragsum.profile import Profile
from pragsum.questions import engine
from pragsum.questions.collection import Facts
from pragsum.questions.request import SearchRequest
from pragsum.questions.terms import words_of
from tests.pragsum.documents.fiction import report
from tests.pragsum.questions.shelf import Shelf
from tests.support.company_years import amounts, annual_report

FERRIES = """
    Contents
    Chairman's statement | 2
    Principal risks | 3
    Corporate governance | 4
    Directors' report | 5
    Notes to the accounts | 6
    ---
    Chairman's statement
    Dear shareholders, our ferries sailed on time, and the harbor dues rose.
    ---
    Principal risks
    Storms close the harbor. Dues are set by the port, and a lawsuit over them is pending.
    ---
    The average number of employees during the year was 412 (2022: 398).
"""
GERMAN = """
    Wir bauen Kräne für Häfen in aller Welt.
    ---
    Die Rechtsstreitigkeiten mit der Stadt dauern an.
"""


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    shelf = Shelf(Profile().embedder)
    for year in (2022, 2023):
        path = tmp_path_factory.mktemp("reports") / "report.txt"
        path.write_text(annual_report(year))
        shelf.add(f"t{year}", read_document(path))
    shelf.add("ferries", report(FERRIES, company="Skerry Ferries plc", fiscal_year=2023))
    shelf.add("cranes", report(GERMAN, "de", company="Hubwerk AG", fiscal_year=2023))
    turning = Block("paragraph", "We obey the Quarry Dust Act 2022 in full.", 7, ((19, 8),))
    shelf.add("q", Document((turning,), "en", "Flintmoor Ltd", 2021))
    return shelf


@pytest.fixture(scope="module", params=[12, 1], ids=["every page", "candidates"])
def find(shelf, request):
    def find(text, reranker=None, **options):
        return engine.Search(SearchRequest(text, **options), shelf, shelf.embedder, reranker).run()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "_FEW_REPORTS", request.param)
        yield find


def test_a_ratio_leads_to_the_statements_that_hold_its_terms_with_their_figures(find):
    hits = find("What was Tarnwick's return on assets in FY2022?")
    assert {hit.report_id for hit in hits} == {"t2022"}
    answers = {answer.name: answer.value for hit in hits[:2] for answer in hit.answers}
    assert answers.keys() == {"net_profit", "total_assets"}
    assert answers["total_assets"] == 1000 * (amounts(2022)["plant"] + amounts(2022)["cash"])


def test_a_line_that_is_none_of_the_twelve_figures_is_shown_with_its_own_label(find):
    [answer] = find("Tarnwick net PP&E")[0].answers
    assert (answer.label, answer.value) == (
        "Property, plant and equipment",
        1000 * amounts(2023)["plant"],
    )


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("How much cash did Tarnwick still hold at the end of the year?", "balance_sheet"),
        ("Does Tarnwick have an improving operating margin profile?", "income_statement"),
        ("What were Tarnwick's total assets, in US dollars?", "balance_sheet"),
    ],
)
def test_a_figures_statement_comes_first_however_wordy_the_question(find, text, part):
    assert find(text)[0].part == part


def test_a_statement_that_could_not_be_read_is_known_by_its_usual_lines(shelf, find, monkeypatch):
    monkeypatch.setattr(shelf, "facts", lambda _: Facts())
    assert find("What is Tarnwick's quick ratio?")[0].part == "balance_sheet"


def test_a_company_that_the_home_lacks_gets_no_other_companys_answer(shelf):
    def find(text, *ids):
        some = Shelf(shelf.embedder, {each: shelf.held[each] for each in ids})
        return engine.Search(SearchRequest(text), some, shelf.embedder).run()

    hits = find("What was Birchby's revenue?", "t2022", "t2023")
    assert not hits
    assert hits.notes[0].startswith('"Birchby" was not recognized as a company in this home.')
    hits = find("What was Hale's revenue?", "t2023")
    assert hits.notes[1] == 'Only pages that mention "Hale" were searched.'
    assert hits and not any(hit.answers for hit in hits)
    assert not any(hit.answers for hit in find("revenue in 2015", "t2022", "t2023"))


def test_a_rare_word_in_lower_case_is_no_company(shelf):
    mine = Shelf(shelf.embedder, {"t2023": shelf.held["t2023"]})
    mine.add("mine", report("Revenue rose.\n---\nOur revenue from zinc fell.", company="Ore plc"))
    hits = engine.Search(SearchRequest("zinc revenue"), mine, shelf.embedder).run()
    assert hits.notes == ['Only pages that mention "zinc" were searched.']
    assert {(hit.report_id, hit.page) for hit in hits} == {("mine", 2)}

    del mine.held["mine"]
    hits = engine.Search(SearchRequest("zinc revenue"), mine, shelf.embedder).run()
    assert not hits
    assert "company" not in " ".join(hits.notes)


def test_of_two_companies_a_page_of_one_that_names_the_other_comes_first(shelf):
    pages = "Our customers are many.\n---\nSkerry Ferries takes a third of our fuel.\n---\nWe grew."
    both = Shelf(shelf.embedder, {"ferries": shelf.held["ferries"]})
    both.add("oil", report(pages, company="Norvane Oil plc", fiscal_year=2023))
    request = SearchRequest("Does Norvane Oil depend on Skerry Ferries?")
    first = engine.Search(request, both, shelf.embedder).run()[0]
    assert (first.report_id, first.page) == ("oil", 2)


def test_a_question_for_an_amount_prefers_a_table_to_a_mention(shelf):
    pages = "Our pharmacy is popular.\n---\nGrocery | 3,978 | 3,633\nPharmacy | 441 | 399"
    shop = Shelf(shelf.embedder)
    shop.add("shop", report(pages))
    request = SearchRequest("How much came from the pharmacy?")
    assert engine.Search(request, shop, shelf.embedder).run()[0].page == 2


def test_details_are_found_by_words_that_the_report_never_uses(find):
    first = find("headcount", report="ferries")[0]
    assert (first.page, first.answers[0].value) == (4, 412)
    assert "412" in first.snippet
    assert "Hale & Orme" in find("who is the auditor", report="t2023")[0].snippet


def test_a_phrase_comes_first_and_a_contents_page_does_not(find):
    first, second, *_ = find("harbor dues")
    assert [(hit.page, hit.match) for hit in (first, second)] == [(2, "phrase"), (3, "phrase")]
    assert find("dues harbors", by="words")[0].match == "words"
    assert [hit.page for hit in find("principal risks", report="ferries")][::3] == [3, 1]
    assert first.snippet.endswith("and the **harbor dues** rose.")


def test_a_phrase_may_run_on_to_the_next_page_and_have_a_year_in_it(find):
    hits = find("Quarry Dust Act 2022")
    assert (hits[0].pages, hits[0].match, hits.notes) == ([7, 8], "phrase", [])
    assert find("Dust Act")[0].pages == [8]


def test_quotation_marks_stop_a_name_from_choosing_reports(find):
    assert find("Skerry timber").notes
    assert not find('"Skerry timber"').notes


def test_a_question_finds_reports_in_other_languages(find):
    found = {(hit.report_id, hit.page) for hit in find("contenziosi", limit=2)}
    assert found == {("cranes", 2), ("ferries", 3)}


def test_each_company_gives_its_best_hit(find):
    hits = find("revenue", per_company=True)
    assert len({hit.company for hit in hits}) == len(hits) == 4
    assert (hits[0].report_id, hits[0].answers[0].name) == ("t2023", "revenue")
    some = find("lawsuits", per_company=True, limit=2)
    assert {hit.report_id for hit in some} == {"cranes", "ferries"}
    assert some.notes == ["These are 2 of 4 companies. Raise the limit for more."]


def test_a_reranker_lifts_what_it_prefers(find):
    def place(reranker):
        return [hit.page for hit in find("boats", reranker, report="ferries")].index(1)

    assert place(lambda _, texts: ["Contents" in text for text in texts]) < place(None)


@given(st.lists(st.sampled_from([*FERRIES.split(), "Tarnwick's", "2022", "?", "é"]), min_size=1))
def test_any_query_gives_hits_whose_offsets_are_true(shelf, find, words):
    if not words_of(text := " ".join(words)):
        return
    for hit in find(text, limit=4):
        pages = shelf.held[hit.report_id].index.pages
        page = next(page for page in reversed(pages) if page.start <= hit.start)
        assert (page.text + page.run_on).startswith(hit.text, hit.start - page.start)
        assert all(0 <= start < end <= len(hit.text) for start, end in [*hit.marks, hit.excerpt])
        assert len(hit.pages) <= 2


@pytest.mark.parametrize(
    "wrong", [{"text": "?!"}, {"text": "a " * 501}, {"limit": 0}, {"by": "luck"}, {"report": "\0"}]
)
def test_a_wrong_request_is_refused(find, wrong):
    with pytest.raises(UsageError):
        find(**{"text": "milk"} | wrong)
