from pragsum.documents.model import Document
from pragsum.summarizers.findings import Findings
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
