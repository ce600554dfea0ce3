import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.retrieval.chunking import split_text

PIECES = ["Sales", "rose", "κέρδη", "x" * 70, " ", " ", "  ", ". ", ".\n", "\n", "\t", "?” "]


def chunks(text, size, minimum):
    return [text[start:end] for start, end in split_text(text, size, minimum)]


@given(st.lists(st.sampled_from(PIECES), max_size=90), st.integers(1, 90), st.integers(0, 120))
def test_chunks_hold_all_of_the_text_once_and_keep_to_the_size(pieces, size, minimum):
    text = "".join(pieces)
    found = chunks(text, size, minimum)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert all(0 < len(chunk) <= size and chunk == chunk.strip() for chunk in found)


@given(st.lists(st.sampled_from(["Sales ", "rose. ", "Well.\n", "Outlook\n"]), min_size=30))
def test_no_chunk_of_prose_is_under_the_minimum_and_no_word_is_cut(pieces):
    text = "".join(pieces)
    found = chunks(text, 100, 25)
    assert min(map(len, found)) >= 25
    assert " ".join(found).split() == text.split()


def test_a_heading_stays_with_the_paragraph_under_it():
    text = "Sales of rope rose by a tenth.\nOutlook\nWe expect a second good year."
    assert chunks(text, 42, 5) == [
        "Sales of rope rose by a tenth.",
        "Outlook\nWe expect a second good year.",
    ]


def test_a_long_paragraph_is_split_between_sentences():
    text = "Sales of rope rose 4.5 per cent. Twine, e.g. the blue kind, did as well."
    assert chunks(text, 50, 5)[0] == "Sales of rope rose 4.5 per cent."


def test_a_text_under_the_minimum_is_one_chunk_and_a_blank_one_is_none():
    assert split_text(" Rope. ") == [(1, 6)]
    assert split_text(" \n") == []


def test_a_size_of_zero_is_refused():
    with pytest.raises(ValueError, match="at least 1"):
        split_text("Rope.", 0)
