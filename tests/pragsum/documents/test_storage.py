from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.model import Block, Document, Fact
from pragsum.documents.storage import StoredDocument

numbers = st.integers(1, 5000)
blocks = st.builds(
    Block,
    text=st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\n")),
    page=st.none() | numbers,
    page_turns=st.lists(st.tuples(numbers, numbers), max_size=2).map(tuple),
    level=st.integers(0, 6),
    is_bold=st.booleans(),
)
facts = st.builds(Fact, value=st.text() | st.floats(allow_nan=False, allow_infinity=False))


@given(st.lists(blocks, min_size=1), st.lists(facts, max_size=3))
def test_a_stored_document_comes_back_whole(blocks, facts):
    document = Document(tuple(blocks), "el", "Άλφα Α.Ε.", 2024, tuple(facts), (3,), (5, 9))
    document = replace(document, period_end="2024-06-30", is_annual=False)
    assert StoredDocument.of(document).restore() == document


def test_the_stored_format_stays_readable():
    layout = """{"lines": [["heading", 1, [], 2], ["paragraph", 1, [[5, 2]], 0]], "language": "en",
        "company": null, "fiscal_year": 2024, "ocr_pages": [2],
        "facts": [{"concept": "ifrs-full:Revenue", "value": 5.0, "currency": "EUR"}]}"""
    assert StoredDocument("Results\nGood year.", layout).restore() == Document(
        (Block("heading", "Results", 1, (), 2), Block("paragraph", "Good year.", 1, ((5, 2),))),
        "en",
        None,
        2024,
        (Fact("ifrs-full:Revenue", 5.0, "EUR"),),
        (2,),
    )
