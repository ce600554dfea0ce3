from pragsum.documents.model import Document
from pragsum.profile import Profile
from pragsum.ranking.chunk_order import rank_chunks
from pragsum.retrieval.chunking import split_text
from tests.pragsum.ranking.reports import AUDIT, LETTER, NOTES, document_of


def test_the_letter_comes_before_the_audit_report_that_precedes_it():
    document = document_of(AUDIT + LETTER + NOTES)
    spans = split_text(document.text, size=200, minimum=50)

    order = rank_chunks(Profile().ranker, document, spans)

    assert sorted(order) == list(range(len(spans)))
    chunks = [document.text[slice(*spans[position])] for position in order]
    letter, audit = document_of(LETTER).text, document_of(AUDIT).text
    assert all(chunk in letter for chunk in chunks[:3])
    assert any(chunk in audit for chunk in chunks[len(chunks) // 2 :])


def test_a_document_without_text_has_no_chunks_to_order():
    assert rank_chunks(Profile().ranker, Document(()), []) == []
