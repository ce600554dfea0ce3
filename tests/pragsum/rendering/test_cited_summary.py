from pragsum.rendering.cited_summary import cited_sections
from pragsum.summary import Claim, Draft, Passage


def sentences(draft):
    lines = (line for section in cited_sections(draft, "en") for line in section.lines)
    return [(one.text, one.quotation, one.page) for line in lines for one in line.sentences]


def test_a_quoted_sentence_cites_itself_without_its_bullet_or_its_sections_title():
    passage = Passage("Outlook\n• We grew. We hope.", 4, "Outlook", ("heading", "list_item"))
    assert sentences(Draft((passage,))) == [
        ("We grew.", "We grew.", 4),
        ("We hope.", "We hope.", 4),
    ]


def test_a_sentence_that_a_model_wrote_cites_its_support_and_a_dropped_one_is_not_shown():
    claims = Claim("It grew.", "passed", None, 2, "Sales rose."), Claim("It flew.", "dropped")
    assert sentences(Draft((Passage("It grew.", 2),), claims)) == [("It grew.", "Sales rose.", 2)]
