from pragsum.documents.model import Block, Document, Fact
from pragsum.summarizers.findings import Findings, find_findings
from pragsum.summary import Draft, Figure, Passage, RedFlag


def warnings(ocr_pages):
    found = Findings({"revenue": Figure(1, None, "EUR", 9, "Revenue"), "eps": None}, ())
    document = Document((), ocr_pages=ocr_pages)
    return found.summary(
        "ranked", "report", document, Draft((Passage("A good year.", page=2),))
    ).warnings


def test_the_ocr_warning_is_for_cited_pages_alone():
    assert warnings((1, 3)) == ()
    assert warnings((1, 2, 9)) == (RedFlag("ocr", page=2),)
    assert warnings((9,)) == (RedFlag("ocr", page=9),)


def test_what_is_no_annual_report_has_a_warning_and_no_figures():
    facts = (Fact("ifrs-full:Revenue", 5e6, "EUR", "2023-07-01", "2024-06-30"),)
    blocks = (Block("paragraph", "Sales rose."),)
    document = Document(blocks, "en", facts=facts, period_end="2024-12-31", is_annual=False)
    summary = find_findings(document).summary("ranked", "report", document, Draft(()))
    assert summary.warnings == (RedFlag("not_annual"),)
    assert not any(summary.figures.values())
    assert summary.to_dict()["period_end"] == "2024-12-31"
