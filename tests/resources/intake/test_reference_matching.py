from resources.intake.reference_matching import match_references
from resources.store.references import ReferenceFile

NAMES = {"acme": "acme", "acme (copy)": "acme", "bolt": "bolt"}


def match(files, missing_reports=(), withdrawn=()):
    matched = match_references(files, NAMES, missing_reports, withdrawn.__contains__)
    return [(file.report_id, file.is_repeat) for file in matched]


def test_a_text_counts_once_for_a_report_whatever_names_its_copies_have():
    paths = ["acme_1.txt", "acme_2.txt", "acme (copy).txt", "bolt.txt", "other.txt"]
    assert match([ReferenceFile(path, "same") for path in paths]) == [
        ("acme", False),
        ("acme", False),
        ("acme", True),
        ("bolt", False),
        (None, False),
    ]


def test_an_inline_reference_stays_with_its_report():
    inline = ReferenceFile("acme (inline 0001)", "text", "acme", is_inline=True)
    assert match([inline]) == [("acme", False)]


def test_a_missing_reference_counts_unless_it_was_withdrawn_alone():
    gone = [ReferenceFile("acme.txt", "text", "acme", missing=True)]
    assert match(gone) == [("acme", False)]
    assert match(gone, withdrawn={"acme.txt"}) == [(None, False)]
    assert match(gone, missing_reports={"acme"}, withdrawn={"acme.txt"}) == [("acme", False)]
