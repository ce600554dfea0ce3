from pragsum.outline import has_narrative
from tests.pragsum.ranking import reports
from tests.pragsum.ranking.reports import document_of


def test_a_letter_a_review_or_plain_prose_is_a_narrative():
    assert has_narrative(document_of(reports.ENGLISH))
    assert has_narrative(reports.ten_k(reports.DISCUSSION))
    assert has_narrative(document_of("Our kettles sold well at home and abroad. " * 30))


def test_accounts_alone_or_a_pointer_to_another_document_are_no_narrative():
    assert not has_narrative(document_of(reports.AUDIT + reports.NOTES))
    pointer = "That discussion is in our report to stockholders, incorporated herein by reference."
    assert not has_narrative(reports.ten_k(pointer))
