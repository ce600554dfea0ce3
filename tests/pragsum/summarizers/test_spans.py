from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.model import Block, Document
from pragsum.profile import Profile
from pragsum.retrieval.chunking import split_text
from pragsum.summarizers import lead, prototype
from pragsum.summarizers.spans import passages_from_spans
from pragsum.summary import Passage

TURNING = "Rope sold well. Twine did so too, at home and abroad. Nets did not."
REPORT = Document(
    (
        Block("heading", "Letter", 1),
        Block("paragraph", "We had a fine year. Sales rose by a tenth.", 1),
        Block("paragraph", TURNING, 1, ((TURNING.index("abroad"), 2),)),
        Block("heading", "Figures", 2),
        Block("table_row", "Sales\t110\t100", 2),
        Block("list_item", "• Debt fell by half.", 3),
    ),
    "en",
)


def span(text):
    return (start := REPORT.text.index(text)), start + len(text)


def texts(passages):
    return [passage.text for passage in passages]


def test_neighbors_join_and_passages_follow_the_reports_order():
    spans = [span("• Debt fell by half."), span("Sales rose by a tenth."), span("Rope sold well.")]
    assert passages_from_spans(REPORT, spans, 100) == (
        Passage("Sales rose by a tenth.\nRope sold well.", 1, "Letter", ("paragraph",) * 2),
        Passage("• Debt fell by half.", 3, "Figures", ("list_item",)),
    )


def test_a_passage_that_crosses_a_page_is_split_at_the_nearest_sentence():
    passages = passages_from_spans(REPORT, [span(TURNING)], 100)
    assert [(passage.text, passage.page) for passage in passages] == [
        ("Rope sold well. Twine did so too, at home and abroad.", 1),
        ("Nets did not.", 2),
    ]


def test_a_heading_names_its_own_passage_and_cells_are_parted_by_spaces():
    assert passages_from_spans(REPORT, [span("Figures\nSales\t110\t100")], 9) == (
        Passage("Figures\nSales 110 100", 2, "Figures", ("heading", "table_row")),
    )


def test_a_passage_does_not_end_on_a_heading():
    passages = passages_from_spans(REPORT, [span("Nets did not.\nFigures")], 9)
    assert texts(passages) == ["Nets did not."]


def test_the_lead_ends_on_a_sentence_unless_that_costs_too_much():
    assert texts(lead.summarize(REPORT, Profile(), 9)) == ["Letter\nWe had a fine year."]
    assert texts(lead.summarize(REPORT, Profile(), 5)) == ["Letter\nWe had a fine"]
    assert lead.summarize(Document(()), Profile(), 5) == ()


def test_a_small_limit_keeps_the_best_chunk_and_a_large_one_the_reports_order():
    profile = Profile(retrieved=[span("• Debt fell by half."), span("We had a fine year.")])
    assert texts(prototype.summarize(REPORT, profile, 5)) == ["• Debt fell by half."]
    assert texts(prototype.summarize(REPORT, profile, 10)) == [
        "We had a fine year.",
        "• Debt fell by half.",
    ]


@given(st.integers(10, 80), st.integers(1, 50), st.randoms())
def test_any_chunks_give_the_reports_own_words_within_the_limit(size, words, chance):
    spans = split_text(REPORT.text, size, 1)
    chance.shuffle(spans)
    passages = passages_from_spans(REPORT, spans, words)
    assert 0 < len(" ".join(texts(passages)).split()) <= words
    for passage in passages:
        assert passage.text in REPORT.text.replace("\t", " ")
        assert len(passage.kinds) == len(passage.text.split("\n"))
