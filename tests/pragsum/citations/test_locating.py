from hypothesis import given
from hypothesis import strategies as st

from pragsum.citations.excerpts import excerpt_around
from pragsum.citations.locating import locate, quotations_by_page
from pragsum.citations.model import Citation
from pragsum.documents.model import Block, Document

PROSE = "We had a fair year. Sales rose by a tenth to a record. The dividend is 8.0p a share."
DOCUMENT = Document(
    (
        Block("paragraph", "Sales rose by a tenth to a record.", 1),
        Block("paragraph", PROSE, 2, page_turns=((PROSE.index("tenth"), 3),)),
        Block("table_row", "Borrowings\t14\t4,000\t2,000", 4),
        Block("table_row", "Leases\t15\t26,000\t400", 4),
        Block("table_row", "Borrowings\t14\t26,000\t18,000", 4),
        Block("table_row", "Umsatz\t1.204,5\t998,0", 5),
    ),
    "en",
)


def marked(*citations):
    return [DOCUMENT.text[start:end] for start, end in locate(DOCUMENT, citations)]


def test_a_sentence_is_found_on_its_own_page_and_followed_to_the_next():
    spans = locate(DOCUMENT, [Citation("Sales rose by a tenth to a record.", 2)])
    assert quotations_by_page(DOCUMENT, spans) == {
        2: ["Sales rose by a "],
        3: ["tenth to a record."],
    }


def test_a_figure_is_its_row_known_by_label_and_digits_in_any_scale():
    assert marked(Citation("Borrowings", 4, (26e6, 18e6))) == ["Borrowings\t14\t26,000\t18,000"]
    assert marked(Citation("Borrowings", None, (-4000, 2000))) == ["Borrowings\t14\t4,000\t2,000"]
    assert marked(Citation("", 5, (1204.5,))) == ["Umsatz\t1.204,5\t998,0"]
    assert marked(Citation("dividend is 8.0p", 3, (0.08,))) == ["The dividend is 8.0p a share."]


def test_what_the_report_does_not_say_is_not_found():
    assert marked(Citation("The moon was acquired for cash in June.", 2)) == []
    assert marked(Citation("We had a fair year.", 9)) == []


@given(
    st.lists(st.sampled_from([*PROSE.split(), "4,000", "Ω", "(", "\n"]), max_size=30),
    st.integers(0, 999),
)
def test_spans_are_in_order_and_apart_and_an_excerpt_loses_no_text(words, offset):
    spans = locate(DOCUMENT, [Citation(" ".join(words))])
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(set(edges))
    blocks = excerpt_around(DOCUMENT, offset, spans).blocks
    lines = ["\t".join("".join(text for text, _ in cell) for cell in one.cells) for one in blocks]
    assert "\n".join(lines) == DOCUMENT.text
